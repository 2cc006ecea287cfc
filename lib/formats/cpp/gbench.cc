#include "formats/cpp/gbench.h"

#include <algorithm>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using Kind = GbenchRow::Kind;

bool IsWord(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '-' || c >= 0x80;
  });
}

// The benchmark whose aggregates start at `rows[at]`, or an empty text.
std::string_view AggregatesStartingAt(std::span<const GbenchRow> rows, size_t at) {
  constexpr std::string_view kMean = "_mean";
  const GbenchRow& row = rows[at];
  if (row.kind != Kind::kRepetition || !row.name.ends_with(kMean)) return "";
  const std::string_view stem(row.name.data(), row.name.size() - kMean.size());
  const auto follows = [&](size_t distance, std::string_view suffix) {
    return at + distance < rows.size() && rows[at + distance].name == Concat(stem, suffix) &&
           rows[at + distance].sample.iterations == row.sample.iterations;
  };
  if (follows(1, "_median") && follows(2, "_stddev")) return stem;

  // The output may be cut or filtered. An aggregate's count is that of the repetitions above it.
  int64_t repetitions = 0;
  for (size_t i = at; i > 0 && rows[i - 1].name == stem; --i) {
    repetitions += rows[i - 1].kind == Kind::kRepetition ? 1 : 0;
  }
  const bool sums_them_up = repetitions == row.sample.iterations || follows(1, "_stddev");
  return repetitions > 1 && sums_them_up && !follows(1, kMean) ? stem : "";
}

// A slow benchmark `X_large` may have as many iterations as `X` has repetitions. But it repeats, or
// has aggregates of its own.
bool ContinuesAggregates(std::span<const GbenchRow> rows, size_t at, std::string_view stem) {
  const GbenchRow& row = rows[at];
  return row.kind == Kind::kRepetition && row.name.starts_with(Concat(stem, '_')) &&
         row.sample.iterations == rows[at - 1].sample.iterations &&
         row.name.find('/', stem.size()) == std::string::npos &&
         (at + 1 == rows.size() || rows[at + 1].name != row.name) &&
         AggregatesStartingAt(rows, at).empty();
}

// How well a row stands for its benchmark.
enum class Rank : uint8_t { kNone, kMean, kMedian, kRepetition };

Rank RankOf(const GbenchRow& row) {
  if (row.kind != Kind::kAggregate) return Rank::kRepetition;
  if (row.detail == "median") return Rank::kMedian;
  return row.detail == "mean" ? Rank::kMean : Rank::kNone;
}

}  // namespace

NameBuilder GbenchNameOf(std::string_view written) {
  NameBuilder name;
  bool is_first = true;
  for (const std::string_view part : Split(written, '/')) {
    const size_t colon = part.find(':');
    const std::string_view key = part.substr(0, colon);
    const std::string_view value = colon == std::string_view::npos ? "" : part.substr(colon + 1);
    const bool is_parameter = !is_first && IsWord(key) && !value.empty() && value[0] != ':';
    is_parameter ? name.Parameter(key, value) : name.Path(part);
    is_first = false;
  }
  return name;
}

void GbenchRow::AddTimes(double real, double cpu, std::string_view unit) {
  const Unit time = ParseUnit(unit);
  sample.values.reserve(4);  // Most rows have a counter or two at the most.
  sample.values.push_back(time.Of(real));
  sample.values.push_back({"cpu-ns/op", time.Of(cpu).number});
}

void GbenchRow::AddCounter(std::string_view counter, double number) {
  constexpr std::string_view kRate = "_per_second";
  std::string unit = FillBlanks(counter, '-');
  if (unit == "bytes_per_second") {
    unit = "B/s";
  } else if (unit == "allocs_per_iter") {
    unit = "allocs/op";
  } else if (unit.ends_with(kRate)) {
    unit.replace(unit.size() - kRate.size(), kRate.size(), "/s");
  } else if (unit.empty()) {
    unit = "value";
  }
  sample.values.push_back({std::move(unit), number});
}

void MarkAggregates(std::span<GbenchRow> rows) {
  for (size_t at = 0; at < rows.size();) {
    const std::string stem(AggregatesStartingAt(rows, at));
    if (stem.empty()) {
      ++at;
      continue;
    }
    do {
      GbenchRow& row = rows[at++];
      row.kind = Kind::kAggregate;
      row.detail = row.name.substr(stem.size() + 1);
      row.name = stem;
    } while (at < rows.size() && ContinuesAggregates(rows, at, stem));
  }
}

// The repetitions of a benchmark stand together, have one count, and are followed by aggregates.
// So a name that has several such stretches has several benchmarks, unless the rows of several
// runs were put below one header.
void MarkFamilies(std::span<GbenchRow> rows) {
  struct Stretches {
    int64_t count = 0;
    int64_t fewest_iterations = INT64_MAX;
    int64_t most_iterations = 0;
  };
  absl::flat_hash_map<std::string_view, Stretches> by_name;
  for (size_t first = 0, end = 0; first < rows.size(); first = end) {
    const auto is_next = [&](bool is_aggregate) {
      return end < rows.size() && rows[end].name == rows[first].name &&
             (rows[end].kind == Kind::kAggregate) == is_aggregate;
    };
    while (is_next(/*is_aggregate=*/false)) ++end;
    const bool has_aggregates = is_next(/*is_aggregate=*/true);
    while (is_next(/*is_aggregate=*/true)) ++end;
    Stretches& stretches = by_name[rows[first].name];
    int64_t iterations = 0;
    for (GbenchRow& row : rows.subspan(first, end - first)) {
      if (row.kind == Kind::kRepetition && row.sample.iterations != iterations) {
        if (iterations > 0 && !has_aggregates) ++stretches.count;
        if (iterations == 0 || !has_aggregates) {
          stretches.fewest_iterations =
              std::min(stretches.fewest_iterations, row.sample.iterations);
          stretches.most_iterations = std::max(stretches.most_iterations, row.sample.iterations);
        }
        iterations = row.sample.iterations;
      }
      row.family = stretches.count;
    }
    ++stretches.count;
  }
  const bool is_one_run =
      std::ranges::any_of(by_name, [](const auto& entry) { return entry.second.count == 1; });
  for (GbenchRow& row : rows) {
    const Stretches& stretches = by_name[row.name];
    const bool differ_much = stretches.most_iterations / 5 > stretches.fewest_iterations;
    const bool has_two = stretches.count == 2;
    if (!is_one_run && !(differ_much && has_two)) row.family = 0;
  }
}

void AddGbenchRun(std::span<GbenchRow> rows, Collector& out) {
  struct Benchmark {
    std::optional<NameBuilder> name;
    Rank best = Rank::kNone;
  };
  absl::flat_hash_map<std::pair<std::string_view, int64_t>, Benchmark> benchmarks;
  for (const GbenchRow& row : rows) {
    Rank& best = benchmarks[{row.name, row.family}].best;
    best = std::max(best, RankOf(row));
  }
  out.StartRun();
  for (GbenchRow& row : rows) {
    Benchmark& benchmark = benchmarks[{row.name, row.family}];
    out.AtLine(row.line);
    if (!benchmark.name) benchmark.name = out.Distinct(GbenchNameOf(row.name));
    if (row.kind == Kind::kRepetition) {
      out.Add(*benchmark.name, std::move(row.sample));
    } else if (row.kind == Kind::kFailure) {
      out.Fail(*benchmark.name, row.detail);
    } else if (row.kind == Kind::kSkip) {
      out.Skip(*benchmark.name, row.detail);
    } else if (benchmark.best == Rank::kNone) {
      out.Warn(*benchmark.name, "has no repetition, median or mean, and is left out");
    } else if (RankOf(row) == benchmark.best) {
      out.AddSummary(*benchmark.name, {.values = std::move(row.sample.values)});
    }
  }
}

}  // namespace benchsieve::formats
