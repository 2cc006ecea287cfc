// What phpbench writes with `--dump-file`, and stores with `--tag`.

#include <algorithm>

#include "formats/common/package.h"
#include "formats/common/readers.h"
#include "pugixml.hpp"
#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

absl::StatusOr<double> NumberAttribute(const pugi::xml_node& node, const char* name) {
  const std::string_view written = node.attribute(name).value();
  const ParsedNumber<double> number = ParseFloat(written);
  if (number.ok()) return number.value;
  return Error("the \"%s\" of <%s> should be a number, but is %s; run again", name, node.name(),
               written.empty() ? "missing" : Quoted(written));
}

// phpbench itself matches variants by the name of their set, whose values may differ in each run.
// The first releases had no sets.
void AddPhpParameters(const pugi::xml_node& variant, NameBuilder& name) {
  const pugi::xml_node set = variant.child("parameter-set");
  const std::string_view set_name = set.attribute("name").value();
  if (!set_name.empty() && (set_name != "0" || set.child("parameter"))) {
    name.Parameter("set", set_name);
  }
  for (const pugi::xml_node& parameter : variant.children("parameter")) {
    name.Parameter(parameter.attribute("name").value(), parameter.attribute("value").value());
  }
}

class PhpbenchReader {
 public:
  // `start` is where the document is in the collector's text.
  PhpbenchReader(size_t start, Collector& out) : start_(start), out_(out) {}

  absl::Status Read(std::string_view xml) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
      out_.AtOffset(start_ + parsed.offset);
      return Error("invalid XML: %s; let the run finish, and have it write to --dump-file",
                   LowerCase(parsed.description()));
    }
    const pugi::xml_node root = document.child("phpbench");
    // A dump also holds the stored suites that the run was compared with.
    const std::string_view first_tag = root.child("suite").attribute("tag").value();
    bool tags_differ = false;
    for (const pugi::xml_node& suite : root.children("suite")) {
      tags_differ = tags_differ || suite.attribute("tag").value() != first_tag;
    }
    for (const pugi::xml_node& suite : root.children("suite")) {
      out_.StartRun();
      tag_ = tags_differ ? suite.attribute("tag").value() : "";
      for (const pugi::xml_node& benchmark : suite.children("benchmark")) {
        RETURN_IF_ERROR(ReadClass(benchmark));
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::Status ReadClass(const pugi::xml_node& benchmark) {
    std::string_view type = benchmark.attribute("class").value();
    ConsumePrefix(type, "\\");
    const size_t backslash = type.rfind('\\');
    const std::string_view package = backslash == kNowhere ? "" : type.substr(0, backslash);
    if (backslash != kNowhere) type.remove_prefix(backslash + 1);
    EnterPackage(package, out_);
    for (const pugi::xml_node& subject : benchmark.children("subject")) {
      for (const pugi::xml_node& variant : subject.children("variant")) {
        out_.AtOffset(start_ + variant.offset_debug());
        NameBuilder name(Concat(type, "::", subject.attribute("name").value()));
        AddPhpParameters(variant, name);
        if (!tag_.empty()) name.Parameter("tag", tag_);
        RETURN_IF_ERROR(ReadVariant(variant, out_.Distinct(name)));
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadVariant(const pugi::xml_node& variant, const NameBuilder& name) {
    if (const pugi::xml_node errors = variant.child("errors")) {
      out_.Fail(name, Trim(errors.child("error").text().get()));
      return absl::OkStatus();
    }
    if (variant.child("failures")) out_.Warn(name, "is outside the bounds that its suite asserts");
    Series samples;
    for (const pugi::xml_node& iteration : variant.children("iteration")) {
      out_.AtOffset(start_ + iteration.offset_debug());
      // Release 0.8 counted the revolutions of each iteration, and 0.10 wrote `net-time`.
      const pugi::xml_node counted = iteration.attribute("revs") ? iteration : variant;
      const char* const time = iteration.attribute("net-time") ? "net-time" : "time-net";
      ASSIGN_OR_RETURN(const double revolutions, NumberAttribute(counted, "revs"));
      ASSIGN_OR_RETURN(const double microseconds, NumberAttribute(iteration, time));
      const int64_t count = std::max(1LL, counted.attribute("revs").as_llong());
      samples.push_back({count, {{"ns/op", microseconds * 1000 / revolutions}}});
    }
    out_.AddSeries(name, std::move(samples));
    return absl::OkStatus();
  }

  size_t start_;
  Collector& out_;
  std::string_view tag_;
};

}  // namespace

absl::Status ReadPhpbench(Lines lines, Collector& out) {
  static const Pattern root(R"(\s*(?:<\?xml[^>]*>\s*)?(<phpbench(?:[\s>].*)?))");
  constexpr std::string_view kClosing = "</phpbench>";
  const std::string_view text = out.text();
  size_t end = 0;  // Of the last document.
  for (const Line& line : lines) {
    const Groups found = line.text.data() < text.data() + end ? Groups() : root.Match(line.text);
    if (found.empty()) continue;
    const size_t start = found[1].data() - text.data();
    end = text.find(kClosing, start);
    end = end == kNowhere ? text.size() : end + kClosing.size();
    RETURN_IF_ERROR(PhpbenchReader(start, out).Read(text.substr(start, end - start)));
  }
  EnterPackage("", out);
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
