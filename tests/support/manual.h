// Runs the examples of the manual. docs/CONTRIBUTING.md says how to write one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/cli.h"

namespace benchsieve {

// One command of a `console` block, and what the page shows under it.
struct Example {
  int line = 0;
  std::string command;
  std::string shown;
  bool varies = false;
  // The words after `varies` that `shown` holds. The real output must hold them too.
  std::vector<std::string> stable_words;
};

std::vector<Example> ParseExamples(std::string_view page);

// Says how a real run differs from the example, or nothing if it agrees. `status_is_shown` means
// that the page goes on with `echo $?`.
std::string Disagreement(const Example& example, std::string_view output, int status,
                         bool status_is_shown);

// README.md and every page under docs/.
std::vector<std::string> ManualPages();

// The pages with examples, parted by whether one of those measures.
std::vector<std::string> ExactPages();
std::vector<std::string> MeasuringPages();

// A test's name for a page, such as `guide_cause`.
std::string PageName(const testing::TestParamInfo<std::string>& page);

// Its parameter is the path of a page.
class ManualPageTest : public CliTest, public testing::WithParamInterface<std::string> {
 protected:
  // Runs the page's commands in order in one shell, in a folder with `examples`, `testdata` and
  // the example programs in `build/examples`.
  void CheckExamples() const;
};

}  // namespace benchsieve
