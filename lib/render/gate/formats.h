// The output formats of `gate`. Each has a file of its own and a row here.
#pragma once

#include <string>
#include <string_view>

#include "gate/report.h"
#include "render/common/style.h"

namespace benchsieve {

// `list_all` asks for the rows that a format for people would only count.
void WriteGateText(const GateReport& report, bool list_all, Canvas& canvas);
void WriteGateJson(const GateReport& report, bool list_all, Canvas& canvas);
void WriteGateMarkdown(const GateReport& report, bool list_all, Canvas& canvas);
void WriteGateJunit(const GateReport& report, bool list_all, Canvas& canvas);
void WriteGateHtml(const GateReport& report, bool list_all, Canvas& canvas);

struct GateFormat {
  std::string_view name;
  void (*write)(const GateReport&, bool list_all, Canvas&);
  bool shows_samples = false;  // It needs GateOptions::keep_samples.
};

// The first is the default.
inline constexpr GateFormat kGateFormats[] = {
    {"text", WriteGateText},   {"json", WriteGateJson},       {"markdown", WriteGateMarkdown},
    {"junit", WriteGateJunit}, {"html", WriteGateHtml, true},
};

// GitHub Actions' workflow commands that annotate a run, one to a line.
std::string GithubAnnotations(const GateReport& report);

}  // namespace benchsieve
