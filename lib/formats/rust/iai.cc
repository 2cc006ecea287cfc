// iai, iai-callgrind and Gungraun, which count with Valgrind: what they print, and their JSON.

#include <optional>
#include <utility>
#include <vector>

#include "formats/common/json_fields.h"
#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/rust/cargo_targets.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::formats {
namespace {

// Valgrind counts in a simulation, but perf measures the real machine.
void DeclareIfExact(std::string_view tool, std::string_view unit, Collector& out) {
  if (!EqualsIgnoringCase(tool, "perf")) out.Declare(unit, "assume=exact");
}

std::string IaiUnit(std::string_view tool, std::string_view label) {
  const bool is_default = tool.empty() || EqualsIgnoringCase(tool, "callgrind");
  const std::string unit =
      FillBlanks(is_default ? std::string(label) : Concat(tool, ' ', label), '-');
  return unit.empty() ? "value" : LowerCase(unit);
}

// Returns the count of this run, which is missing if only the run before had it.
const JsonValue& NewCountOf(const JsonValue& metric) {
  if (metric["values"].exists()) return metric["values"]["new"];
  // In version 6, Left is this run and Right the one before.
  const JsonValue& sides = metric["metrics"];
  const JsonValue& own = sides["Both"].items().empty() ? sides["Left"] : sides["Both"].items()[0];
  return own[own["Float"].exists() ? "Float" : "Int"];
}

absl::Status AddMetrics(std::string_view tool, const JsonValue& metrics, Sample& sample,
                        Collector& out) {
  for (const JsonValue& metric : metrics.items()) {
    const JsonValue& count = NewCountOf(metric);
    const bool is_gone = metric["metrics"]["Right"].exists() || metric["values"]["old"].exists();
    if (is_gone && !IsSet(count)) continue;
    ASSIGN_OR_RETURN(const double number, NumberOf(count, metric.key()));
    const std::string unit = IaiUnit(tool, metric.key() == "Ir" ? "instructions" : metric.key());
    // On the console these have a word of their own, which gives the direction.
    if (metric.key().ends_with("Cycles") || metric.key().ends_with("Bytes")) {
      out.Declare(unit, "better=lower");
    }
    DeclareIfExact(tool, unit, out);
    sample.values.push_back({unit, number});
  }
  return absl::OkStatus();
}

absl::Status AddProfile(const JsonValue& profile, Sample& sample, Collector& out) {
  ASSIGN_OR_RETURN(const std::string_view tool, profile.StringAt("tool"));
  if (const JsonValue& metrics = profile["data"]["total"]["metrics"]; metrics.exists()) {
    return AddMetrics(tool, metrics, sample, out);
  }
  const JsonValue& summary = profile["summaries"]["total"]["summary"];
  if (!summary.exists()) {
    return Error(R"(a profile has neither "data.total.metrics" nor "summaries.total.summary")");
  }
  for (const JsonValue& metrics : summary.items()) {
    RETURN_IF_ERROR(AddMetrics(tool, metrics, sample, out));
  }
  return absl::OkStatus();
}

// The lines of one benchmark: some that are not indented, of which one is its heading, and then the
// indented values.
class Block {
 public:
  bool has_values() const { return !sample_.values.empty(); }
  bool has_counts() const { return marked_ && has_values(); }
  bool has_path() const { return IsPath(heading_.text); }

  void AddHeading(const Line& line, const CargoTargets& targets) {
    if (!IsPath(line.text) && has_path()) return;
    heading_ = line;
    std::string_view words = line.text;
    const std::string_view path = TakeField(words);
    const std::string_view id = TakeField(words);
    name_ = targets.NameOf(path);
    if (!id.empty()) name_.Parameter("id", id.substr(0, id.find(':')));
  }

  void StartTool(std::string_view tool) {
    tool_ = tool;
    marked_ = true;
  }

  absl::Status AddIndented(std::string_view line, Collector& out) {
    static const Pattern value(R"(([^:#\s][^:]*):\s+<N>(?:\|.*|\s+\(.*)?)");
    // What follows that line are the counts of another benchmark.
    is_comparing_ |= line.starts_with("Comparison with ");
    const Groups found = is_comparing_ ? Groups() : value.Match(line);
    if (found.empty()) return absl::OkStatus();
    marked_ = marked_ || found[1] == "Instructions";
    ASSIGN_OR_RETURN(const double number, NumberIn(found[2]));
    std::string unit = IaiUnit(tool_, found[1]);
    if (marked_) DeclareIfExact(tool_, unit, out);
    // Where threads are shown one by one, their total comes last.
    std::erase_if(sample_.values, [&](const Value& earlier) { return earlier.unit == unit; });
    sample_.values.push_back({std::move(unit), number});
    return absl::OkStatus();
  }

  void Finish(Collector& out) const {
    if (!has_counts()) return;
    if (heading_.text.empty()) return out.Warn("some counts have no heading, and are left out");
    out.AtLine(heading_.number);
    out.Add(name_, sample_);
  }

 private:
  static bool IsPath(std::string_view text) { return Contains(TakeField(text), "::"); }

  Line heading_;
  NameBuilder name_;
  std::string_view tool_;
  bool marked_ = false;  // Other programs print `  Label: 5` too.
  bool is_comparing_ = false;
  Sample sample_;
};

}  // namespace

bool IsIai(const JsonValue& document) {
  return document["module_path"].exists() && document["profiles"].exists();
}

absl::Status ReadIai(const JsonValue& document, Collector& out) {
  const std::string& version = document["version"].text();
  if (version != "6" && version != "7") {
    return Error(
        "\"version\" is %s, and only 6 and 7 are read; the console output is read in any version",
        Quoted(version));
  }
  ASSIGN_OR_RETURN(const std::string_view path, document.StringAt("module_path"));
  NameBuilder name(path);
  if (IsSet(document["id"])) name.Parameter("id", document["id"].text());
  // Two crates may have a target of one name. The folder of a checkout must not tell them apart.
  std::string_view crate = StringOrEmpty(document["package_dir"]);
  ConsumePrefix(crate, StringOrEmpty(document["project_root"]));
  ConsumePrefix(crate, "/");
  if (!crate.empty() && crate != ".") name.TellApartBy(crate).Qualify("crate", crate);
  ASSIGN_OR_RETURN(const auto profiles, document.ArrayAt("profiles"));
  Sample sample;
  for (const JsonValue& profile : profiles) RETURN_IF_ERROR(AddProfile(profile, sample, out));
  sample.values.empty() ? out.Skip(name, "it has no counts") : out.Add(name, sample);
  return absl::OkStatus();
}

absl::Status ReadIaiConsole(Lines lines, Collector& out) {
  static const Pattern tool(R"(={4,} (\S+) ={4,})");
  std::vector<Block> blocks(1);
  std::optional<size_t> last_with_path;
  CargoTargets targets;
  bool after_blank = false;
  for (const Line& line : lines) {
    targets.Follow(line.text);
    out.AtLine(line.number);
    // The option show_grid draws lines in place of the indent.
    const size_t indent = line.text.find_first_not_of(line.text.starts_with('|') ? "|- " : " \t");
    const bool is_blank = indent == kNowhere;
    const bool starts_block = std::exchange(after_blank, is_blank) || blocks.back().has_values();
    if (is_blank) continue;
    if (indent == 0) {
      if (starts_block) blocks.emplace_back();
      blocks.back().AddHeading(line, targets);
      if (blocks.back().has_path()) last_with_path = blocks.size() - 1;
    } else if (const Groups named = tool.Match(line.text.substr(indent)); !named.empty()) {
      // Messages and the program's output may stand between the counts of two tools.
      while (last_with_path && blocks.size() > *last_with_path + 1 && !blocks.back().has_counts()) {
        blocks.pop_back();
      }
      blocks.back().StartTool(named[1]);
    } else {
      RETURN_IF_ERROR(blocks.back().AddIndented(line.text.substr(indent), out));
    }
  }
  for (const Block& block : blocks) block.Finish(out);
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
