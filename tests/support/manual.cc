#include "tests/support/manual.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include "re2/re2.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using PageLines = std::span<const std::string_view>;

constexpr std::string_view kShowStatus = "echo $?\n";

// Takes a command from `lines[at]` on, with its continued lines and its here-document.
std::string TakeCommand(PageLines lines, size_t& at) {
  std::string command = Concat(lines[at].substr(2), '\n');
  while (lines[at].ends_with('\\') && at + 1 < lines.size()) Append(command, lines[++at], '\n');
  if (std::string end; RE2::PartialMatch(command, R"([^<]<< ?'?([A-Z]+)\b)", &end)) {
    while (lines[at] != end && at + 1 < lines.size()) Append(command, lines[++at], '\n');
  }
  return command;
}

bool LinesMatch(PageLines shown, PageLines real) {
  for (; !shown.empty(); shown = shown.subspan(1), real = real.subspan(1)) {
    if (Trim(shown[0]) == "...") {
      for (size_t skipped = 0; skipped <= real.size(); ++skipped) {
        if (LinesMatch(shown.subspan(1), real.subspan(skipped))) return true;
      }
      return false;
    }
    if (real.empty() || shown[0] != real[0]) return false;
  }
  return real.empty();
}

std::string VerdictWord(std::string_view output) {
  std::string word;
  RE2::PartialMatch(std::string(output), "(?m)^(PASS|FAIL|UNDECIDED|FOUND):", &word);
  return word;
}

std::vector<std::string> PagesWithExamples(bool measuring) {
  std::vector<std::string> pages = ManualPages();
  std::erase_if(pages, [measuring](const std::string& page) {
    const std::vector<Example> examples = ParseExamples(FileText(page));
    return examples.empty() || std::ranges::any_of(examples, &Example::varies) != measuring;
  });
  return pages;
}

// The examples must not depend on the user's git settings, nor leave files behind.
std::string PageScript(const std::vector<Example>& examples, const std::string& outputs) {
  std::string script = Concat("outputs=", ShellWord(outputs), R"sh(
    mkdir "$outputs/tmp"
    export TMPDIR=$outputs/tmp GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    export GIT_{AUTHOR,COMMITTER}_NAME=you GIT_{AUTHOR,COMMITTER}_EMAIL=you@example.org
    last_status=0
  )sh");
  for (const Example& example : examples) {
    std::string_view command = example.command;
    const bool through_dev = ConsumePrefix(command, "./dev run");
    const std::string file = Concat("\"$outputs\"/", std::to_string(example.line));
    Append(script, "(exit $last_status)\n{ ", through_dev ? "benchsieve" : "", command, "} >", file,
           " 2>&1\nlast_status=$?\necho $last_status >", file, ".status\n");
  }
  return script;
}

}  // namespace

std::vector<Example> ParseExamples(std::string_view page) {
  std::vector<Example> examples;
  const std::vector<std::string_view> lines = Split(page, '\n');
  for (size_t at = 0; at < lines.size(); ++at) {
    std::string_view fence = lines[at];
    if (!ConsumePrefix(fence, "```console")) continue;
    const bool varies = ConsumePrefix(fence, " varies");
    const size_t first = examples.size();
    for (++at; at < lines.size() && lines[at] != "```"; ++at) {
      if (lines[at].starts_with("$ ")) {
        Example& example = examples.emplace_back();
        example.line = static_cast<int>(at) + 1;
        example.command = TakeCommand(lines, at);
        example.varies = varies && example.command != kShowStatus;
      } else if (examples.size() > first) {
        Append(examples.back().shown, lines[at], '\n');
      } else {
        ADD_FAILURE() << "a console block must start with a command: " << lines[at];
      }
    }
    for (const std::string_view word : Split(fence, ' ')) {
      bool is_shown = word.empty();
      for (Example& example : std::span(examples).subspan(first)) {
        if (word.empty() || !varies || example.shown.find(word) == std::string::npos) continue;
        example.stable_words.emplace_back(word);
        is_shown = true;
      }
      EXPECT_TRUE(is_shown) << word << " is not a word that a `console varies` block shows";
    }
  }
  return examples;
}

std::string Disagreement(const Example& example, std::string_view output, int status,
                         bool status_is_shown) {
  if (!example.varies) {
    return LinesMatch(Split(example.shown, '\n'), Split(output, '\n')) ? "" : "the output differs";
  }
  const std::string verdict = VerdictWord(example.shown);
  if (!verdict.empty() && VerdictWord(output) != verdict) return "the verdict is not " + verdict;
  const int implied_status = verdict == "FAIL" || verdict == "FOUND" ? 1 : 0;
  if (!status_is_shown && status != implied_status) {
    return "the exit status is " + std::to_string(status);
  }
  for (const std::string& word : example.stable_words) {
    if (output.find(word) == std::string_view::npos) return "the output lacks " + word;
  }
  return "";
}

std::vector<std::string> ManualPages() {
  std::vector<std::string> pages = {"README.md"};
  for (const auto& entry : std::filesystem::recursive_directory_iterator("docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  std::ranges::sort(pages);
  return pages;
}

std::vector<std::string> ExactPages() { return PagesWithExamples(/*measuring=*/false); }
std::vector<std::string> MeasuringPages() { return PagesWithExamples(/*measuring=*/true); }

std::string PageName(const testing::TestParamInfo<std::string>& page) {
  std::string name = page.param;
  RE2::GlobalReplace(&name, R"(^docs/|\.md$)", "");
  RE2::GlobalReplace(&name, R"(\W)", "_");
  return name;
}

void ManualPageTest::CheckExamples() const {
  const std::string page = FileText(GetParam());
  ASSERT_EQ(
      Shell("mkdir build && ln -s \"$(dirname \"$(type -P benchsieve)\")/examples\" build").err,
      "");
  if (std::string needs; RE2::PartialMatch(page, "<!-- needs: (.+) -->", &needs)) {
    if (Shell("type " + needs).status != 0) GTEST_SKIP() << GetParam() << " needs " << needs;
  }
  std::filesystem::copy("examples", folder().path() + "/examples",
                        std::filesystem::copy_options::recursive);
  const std::vector<Example> examples = ParseExamples(page);
  const ScratchFolder outputs;
  ASSERT_EQ(Shell(PageScript(examples, outputs.path())).err, "");
  for (size_t i = 0; i < examples.size(); ++i) {
    const Example& example = examples[i];
    const std::string line = std::to_string(example.line);
    const std::string output = outputs.Read(line);
    const std::string fault =
        Disagreement(example, output, std::stoi(outputs.Read(line + ".status")),
                     i + 1 < examples.size() && examples[i + 1].command == kShowStatus);
    if (fault.empty()) continue;
    ADD_FAILURE_AT(GetParam().c_str(), example.line)
        << fault << ". The page shows:\n$ " << example.command << example.shown
        << "\nThe command printed:\n"
        << output;
  }
}

}  // namespace benchsieve
