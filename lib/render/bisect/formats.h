// The output formats of `bisect`.
#pragma once

#include <string_view>

#include "cause/bisect_report.h"
#include "render/common/style.h"

namespace benchsieve::cause {

// `list_all` asks for all candidates, and for the commits that were tested.
void WriteBisectText(const BisectReport& report, bool list_all, Canvas& canvas);
void WriteBisectJson(const BisectReport& report, bool list_all, Canvas& canvas);
void WriteBisectMarkdown(const BisectReport& report, bool list_all, Canvas& canvas);
void WriteBisectHtml(const BisectReport& report, bool list_all, Canvas& canvas);

struct BisectFormat {
  std::string_view name;
  void (*write)(const BisectReport&, bool list_all, Canvas&);
};

// The first is the default.
inline constexpr BisectFormat kBisectFormats[] = {{"text", WriteBisectText},
                                                  {"json", WriteBisectJson},
                                                  {"markdown", WriteBisectMarkdown},
                                                  {"html", WriteBisectHtml}};

}  // namespace benchsieve::cause
