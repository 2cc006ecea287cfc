// JUnit XML, which CI systems show as test results: a test case for each benchmark and unit.

#include <sstream>

#include "pugixml.hpp"
#include "render/gate/digest.h"
#include "render/gate/formats.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// XML cannot hold most control characters, U+FFFE or U+FFFF, even escaped.
std::string ForXml(std::string_view text) {
  std::string legal = Printable(text, /*keep_line_feeds=*/true);
  for (const std::string_view illegal : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (size_t at; (at = legal.find(illegal)) != std::string::npos;)
      legal.replace(at, 3, "\uFFFD");
  }
  return legal;
}

class Suite {
 public:
  enum class Status : uint8_t { kPassed, kSkipped, kFailed };

  explicit Suite(pugi::xml_node parent) : node_(parent.append_child("testsuite")) {}

  void Add(std::string_view kind, const DigestRow& row, Status status,
           std::string_view suffix = "") {
    pugi::xml_node test = node_.append_child("testcase");
    test.append_attribute("classname") = "benchsieve";
    test.append_attribute("name") =
        ForXml(Concat(row.subject, row.unit.empty() ? "" : " ", row.unit, suffix)).c_str();
    const std::string message = ForXml(Concat(kind, ": ", SentenceOf(row)));
    constexpr const char* kElements[] = {"system-out", "skipped", "failure"};
    pugi::xml_node detail = test.append_child(kElements[static_cast<size_t>(status)]);
    if (status != Status::kPassed) detail.append_attribute("message") = message.c_str();
    if (status != Status::kSkipped) detail.text() = message.c_str();
    ++counts_[static_cast<size_t>(status)];
  }

  void Finish(std::string_view summary) {
    node_.append_attribute("name") = "benchsieve gate";
    node_.append_attribute("tests") = counts_[0] + counts_[1] + counts_[2];
    node_.append_attribute("failures") = counts_[static_cast<size_t>(Status::kFailed)];
    node_.append_attribute("errors") = 0;
    node_.append_attribute("skipped") = counts_[static_cast<size_t>(Status::kSkipped)];
    node_.append_child("system-out").text() = ForXml(summary).c_str();
  }

 private:
  pugi::xml_node node_;
  unsigned counts_[3] = {};  // By status.
};

}  // namespace

void WriteGateJunit(const GateReport& report, bool /*list_all*/, Canvas& canvas) {
  using enum Suite::Status;
  const Style& style = canvas.style;
  pugi::xml_document document;
  Suite suite(document.append_child("testsuites"));
  for (const FailedRun& run : report.failures) suite.Add("failed", RowOf(run, style), kFailed);
  for (const Finding& finding : report.findings) {
    const auto status = report.Blocks(finding)                      ? kFailed
                        : finding.verdict == Verdict::kInconclusive ? kSkipped
                                                                    : kPassed;
    suite.Add(NameOf(finding.verdict), RowOf(finding, style), status);
  }
  for (const Breach& breach : report.breaches) {
    suite.Add("beyond its limit", RowOf(breach, style),
              breach.action == Action::kFail ? kFailed : kPassed, " limit");
  }
  for (const Absence& gone : report.gone)
    suite.Add("gone", RowOf(gone, style), gone.fails ? kFailed : kSkipped, " gone");
  for (const Absence& added : report.added) suite.Add("new", RowOf(added, style), kSkipped, " new");
  for (const Finding& renamed : report.renamed) {
    const bool blocks = report.options->rule_out && renamed.doubt != Doubt::kNone;
    suite.Add("perhaps renamed", RowOf(renamed, style), blocks ? kFailed : kSkipped, " renamed");
  }
  for (const UndirectedUnit& unit : report.not_judged) {
    const bool blocks = report.options->rule_out
                            ? report.unjudged_benchmarks > 0
                            : report.findings.empty() && report.outcome == Outcome::kUndecided;
    suite.Add("not judged", RowOf(unit, style), blocks ? kFailed : kSkipped);
  }
  const GateDigest digest = Digest(report, /*list_all=*/false, style);
  suite.Finish(Concat(digest.outcome, ": ", digest.headline, '\n', Join(digest.summary, "\n")));

  std::ostringstream text;
  document.save(text, "  ");
  canvas.out.Write(text.str());
}

}  // namespace benchsieve
