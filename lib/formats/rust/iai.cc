// iai, iai-callgrind and Gungraun, which count with Valgrind: what they print, and their JSON.

#include "formats/common/json_fields.h"
#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::formats {
namespace {

constexpr std::string_view kExact = "assume=exact";

std::string IaiUnit(std::string_view tool, std::string_view label) {
  const bool is_default = tool.empty() || EqualsIgnoringCase(tool, "callgrind");
  const std::string unit =
      FillBlanks(is_default ? std::string(label) : Concat(tool, ' ', label), '-');
  return unit.empty() ? "value" : LowerCase(unit);
}

absl::Status AddMetric(std::string_view tool, const JsonValue& metric, Sample& sample) {
  // Left is this run, and Right the one before.
  const JsonValue& sides = metric["metrics"];
  if (sides["Right"].exists()) return absl::OkStatus();
  const JsonValue& own = sides["Both"].items().empty() ? sides["Left"] : sides["Both"].items()[0];
  ASSIGN_OR_RETURN(const double number,
                   NumberOf(own[own["Float"].exists() ? "Float" : "Int"], metric.key()));
  sample.values.push_back(
      {IaiUnit(tool, metric.key() == "Ir" ? "instructions" : metric.key()), number});
  return absl::OkStatus();
}

// The lines of one benchmark: some that are not indented, of which one is its heading, and then the
// indented values.
class Block {
 public:
  bool has_values() const { return !sample_.values.empty(); }

  void AddHeading(const Line& line) {
    const auto is_path = [](std::string_view text) { return Contains(TakeField(text), "::"); };
    if (is_path(line.text) || !is_path(heading_.text)) heading_ = line;
  }

  absl::Status AddIndented(std::string_view line) {
    static const Pattern tool(R"(\s+={4,} (\S+) ={4,})");
    static const Pattern value(R"(\s+([^:#\s][^:]*):\s+<N>(?:\|.*|\s+\(.*)?)");
    if (const Groups named = tool.Match(line); !named.empty()) {
      tool_ = named[1];
      marked_ = true;
    } else if (const Groups found = value.Match(line); !found.empty()) {
      marked_ = marked_ || found[1] == "Instructions";
      ASSIGN_OR_RETURN(const double number, NumberIn(found[2]));
      std::string unit = IaiUnit(tool_, found[1]);
      // Where threads are shown one by one, their total comes last.
      std::erase_if(sample_.values, [&](const Value& earlier) { return earlier.unit == unit; });
      sample_.values.push_back({std::move(unit), number});
    }
    return absl::OkStatus();
  }

  void Finish(Collector& out) const {
    if (!marked_ || !has_values()) return;
    std::string_view words = heading_.text;
    if (words.empty()) return out.Warn("the counts above have no heading, and are left out");
    NameBuilder name(TakeField(words));
    const std::string_view id = TakeField(words);
    if (!id.empty()) name.Parameter("id", id.substr(0, id.find(':')));
    out.AtLine(heading_.number);
    out.Add(name, sample_, kExact);
  }

 private:
  Line heading_;
  std::string_view tool_;
  bool marked_ = false;  // Other programs print `  Label: 5` too.
  Sample sample_;
};

}  // namespace

bool IsIai(const JsonValue& document) {
  return document["module_path"].exists() && document["profiles"].exists();
}

absl::Status ReadIai(const JsonValue& document, Collector& out) {
  if (document["version"].text() != "6") {
    return Error("\"version\" is %s, and only 6 is read; the console output is read in any version",
                 Quoted(document["version"].text()));
  }
  ASSIGN_OR_RETURN(const std::string_view path, document.StringAt("module_path"));
  NameBuilder name(path);
  if (IsSet(document["id"])) name.Parameter("id", document["id"].text());
  ASSIGN_OR_RETURN(const auto profiles, document.ArrayAt("profiles"));
  Sample sample;
  for (const JsonValue& profile : profiles) {
    ASSIGN_OR_RETURN(const std::string_view tool, profile.StringAt("tool"));
    const JsonValue& summary = profile["summaries"]["total"]["summary"];
    if (!summary.exists()) return Error("\"summaries.total.summary\" is missing");
    for (const JsonValue& metrics : summary.items()) {
      for (const JsonValue& metric : metrics.items()) {
        RETURN_IF_ERROR(AddMetric(tool, metric, sample));
      }
    }
  }
  sample.values.empty() ? out.Skip(name, "it has no counts") : out.Add(name, sample, kExact);
  return absl::OkStatus();
}

absl::Status ReadIaiConsole(Lines lines, Collector& out) {
  Block block;
  bool after_blank = false;
  for (const Line& line : lines) {
    const bool blank = Trim(line.text).empty();
    if (!blank && TrimLeft(line.text).size() < line.text.size()) {
      out.AtLine(line.number);
      RETURN_IF_ERROR(block.AddIndented(line.text));
    } else if (!blank) {
      if (block.has_values() || after_blank) std::exchange(block, {}).Finish(out);
      block.AddHeading(line);
    }
    after_blank = blank;
  }
  block.Finish(out);
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
