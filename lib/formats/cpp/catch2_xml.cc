// What Catch2's XML reporter writes.

#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/cpp/catch2_text.h"
#include "pugixml.hpp"
#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr int kMaxXmlDepth = 200;

// A test case with a tag such as `[!mayfail]` succeeds whatever happens in it.
bool MayFail(pugi::xml_node node) {
  while (node && std::string_view(node.name()) != "TestCase") node = node.parent();
  return node.child("OverallResult").attribute("success").as_bool();
}

class DocumentReader {
 public:
  // `start` is where the document is in the collector's text.
  DocumentReader(size_t start, Collector& out) : start_(start), out_(out) {}

  absl::Status Read(std::string_view xml) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
    out_.StartRun();
    // A program that dies in a benchmark reports that, but leaves its last elements open.
    if (parsed || Contains(xml, "</FatalErrorCondition>")) return ReadChildren(document, "", 0);
    out_.AtOffset(start_ + parsed.offset);
    return Error("invalid XML: %s; let the run finish, and have it write to a file with --out",
                 LowerCase(parsed.description()));
  }

 private:
  absl::Status ReadChildren(const pugi::xml_node& parent, const std::string& path, int depth) {
    if (depth > kMaxXmlDepth) {
      return Error("invalid XML: nested deeper than the limit of %d", kMaxXmlDepth);
    }
    for (const pugi::xml_node& node : parent.children()) {
      if (node.type() != pugi::node_element) continue;
      out_.AtOffset(start_ + node.offset_debug());
      const std::string_view tag = node.name();
      std::string inner = path;
      if (tag == "TestCase" || tag == "Section" || tag == "BenchmarkResults") {
        if (!node.attribute("name")) return Error("<%s> has no \"name\"; run again", tag);
        Append(inner, '/', node.attribute("name").value());
      }
      if (tag == "BenchmarkResults") {
        RETURN_IF_ERROR(ReadBenchmark(node, out_.Distinct(Catch2NameOf(inner))));
      } else if (tag == "FatalErrorCondition" || (tag == "Exception" && !MayFail(node))) {
        // Either ends the test case, and with it the benchmarks that were still to come.
        if (!std::exchange(failure_is_told_, true)) {
          out_.Fail(NameBuilder(path), Trim(node.child_value()));
        }
      } else if (tag == "OverallResult") {
        if (!std::exchange(failure_is_told_, false) && !node.attribute("success").as_bool(true)) {
          out_.Warn(NameBuilder(path),
                    "has a failed assertion, so some of its benchmarks may not have run");
        }
      } else {
        RETURN_IF_ERROR(ReadChildren(node, inner, depth + 1));
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadBenchmark(const pugi::xml_node& node, const NameBuilder& name) {
    if (const pugi::xml_node failed = node.child("failed")) {
      out_.Fail(name, failed.attribute("message").value());
      failure_is_told_ = true;
      return absl::OkStatus();
    }
    if (const pugi::xml_node crash = node.child("FatalErrorCondition")) {
      out_.Fail(name, Trim(crash.child_value()));
      failure_is_told_ = true;
      return absl::OkStatus();
    }
    const std::string_view written = node.child("mean").attribute("value").value();
    const ParsedNumber<double> mean = ParseFloat(written);
    if (!mean.ok()) {
      return Error("the \"value\" of <mean> should be a number, but is %s; run again",
                   written.empty() ? "missing" : Quoted(written));
    }
    const int64_t iterations = std::max(1LL, node.attribute("iterations").as_llong());
    out_.AddSummary(name, {iterations, {{"ns/op", mean.value}}});
    return absl::OkStatus();
  }

  size_t start_;
  Collector& out_;
  bool failure_is_told_ = false;  // In this test case.
};

}  // namespace

absl::Status ReadCatch2Xml(Lines lines, Collector& out) {
  const std::string_view text = out.text();
  size_t end = 0;  // Of the last document.
  for (const Line& line : lines) {
    static const Pattern root(R"(\s*(?:<\?xml[^>]*>\s*)?(<(Catch2TestRun|Catch)(?:[\s>].*)?))");
    if (line.text.data() < text.data() + end) continue;
    const Groups found = root.Match(line.text);
    if (found.empty()) continue;
    const size_t start = found[1].data() - text.data();
    const std::string closing = Concat("</", found[2], '>');
    end = text.find(closing, start);
    end = end == std::string_view::npos ? text.size() : end + closing.size();
    RETURN_IF_ERROR(DocumentReader(start, out).Read(text.substr(start, end - start)));
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
