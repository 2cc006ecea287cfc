// Some harnesses print no name for a suite, so programs print a heading above each. It is all that
// tells `lodash` under "map" from `lodash` under "filter".
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "formats/common/lines.h"
#include "record/name_builder.h"

namespace benchsieve::formats {

class SuiteHeadings {
 public:
  // `is_own` tells the harness's lines from the program's. The line above each block of them is
  // its heading. Headings count only if every block has one that could be a suite's name, since
  // the blocks may as well be runs of one suite.
  SuiteHeadings(Lines lines, const std::function<bool(std::string_view)>& is_own);

  // The name of the benchmark called `written` in a line.
  NameBuilder NameAt(const Line& line, std::string_view written) const;

 private:
  std::vector<Line> headings_;
};

}  // namespace benchsieve::formats
