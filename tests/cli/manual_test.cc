// Runs each `console` block of the README and docs/: a line `$ COMMAND`, then what it prints.

#include <filesystem>

#include "tests/support/cli.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

class ManualTest : public CliTest {
 protected:
  int RunExamples(const std::string& page) const {
    const std::string text = FileText(page);
    constexpr std::string_view kStart = "```console\n$ ";
    int count = 0;
    for (size_t at = 0; (at = text.find(kStart, at)) != std::string::npos; ++count) {
      at += kStart.size();
      const size_t output = text.find('\n', at) + 1;
      std::string_view command = std::string_view(text).substr(at, output - at);
      const bool through_dev = ConsumePrefix(command, "./dev run");
      const CliResult outcome =
          Shell(Concat("exec 2>&1\n", through_dev ? "benchsieve" : "", command));
      EXPECT_EQ(outcome.out, text.substr(output, text.find("```\n", output) - output))
          << page << ": " << command;
    }
    return count;
  }
};

TEST_F(ManualTest, ExamplesPrintWhatTheyShow) {
  std::filesystem::create_directory_symlink(std::filesystem::absolute("examples"),
                                            folder().path() + "/examples");
  EXPECT_GE(RunExamples("README.md"), 1);
  for (const auto& page : std::filesystem::recursive_directory_iterator("docs")) {
    if (page.path().extension() == ".md") RunExamples(page.path());
  }
}

}  // namespace
}  // namespace benchsieve
