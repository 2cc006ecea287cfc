// Lists the output formats of `compare`. Each has a file of its own and a row here.
#pragma once

#include <string_view>

#include "compare/comparison.h"
#include "render/common/style.h"

namespace benchsieve {

void WriteCompareText(const Comparison& comparison, Canvas& canvas);
void WriteCompareCsv(const Comparison& comparison, Canvas& canvas);
void WriteCompareJson(const Comparison& comparison, Canvas& canvas);
void WriteCompareMarkdown(const Comparison& comparison, Canvas& canvas);
void WriteCompareHtml(const Comparison& comparison, Canvas& canvas);

struct CompareFormat {
  std::string_view name;
  void (*write)(const Comparison&, Canvas&);
  bool always_estimates = false;  // It shows Change::estimate without being asked.
};

// The first is the default.
inline constexpr CompareFormat kCompareFormats[] = {
    {"text", WriteCompareText},       {"csv", WriteCompareCsv},
    {"json", WriteCompareJson, true}, {"markdown", WriteCompareMarkdown},
    {"html", WriteCompareHtml, true},
};

}  // namespace benchsieve
