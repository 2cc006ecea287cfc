// What holds for every reader: distinct benchmarks stay distinct, each meets itself on the other
// side, and one that gets worse is never called improved.

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "absl/strings/str_replace.h"
#include "benchsieve/gate.h"
#include "gmock/gmock.h"
#include "tests/formats/run_templates.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

struct TimedName {
  std::string name;
  double ns = 0;
};
using Suite = std::vector<TimedName>;

// Names that clean up alike, or that differ only in what looks like a count of cores. Their times
// are far enough apart to tell which benchmark a value is from.
Suite RandomSuite(Names names, std::mt19937& random) {
  std::vector<std::string> pool = {"sort", "Sort", "sha-256", "sha_256", "sha-512",
                                   "sha",  "a_b",  "a_b#01",  "X7z",     "7z"};
  if (names != Names::kWords) pool.insert(pool.end(), {"a b", "sha 256"});
  std::ranges::shuffle(pool, random);
  pool.resize(8);
  if (names == Names::kTwins) pool.insert(pool.end(), {"twin", "twin"});
  std::ranges::shuffle(pool, random);
  Suite suite;
  double ns = std::uniform_real_distribution(20e3, 40e3)(random);
  for (const std::string& name : pool) suite.push_back({name, ns *= 1.5});
  return suite;
}

std::string WrittenRun(const RunTemplate& shape, const Suite& suite, std::mt19937& random) {
  std::vector<std::string> items;
  for (const TimedName& benchmark : suite) {
    const double ns = benchmark.ns * std::uniform_real_distribution(0.995, 1.005)(random);
    const auto fixed = [](double number, int digits) {
      return absl::StrFormat("%.*f", digits, number);
    };
    items.push_back(
        absl::StrReplaceAll(std::string(shape.item), {{"$name", benchmark.name},
                                                      {"$place", std::to_string(items.size())},
                                                      {"$ps", fixed(ns * 1e3, 0)},
                                                      {"$ns", fixed(ns, 0)},
                                                      {"$us", fixed(ns / 1e3, 4)},
                                                      {"$ms", fixed(ns / 1e6, 6)},
                                                      {"$s", fixed(ns / 1e9, 9)},
                                                      {"$rate", fixed(1e9 / ns, 2)},
                                                      {"$count", fixed(1e9 / ns, 0)}}));
  }
  const bool is_one_document = shape.target.read_json != nullptr && !shape.head.empty();
  return Concat(shape.head, Join(items, is_one_document ? "," : ""), shape.tail);
}

std::vector<input::Source> WrittenSide(const RunTemplate& shape, const Suite& suite,
                                       const std::string& label, std::mt19937& random) {
  std::vector<input::Source> runs(8);
  for (input::Source& run : runs) run = input::Text(WrittenRun(shape, suite, random), label);
  return runs;
}

// Only order tells twins apart, so they keep theirs.
Suite InAnotherOrder(Suite suite, std::mt19937& random) {
  Suite twins;
  const auto is_twin = [](const TimedName& benchmark) { return benchmark.name == "twin"; };
  std::ranges::copy_if(suite, std::back_inserter(twins), is_twin);
  std::ranges::shuffle(suite, random);
  auto twin = twins.begin();
  for (TimedName& benchmark : suite) {
    if (is_twin(benchmark)) benchmark = *twin++;
  }
  return suite;
}

// The time that a value in any of the templates' units stands for.
double NanosecondsOf(double value, const gate::Comparison& comparison) {
  if (comparison.higher_is_better) return 1e9 / value;
  return comparison.unit.find("sec") != kNowhere ? value * 1e9 : value;
}

void CheckOneSlowdown(const RunTemplate& shape, std::mt19937& random) {
  const Suite base = RandomSuite(shape.names, random);
  Suite next = base;
  const size_t slower = random() % next.size();
  next[slower].ns *= std::uniform_real_distribution(1.4, 4.0)(random);
  const auto base_runs = WrittenSide(shape, base, "base", random);
  SCOPED_TRACE(*base_runs[0].text);

  const auto report =
      gate::Run(base_runs, WrittenSide(shape, InAnotherOrder(next, random), "new", random),
                {.input = {.from = std::string(shape.from)}});
  ASSERT_TRUE(report.ok()) << report.status().message();
  EXPECT_TRUE(report->added.empty() && report->gone.empty() && report->failures.empty());
  std::multiset<size_t> seen;
  for (const gate::Comparison& comparison : report->comparisons) {
    SCOPED_TRACE(Concat(comparison.name, ' ', comparison.unit));
    EXPECT_NE(comparison.verdict, gate::Verdict::kImproved);
    const auto is_near = [&](double value, const TimedName& benchmark) {
      return std::abs(NanosecondsOf(value, comparison) / benchmark.ns - 1) < 0.01;
    };
    for (size_t i = 0; i < base.size(); ++i) {
      if (!is_near(comparison.base.center, base[i])) continue;
      seen.insert(i);
      EXPECT_TRUE(is_near(comparison.next.center, next[i])) << "It met another benchmark.";
      EXPECT_EQ(comparison.base.n, base_runs.size());
      EXPECT_EQ(comparison.verdict == gate::Verdict::kRegressed, i == slower);
    }
  }
  for (size_t i = 0; i < base.size(); ++i) EXPECT_EQ(seen.count(i), 1) << base[i].name;
}

TEST(EveryReaderTest, HasATemplate) {
  for (const HarnessFormat& format : kFormats) {
    const auto is_for_row = [&](const RunTemplate& shape) {
      return shape.target.read_lines == format.reader.read_lines &&
             shape.target.read_json == format.reader.read_json;
    };
    EXPECT_TRUE(std::ranges::any_of(kRunTemplates, is_for_row))
        << "A reader of " << format.name << " needs a row in run_templates.h.";
  }
}

TEST(EveryReaderTest, KeepsBenchmarksApartAndFindsTheOneThatGotWorse) {
  std::mt19937 random(18);
  for (const RunTemplate& shape : kRunTemplates) {
    for (int turn = 0; turn < 10 && (turn == 0 || !HasFailure()); ++turn)
      CheckOneSlowdown(shape, random);
  }
}

}  // namespace
}  // namespace benchsieve::formats
