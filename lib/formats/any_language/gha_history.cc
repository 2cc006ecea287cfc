// The data.js of github-action-benchmark: suites, each with an entry for each run of a commit.

#include <algorithm>
#include <set>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"
#include "record/unit.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::formats {
namespace {

struct GhaRun {
  const JsonValue* entry = nullptr;
  std::string_view suite;
  double date = 0;  // It never falls within a suite.
  Direction said = Direction::kUnknown;
};

// Only the custom tools say what is better. For the others the unit does.
Direction DirectionOfTool(const JsonValue& entry) {
  const std::string_view tool = StringOrEmpty(entry["tool"]);
  if (tool == "customBiggerIsBetter") return Direction::kHigher;
  return tool == "customSmallerIsBetter" ? Direction::kLower : Direction::kUnknown;
}

// Each suite keeps its order, and the dates of the runs interleave the suites.
absl::StatusOr<std::vector<GhaRun>> GhaRunsOf(const JsonValue& document, Collector& out) {
  std::vector<GhaRun> runs;
  for (const JsonValue& suite : document["entries"].items()) {
    out.AtOffset(suite.offset());
    ASSIGN_OR_RETURN(const auto entries, ItemsOf(suite, suite.key()));
    double date = 0;
    for (const JsonValue& entry : entries) {
      date = std::max(date, entry["date"].AsNumber().value_or(0));
      // A suite that changed its tool has corrected a mistake.
      runs.push_back({&entry, suite.key(), date, DirectionOfTool(entries.back())});
    }
  }
  std::ranges::stable_sort(runs, {}, &GhaRun::date);
  return runs;
}

// A unit has one direction in all results. Where suites disagree on it, those that go against the
// usual one get a unit of their own.
class GhaDirections {
 public:
  explicit GhaDirections(std::span<const GhaRun> runs) {
    for (const GhaRun& run : runs) {
      for (const JsonValue& bench : (*run.entry)["benches"].items()) {
        const std::string unit = ParseUnit(StringOrEmpty(bench["unit"])).name;
        if (run.said == Direction::kUnknown || run.said == Usual(unit)) used_as_usual_.insert(unit);
      }
    }
  }

  void Add(const NameBuilder& name, Value value, Direction said, Collector& out) const {
    if (said == Direction::kUnknown) return out.AddSummary(name, {.values = {value}});
    const bool higher = said == Direction::kHigher;
    if (said != Usual(value.unit) && used_as_usual_.contains(value.unit)) {
      value.unit.insert(0, higher ? "bigger-" : "smaller-");
    }
    out.AddSummary(name, {.values = {value}}, higher ? "better=higher" : "better=lower");
  }

 private:
  static Direction Usual(std::string_view unit) {
    return unit.ends_with("/s") ? Direction::kHigher : Direction::kLower;
  }

  std::set<std::string> used_as_usual_;
};

class GhaRunReader {
 public:
  GhaRunReader(const GhaRun& run, const GhaDirections& directions, Collector& out)
      : run_(run), directions_(directions), out_(out) {}

  absl::Status Read() {
    out_.AtOffset(run_.entry->offset());
    ASSIGN_OR_RETURN(const JsonValue* commit, run_.entry->At("commit", JsonValue::Kind::kObject));
    ASSIGN_OR_RETURN(commit_, commit->StringAt("id"));
    ASSIGN_OR_RETURN(const auto benches, run_.entry->ArrayAt("benches"));
    Configure("");
    for (const JsonValue& bench : benches) {
      out_.AtOffset(bench.offset());
      RETURN_IF_ERROR(ReadBench(bench));
    }
    return absl::OkStatus();
  }

 private:
  // The suite stands for the package, unless the benchmark names one of Go.
  void Configure(std::string_view package) {
    package_ = package;
    out_.Configure(package.empty() ? run_.suite : package, "");
    if (!package.empty()) out_.SetKey("suite", run_.suite);
    out_.SetKey("commit", commit_);
    out_.AddContext("date", StringOrEmpty((*run_.entry)["commit"]["timestamp"]));
  }

  absl::Status ReadBench(const JsonValue& bench) {
    ASSIGN_OR_RETURN(const std::string_view name, bench.StringAt("name"));
    ASSIGN_OR_RETURN(const std::string_view unit, bench.StringAt("unit"));
    // JavaScript writes NaN so.
    if (bench["value"].is_null()) {
      out_.Warn(NameBuilder(name), "has no value at some commits, which are left out");
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const double number, NumberOf(bench["value"], "value"));
    // Early versions of the action did not write the tool.
    static const Pattern go_extra(R"((\d+) times(?:\n(\d+) procs)?)");
    static const Pattern go_name(R"(Benchmark(\S+)(?: \((\S+)\))?( - .+)?)");
    const Groups extra = go_extra.Match(StringOrEmpty(bench["extra"]));
    if (const Groups parts = extra.empty() ? extra : go_name.Match(name); !parts.empty()) {
      return ReadGoBench(parts, extra, number, unit);
    }
    directions_.Add(NameBuilder(name), Measure(number, unit), run_.said, out_);
    return absl::OkStatus();
  }

  // Gives back the line that `go test` printed, so that new results continue the history. For a
  // line with several units, the action puts all after the first number into "unit". Later versions
  // then repeat each measurement under `NAME - UNIT`.
  absl::Status ReadGoBench(const Groups& name, const Groups& extra, double number,
                           std::string_view rest) {
    const bool may_repeat = !name[3].empty();
    if (may_repeat && name[1] == whole_line_of_) return absl::OkStatus();
    Sample sample = {.iterations = ParseInteger(extra[1]).value};
    sample.values.push_back({std::string(TakeField(rest)), number});
    if (sample.values[0].unit.empty()) return Error("\"unit\" is empty");
    for (std::string_view digits; !(digits = TakeField(rest)).empty();) {
      const std::string_view unit = TakeField(rest);
      ASSIGN_OR_RETURN(const double next, NumberIn(digits));
      if (unit.empty()) return Error("\"unit\" should end in a unit");
      sample.values.push_back({std::string(unit), next});
    }
    whole_line_of_ = sample.values.size() > 1 ? name[1] : "";
    if (name[2] != package_) Configure(name[2]);
    out_.Add(
        NameBuilder::OfGo(Concat(FillBlanks(name[1], '_'), extra[2].empty() ? "" : "-", extra[2])),
        std::move(sample));
    return absl::OkStatus();
  }

  const GhaRun& run_;
  const GhaDirections& directions_;
  Collector& out_;
  std::string_view commit_;
  std::string_view package_;
  std::string_view whole_line_of_;  // The last Go benchmark, if it came with all its units.
};

}  // namespace

bool IsGhaHistory(const JsonValue& document) {
  return document["entries"].is_object() && document["lastUpdate"].exists();
}

absl::Status ReadGhaHistory(const JsonValue& document, Collector& out) {
  ASSIGN_OR_RETURN(const std::vector<GhaRun> runs, GhaRunsOf(document, out));
  const GhaDirections directions(runs);
  for (const GhaRun& run : runs) RETURN_IF_ERROR(GhaRunReader(run, directions, out).Read());
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
