// Lists the output formats of `trend`. Each has a file of its own and a row here.
#pragma once

#include <string_view>

#include "render/common/style.h"
#include "trend/report.h"

namespace benchsieve {

// `list_all` asks for what a format for people would only count.
void WriteTrendText(const trend::Report& report, bool list_all, Canvas& canvas);
void WriteTrendJson(const trend::Report& report, bool list_all, Canvas& canvas);
void WriteTrendMarkdown(const trend::Report& report, bool list_all, Canvas& canvas);
void WriteTrendHtml(const trend::Report& report, bool list_all, Canvas& canvas);

struct TrendFormat {
  std::string_view name;
  void (*write)(const trend::Report&, bool list_all, Canvas&);
};

// The first is the default.
inline constexpr TrendFormat kTrendFormats[] = {
    {"text", WriteTrendText},
    {"json", WriteTrendJson},
    {"markdown", WriteTrendMarkdown},
    {"html", WriteTrendHtml},
};

}  // namespace benchsieve
