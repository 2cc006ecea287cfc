// The reports of compare.h and gate.h, held against what the command prints.

#include <cmath>

#include "benchsieve/compare.h"
#include "benchsieve/gate.h"
#include "tests/support/cli.h"
#include "text/json/value.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using input::File;
using input::Text;
using testing::ElementsAre;
using testing::StartsWith;

constexpr char kOldFile[] = "testdata/old.txt";
constexpr char kNewFile[] = "testdata/new.txt";

// JSON has null for what is not finite.
std::optional<double> Finite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

using CompareTest = CliTest;

TEST_F(CompareTest, RendersEachFormatAsTheCommandDoes) {
  const std::vector<std::string> formats = {"json", "text", "csv", "markdown", "html"};
  const auto report = compare::Run({File(kOldFile), File(kNewFile)}, {.formats = formats});
  for (const std::string& format : formats) {
    EXPECT_EQ(report->rendered.at(format), Run({"--format", format, kOldFile, kNewFile}).out);
  }
}

TEST_F(CompareTest, OptionsAreTheFlags) {
  const std::vector<std::pair<compare::Options, std::vector<std::string>>> cases = {
      {{.input = {.filter = ".name:Rank"}}, {"--filter=.name:Rank"}},
      {{.table = "goos", .row = ".name", .col = "/words", .ignore = ".file"},
       {"--table=goos", "--row=.name", "--col=/words", "--ignore=.file"}},
      {{.alpha = 0.01, .confidence = 0.8}, {"--alpha=0.01", "--confidence=0.8"}},
      {{.correct = compare::Correction::kHolm}, {"--correct=holm"}},
      {{.correct = compare::Correction::kBenjaminiHochberg}, {"--correct=bh"}},
      {{.sort = compare::Sort::kDelta, .changed = true}, {"--sort=delta", "--changed"}},
      {{.row = ".name@(Report Count Rank) /words", .sort = compare::Sort::kName},
       {"--row=.name@(Report Count Rank) /words", "--sort=name"}},
      {{.interval = true}, {"--interval"}}};
  for (auto [options, arguments] : cases) {
    options.formats = {"text"};
    arguments.insert(arguments.end(), {"a=testdata/old.txt", "b=testdata/new.txt"});
    const auto report = compare::Run({File(kOldFile, "a"), Text(FileText(kNewFile), "b")}, options);
    EXPECT_EQ(report->rendered.at("text"), Run(arguments).out) << arguments[0];
  }
}

void ExpectCell(const std::optional<compare::Cell>& cell, const JsonValue& json) {
  ASSERT_EQ(cell.has_value(), json["n"].AsNumber().has_value());
  if (!cell) return;
  EXPECT_EQ(cell->n, json["n"].AsNumber());
  EXPECT_EQ(cell->center, json["center"].AsNumber());
  EXPECT_EQ(Finite(cell->low), json["low"].AsNumber());
  EXPECT_EQ(Finite(cell->high), json["high"].AsNumber());
  EXPECT_EQ(cell->warnings.size(), json.ArrayAt("warnings")->size());
  const JsonValue& expected = json["change"];
  ASSERT_EQ(cell->change.has_value(), expected["verdict"].AsString().has_value());
  if (!cell->change) return;
  const compare::Change& change = *cell->change;
  constexpr std::string_view kVerdicts[] = {"same", "better", "worse", "changed"};
  EXPECT_EQ(kVerdicts[static_cast<size_t>(change.verdict)], expected["verdict"].AsString());
  EXPECT_EQ(change.significant, expected["significant"].AsBool());
  EXPECT_EQ(change.ratio, expected["ratio"].AsNumber());
  EXPECT_EQ(change.p, expected["p"].AsNumber());
  EXPECT_EQ(change.adjusted_p, expected["adjusted_p"].AsNumber());
  ASSERT_EQ(change.estimate.has_value(), expected["estimate"]["ratio"].AsNumber().has_value());
  if (!change.estimate) return;
  EXPECT_EQ(change.estimate->ratio, expected["estimate"]["ratio"].AsNumber());
  EXPECT_EQ(change.estimate->low, expected["estimate"]["low"].AsNumber());
  EXPECT_EQ(Finite(change.estimate->high), expected["estimate"]["high"].AsNumber());
}

TEST_F(CompareTest, FiguresAreThoseOfTheJson) {
  const std::string next = FileText(kNewFile) + "BenchmarkAdded-2 1 5 ns/op 3 things\n";
  const compare::Report report =
      compare::Run({File(kOldFile, "old"), Text(next, "new")},
                   {.correct = compare::Correction::kHolm, .formats = {"json"}})
          .value();
  const auto json = ParseJson(report.rendered.at("json"), "compare");
  const std::span<const JsonValue> tables = *json->ArrayAt("tables");
  ASSERT_EQ(report.tables.size(), tables.size());
  ASSERT_GT(tables.size(), 2);
  for (size_t t = 0; t < tables.size(); ++t) {
    const compare::Table& table = report.tables[t];
    EXPECT_EQ(table.unit, tables[t]["unit"].AsString());
    EXPECT_EQ(table.keys.at("goos"), "linux");
    constexpr std::string_view kBetter[] = {"", "lower", "higher"};
    EXPECT_EQ(kBetter[static_cast<size_t>(table.better)],
              tables[t]["better"].AsString().value_or(""));
    const JsonValue& last_column = tables[t].ArrayAt("columns")->back();
    EXPECT_EQ(table.columns.back().label, "new");
    EXPECT_EQ(table.columns.back().keys.at(".file"), "new");
    EXPECT_EQ(table.columns.back().geomean.center, last_column["geomean"]["center"].AsNumber());
    EXPECT_EQ(table.columns.back().geomean.ratio, last_column["geomean"]["ratio"].AsNumber());
    const std::span<const JsonValue> rows = *tables[t].ArrayAt("rows");
    ASSERT_EQ(table.rows.size(), rows.size());
    for (size_t r = 0; r < rows.size(); ++r) {
      EXPECT_EQ(table.rows[r].label, rows[r]["label"].AsString());
      const std::span<const JsonValue> cells = *rows[r].ArrayAt("cells");
      for (size_t c = 0; c < cells.size(); ++c) ExpectCell(table.rows[r].cells.at(c), cells[c]);
    }
  }
}

TEST_F(CompareTest, PoolsSourcesOfOneLabel) {
  const auto report = compare::Run(
      {Text("BenchmarkA 1 1 u", "a"), Text("BenchmarkA 1 3 u\nBenchmarkB 1 x u", "a")});
  ASSERT_EQ(report->tables.at(0).columns.size(), 1);
  EXPECT_EQ(report->tables[0].rows.at(0).cells.at(0)->center, 2);
  EXPECT_EQ(report->warnings.at(0).line, 2);
}

TEST_F(CompareTest, NamesTheOptionAtFault) {
  const auto refusal = [](const compare::Options& options) {
    return compare::Run({File(kOldFile)}, options).status().message();
  };
  EXPECT_EQ(refusal({.alpha = 5}), "alpha: 5 is not a number from 0 to 1");
  EXPECT_EQ(refusal({.confidence = NAN}), "confidence: nan is not a number from 0 to 1");
  EXPECT_THAT(refusal({.row = "a@nothing"}), StartsWith("row: "));
  EXPECT_THAT(refusal({.formats = {"xml"}}),
              StartsWith("formats: unknown value \"xml\"; use text"));
  EXPECT_EQ(compare::Run({}).status().message(), "there is no source to compare");
}

// Ten steady samples of a benchmark.
std::string Steady(const std::string& name, int time, const std::string& more = "") {
  std::string text;
  for (const int noise : {0, 3, 1, 4, 2, 2, 4, 1, 3, 0}) {
    Append(text, "Benchmark", name, " 1 ", std::to_string(time + noise), " ns/op ", more, '\n');
  }
  return text;
}

using GateTest = CliTest;

TEST_F(GateTest, RendersEachFormatAsTheCommandDoes) {
  const std::string base = folder().Write("base", Steady("A", 1000) + Steady("B", 1000));
  const std::string next = folder().Write("next", Steady("A", 1500) + Steady("B", 1000));
  const std::vector<std::string> formats = {"text", "json", "markdown", "junit", "html"};
  const auto report = gate::Run({File(base)}, {File(next)}, {.formats = formats, .all = true});
  EXPECT_EQ(report->outcome, gate::Outcome::kFail);
  for (const std::string& format : formats) {
    EXPECT_EQ(report->rendered.at(format),
              Run({"gate", "--all", "--format", format, base, next}).out);
  }
}

TEST_F(GateTest, FiguresAreThoseOfTheJson) {
  const gate::Report report =
      gate::Run({File(kOldFile)}, {File(kNewFile)},
                {.threshold = 0.04, .unit_thresholds = {{"ns/op", 0.06}}, .false_alarms = 0.02})
          .value();
  const std::string text = Run({"gate", "--format=json", "--threshold=4%", "--threshold=ns/op=6%",
                                "--false-alarms=2%", kOldFile, kNewFile})
                               .out;
  const auto json = ParseJson(text, "gate");
  EXPECT_EQ(report.headline, (*json)["headline"].AsString());
  EXPECT_EQ(report.summary.size(), json->ArrayAt("summary")->size());
  EXPECT_EQ(report.unsteady, (*json)["unsteady"].AsBool());
  const std::span<const JsonValue> all = *json->ArrayAt("comparisons");
  ASSERT_EQ(report.comparisons.size(), all.size());
  ASSERT_GT(all.size(), 4);
  for (size_t i = 0; i < all.size(); ++i) {
    const gate::Comparison& comparison = report.comparisons[i];
    constexpr std::string_view kVerdicts[] = {"regressed", "improved", "unchanged", "inconclusive"};
    EXPECT_EQ(kVerdicts[static_cast<size_t>(comparison.verdict)], all[i]["verdict"].AsString());
    EXPECT_EQ(comparison.name, all[i]["name"].AsString());
    EXPECT_EQ(comparison.unit, all[i]["unit"].AsString());
    EXPECT_EQ(comparison.higher_is_better, all[i]["better"].AsString() == "higher");
    EXPECT_EQ(comparison.suspect, all[i]["suspect"].AsBool());
    EXPECT_EQ(comparison.exact, all[i]["exact"].AsBool());
    EXPECT_EQ(comparison.base.n, all[i]["base"]["n"].AsNumber());
    EXPECT_EQ(comparison.base.center, all[i]["base"]["center"].AsNumber());
    EXPECT_EQ(comparison.next.center, all[i]["new"]["center"].AsNumber());
    EXPECT_EQ(comparison.ratio, all[i]["ratio"].AsNumber());
    EXPECT_EQ(comparison.low, all[i]["low"].AsNumber());
    EXPECT_EQ(comparison.high, all[i]["high"].AsNumber());
    EXPECT_EQ(comparison.detectable, all[i]["detectable"].AsNumber());
    EXPECT_EQ(comparison.threshold, all[i]["threshold"].AsNumber());
    EXPECT_EQ(comparison.advice, all[i]["advice"]["text"].AsString().value_or(""));
  }
}

gate::Report Judged(const std::string& base, const std::string& next,
                    const gate::Options& options = {}) {
  return gate::Run({Text(base, "base")}, {Text(next, "new")}, options).value();
}

TEST_F(GateTest, OptionsDecideTheOutcome) {
  using enum gate::Outcome;
  const std::string fast = Steady("A", 1000), slow = Steady("A", 1200);
  EXPECT_EQ(Judged(fast, slow).outcome, kFail);
  EXPECT_EQ(Judged(fast, slow, {.threshold = 0.3}).outcome, kPass);
  EXPECT_EQ(Judged(fast, "BenchmarkA 1 1000 ns/op").outcome, kPass);
  EXPECT_EQ(
      Judged(fast, "BenchmarkA 1 1000 ns/op", {.fail_on = gate::FailOn::kInconclusive}).outcome,
      kUndecided);
  EXPECT_TRUE(Judged("cpu: x\n" + fast, "cpu: y\n" + slow).other_machine);
  EXPECT_EQ(Judged("cpu: x\n" + fast, "cpu: y\n" + slow, {.same_machine = true}).outcome, kFail);
  EXPECT_TRUE(Judged("", slow, {.allow_empty_base = true}).empty_base);

  const std::string two_hosts = "host: x\n" + fast + "host: y\n" + fast;
  EXPECT_EQ(Judged(two_hosts, two_hosts).comparisons.at(1).keys.at("host"), "y");
  EXPECT_EQ(Judged(two_hosts, two_hosts, {.ignore = "host"}).comparisons.at(0).base.n, 20);
}

TEST_F(GateTest, PoolsTheSourcesOfASide) {
  const input::Source ten = Text(Steady("A", 1000), "ten");
  const auto report = gate::Run({ten, ten}, {ten, ten, ten});
  EXPECT_EQ(report->comparisons.at(0).base.n, 20);
  EXPECT_EQ(report->comparisons.at(0).next.n, 30);
}

TEST_F(GateTest, ReportsAllThatCanFailIt) {
  const std::string policy =
      "rules:\n- {match: '.name:A .unit:ns/op', limit: 1us, action: warn, reason: known}\n";
  const gate::Report report =
      Judged(Steady("A", 1000, "3 things") + Steady("Gone", 1000),
             Steady("A", 2000, "3 things") + Steady("Added", 1000) + "--- FAIL: BenchmarkBroken\n",
             {.missing = gate::Missing::kFail, .policy = Text(policy, "policy")});
  EXPECT_EQ(report.outcome, gate::Outcome::kFail);
  EXPECT_EQ(report.comparisons.at(0).action, gate::Action::kWarn);
  EXPECT_EQ(report.comparisons.at(0).reason, "known");
  EXPECT_DOUBLE_EQ(report.breaches.at(0).center, 2002e-9);
  EXPECT_DOUBLE_EQ(report.breaches.at(0).limit, 1e-6);
  EXPECT_EQ(report.failures.at(0).name, "Broken");
  EXPECT_EQ(report.added.at(0).name, "Added");
  EXPECT_EQ(report.gone.at(0).name, "Gone");
  EXPECT_TRUE(report.gone.at(0).fails);
  EXPECT_THAT(report.not_judged, ElementsAre("things"));
}

TEST_F(GateTest, SaysWhyThereIsNoVerdict) {
  const auto refusal = [](const gate::Options& options) {
    return gate::Run({File(kOldFile)}, {File(kNewFile)}, options).status().message();
  };
  EXPECT_THAT(refusal({.threshold = -1}), StartsWith("threshold: -1 is no fraction"));
  EXPECT_THAT(refusal({.unit_thresholds = {{"B/op", NAN}}}), StartsWith("unit_thresholds: nan"));
  EXPECT_EQ(refusal({.false_alarms = 1}), "false_alarms: 1 is not above 0 and at most 0.5");
  EXPECT_THAT(refusal({.policy = File("absent.yaml")}), StartsWith("absent.yaml: cannot open"));
  EXPECT_THAT(refusal({.ignore = "/size"}), StartsWith("ignore: /size is no configuration key"));
  EXPECT_EQ(gate::Run({}, {File(kNewFile)}).status().message(),
            "each side of a gate needs a source");
  EXPECT_FALSE(gate::Run({Text("", "base")}, {File(kNewFile)}).ok());
  EXPECT_FALSE(gate::Run({Text(Steady("Other", 5), "base")}, {File(kNewFile)}).ok());
}

}  // namespace
}  // namespace benchsieve
