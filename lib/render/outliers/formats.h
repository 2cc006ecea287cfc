// Lists the output formats of `outliers`. Each has a file of its own and a row here.
#pragma once

#include <string_view>

#include "outliers/report.h"
#include "render/common/style.h"

namespace benchsieve::outliers {

// `list_all` asks for what a format for people would only count.
void WriteText(const Report& report, bool list_all, Canvas& canvas);
void WriteJson(const Report& report, bool list_all, Canvas& canvas);
void WriteMarkdown(const Report& report, bool list_all, Canvas& canvas);
void WriteHtml(const Report& report, bool list_all, Canvas& canvas);

struct Format {
  std::string_view name;
  void (*write)(const Report&, bool list_all, Canvas&);
};

// The first is the default.
inline constexpr Format kFormats[] = {
    {"text", WriteText},
    {"json", WriteJson},
    {"markdown", WriteMarkdown},
    {"html", WriteHtml},
};

}  // namespace benchsieve::outliers
