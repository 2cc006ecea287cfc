// Lists the output formats of `fit`. Each has a file of its own and a row here.
#pragma once

#include <string>
#include <string_view>

#include "fit/report.h"
#include "render/common/style.h"

namespace benchsieve::fit {

void WriteText(const Report& report, Canvas& canvas);
void WriteJson(const Report& report, Canvas& canvas);
void WriteCsv(const Report& report, Canvas& canvas);

struct Format {
  std::string_view name;
  void (*write)(const Report&, Canvas&);
};

// The first is the default.
inline constexpr Format kFormats[] = {{"text", WriteText}, {"json", WriteJson}, {"csv", WriteCsv}};

// An SVG file with the series and their models. REQUIRES: the report has a series.
std::string DrawPlot(const Report& report);

}  // namespace benchsieve::fit
