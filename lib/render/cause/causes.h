// Writes the short list of an explanation, in each format that has one.
#pragma once

#include <string>
#include <string_view>

#include "analysis/explanation.h"
#include "render/common/markdown.h"
#include "render/common/style.h"
#include "text/json/writer.h"

namespace benchsieve {

// Each line starts with `margin`. It is empty if there are no profiles.
std::string CausesText(const Explanation& why, std::string_view unit, std::string_view margin,
                       const Style& style);

// These two have the table, and a heading that names `subject`. REQUIRES: there are profiles.
MarkdownSection CausesMarkdown(const Explanation& why, std::string_view subject,
                               std::string_view unit, const Style& style);
// It also has the flame graph, which needs kFlameStyleSheet and kFlameScript.
std::string CausesHtml(const Explanation& why, std::string_view unit);
std::string CausesTitle(std::string_view subject, std::string_view unit);

// Adds the members `why` and `profiler` to an object.
void WriteCauses(JsonWriter& json, const Explanation& why);

inline bool HasProfiles(const Explanation* why) { return why != nullptr && !why->profiler.empty(); }

}  // namespace benchsieve
