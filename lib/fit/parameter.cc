#include "fit/parameter.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "fit/magnitude.h"
#include "fit/parameter_candidates.h"
#include "record/name.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

using Kind = ParameterCandidate::Kind;

// Benchmarks whose names differ only in numbers, and so have the same candidates.
struct Family {
  std::vector<size_t> members;
  std::vector<std::vector<ParameterCandidate>> candidates;  // Of each member.

  std::span<const ParameterCandidate> shape() const { return candidates[0]; }

  std::vector<std::string_view> ValuesOf(size_t candidate) const {
    std::vector<std::string_view> values;
    values.reserve(candidates.size());
    for (const std::vector<ParameterCandidate>& own : candidates)
      values.push_back(own[candidate].value);
    return values;
  }

  bool Varies(size_t candidate) const {
    return std::ranges::any_of(candidates, [&](const std::vector<ParameterCandidate>& own) {
      return own[candidate].value != shape()[candidate].value;
    });
  }

  // True if each value of one candidate goes with just one value of the other, as in `/m=8/n=16`,
  // `/m=16/n=32`. Telling series apart by the other would leave each with one point.
  bool MoveTogether(size_t a, size_t b) const {
    std::map<std::string_view, std::string_view> forward;
    std::map<std::string_view, std::string_view> backward;
    for (const std::vector<ParameterCandidate>& own : candidates) {
      if (forward.try_emplace(own[a].value, own[b].value).first->second != own[b].value ||
          backward.try_emplace(own[b].value, own[a].value).first->second != own[a].value) {
        return false;
      }
    }
    return forward.size() > 1;
  }

  // Returns the candidates that a series' name hides if `chosen` is its parameter.
  std::vector<size_t> MaskedWith(size_t chosen) const {
    std::vector<size_t> masked;
    for (size_t candidate = 0; candidate < shape().size(); ++candidate) {
      if (candidate == chosen || MoveTogether(candidate, chosen)) masked.push_back(candidate);
    }
    return masked;
  }

  // Returns a member's `name` with `*` for each of the `masked` candidates.
  std::string SeriesName(size_t member, std::string_view name,
                         std::span<const size_t> masked) const {
    std::vector<ParameterCandidate> own;
    own.reserve(masked.size());
    for (const size_t candidate : masked) own.push_back(candidates[member][candidate]);
    return Masked(name, own, '*');
  }

  // True if a part that varies shows up again within another, as hyperfine's parameters do in its
  // commands: `/cmd=head_-c_8M/n=8`.
  bool HasEcho() const {
    for (size_t part = 0; part < shape().size(); ++part) {
      if (shape()[part].kind != Kind::kPart || !Varies(part)) continue;
      for (size_t echo = 0; echo < shape().size(); ++echo) {
        const auto echoes = [&](const std::vector<ParameterCandidate>& own) {
          return own[echo].kind == Kind::kEmbedded && own[echo].value.starts_with(own[part].value);
        };
        if (std::ranges::all_of(candidates, echoes)) return true;
      }
    }
    return false;
  }
};

// `; --param KEY would fit NAME`. REQUIRES: the candidate varies.
std::string Offer(const Family& family, size_t chosen, std::string_view first_name) {
  return Concat("; --param ", family.shape()[chosen].Name(), " would fit ",
                family.SeriesName(0, first_name, family.MaskedWith(chosen)));
}

class ParameterFinder {
 public:
  ParameterFinder(std::span<const BenchmarkCase> benchmarks, std::span<const std::string> keys)
      : benchmarks_(benchmarks), keys_(keys), points_(benchmarks.size()) {}

  absl::StatusOr<std::vector<std::optional<SweepPoint>>> Run() {
    const std::vector<Family> families = UnassignedFamilies(Numbers::kWholeParts);
    RETURN_IF_ERROR(keys_.empty() ? AssignByVariation(families) : AssignByKeys(families));
    const auto is_assigned = [](const auto& point) { return point.has_value(); };
    if (std::ranges::none_of(points_, is_assigned)) return NoParameter(families);
    return std::move(points_);
  }

 private:
  std::vector<Family> UnassignedFamilies(Numbers numbers) const {
    std::vector<Family> families;
    std::map<std::pair<std::string_view, std::string>, size_t> indexes;
    for (size_t i = 0; i < benchmarks_.size(); ++i) {
      if (points_[i]) continue;
      const BenchmarkCase& benchmark = benchmarks_[i];
      std::vector<ParameterCandidate> candidates = CandidatesOf(benchmark.name, numbers);
      candidates.push_back(SuffixCandidate(benchmark.name));
      std::string shape = Masked(benchmark.name, candidates, ' ');  // No name has a blank.
      for (size_t key = 0; key < keys_.size(); ++key) {
        if (!IsMagnitude(benchmark.settings[key])) continue;
        candidates.push_back({Kind::kSetting, keys_[key], 0, benchmark.settings[key]});
        Append(shape, ' ', keys_[key]);
      }
      // With the count in the key, all members have equally many candidates whatever their names
      // hold.
      Append(shape, ' ', std::to_string(candidates.size()));
      const auto [entry, is_new] = indexes.try_emplace({benchmark.pkg, shape}, families.size());
      Family& family = is_new ? families.emplace_back() : families[entry->second];
      family.members.push_back(i);
      family.candidates.push_back(std::move(candidates));
    }
    return families;
  }

  absl::Status AssignByVariation(std::span<const Family> families) {
    std::map<std::pair<std::string_view, std::string_view>, std::vector<std::string>> by_benchmark;
    const auto keys_of = [&](const Family& family) -> std::vector<std::string>& {
      const BenchmarkCase& first = benchmarks_[family.members[0]];
      return by_benchmark[{first.pkg, SplitName(first.name).base}];
    };
    for (const Family& family : families) {
      ASSIGN_OR_RETURN(const std::optional<size_t> candidate, OnlyVaryingPart(family));
      if (!candidate) continue;
      RETURN_IF_ERROR(Assign(family, *candidate));
      keys_of(family).push_back(family.shape()[*candidate].Name());
    }
    for (const Family& family : UnassignedFamilies(Numbers::kAll)) {
      if (!family.HasEcho()) continue;
      ASSIGN_OR_RETURN(const std::optional<size_t> candidate, OnlyVaryingPart(family));
      if (candidate) RETURN_IF_ERROR(Assign(family, *candidate));
    }
    // A variant that was measured at one size is a series too, with too few points.
    for (const Family& family : families) {
      if (points_[family.members[0]]) continue;
      if (const std::optional<size_t> candidate = NamedCandidate(family, keys_of(family))) {
        RETURN_IF_ERROR(Assign(family, *candidate));
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<size_t>> OnlyVaryingPart(const Family& family) const {
    std::optional<size_t> first;
    std::vector<ParameterCandidate> varying;
    bool are_equal = true;
    for (size_t candidate = 0; candidate < family.shape().size(); ++candidate) {
      if (family.shape()[candidate].kind != Kind::kPart || !family.Varies(candidate)) continue;
      if (!first) first = candidate;
      are_equal = are_equal && family.ValuesOf(candidate) == family.ValuesOf(*first);
      varying.push_back(family.shape()[candidate]);
    }
    if (are_equal) return first;
    std::vector<std::string> flags;
    for (const ParameterCandidate& candidate : varying) {
      const bool is_unique =
          std::ranges::count(varying, candidate.key, &ParameterCandidate::key) == 1;
      flags.push_back("--param " +
                      (is_unique ? candidate.Name() : std::to_string(candidate.position)));
    }
    return Error("%s: several parts of the name vary; choose one with %s",
                 Masked(benchmarks_[family.members[0]].name, varying, '*'),
                 ListAlternatives(std::vector<std::string_view>(flags.begin(), flags.end())));
  }

  absl::Status AssignByKeys(std::span<const Family> families) {
    RETURN_IF_ERROR(AssignNamed(families, /*must_vary=*/true));
    RETURN_IF_ERROR(AssignNamed(UnassignedFamilies(Numbers::kAll), /*must_vary=*/true));
    return AssignNamed(UnassignedFamilies(Numbers::kWholeParts), /*must_vary=*/false);
  }

  absl::Status AssignNamed(std::span<const Family> families, bool must_vary) {
    for (const Family& family : families) {
      const std::optional<size_t> candidate = NamedCandidate(family, keys_);
      if (candidate && (!must_vary || family.Varies(*candidate)))
        RETURN_IF_ERROR(Assign(family, *candidate));
    }
    return absl::OkStatus();
  }

  // The candidate of the first key that varies, or else of the first that is there. An embedded
  // number counts only if nothing else has the key.
  static std::optional<size_t> NamedCandidate(const Family& family,
                                              std::span<const std::string> keys) {
    std::optional<size_t> steady;
    for (const std::string& key : keys) {
      const bool skips_embedded =
          std::ranges::any_of(family.shape(), [&](const ParameterCandidate& candidate) {
            return candidate.kind != Kind::kEmbedded && candidate.AnswersTo(key);
          });
      for (size_t i = 0; i < family.shape().size(); ++i) {
        const ParameterCandidate& candidate = family.shape()[i];
        if (!candidate.AnswersTo(key) || (skips_embedded && candidate.kind == Kind::kEmbedded))
          continue;
        if (family.Varies(i)) return i;
        if (!steady) steady = i;
      }
    }
    return steady;
  }

  absl::Status Assign(const Family& family, size_t chosen) {
    const std::vector<size_t> masked = family.MaskedWith(chosen);
    const auto series_of = [&](size_t member) {
      return family.SeriesName(member, benchmarks_[family.members[member]].name, masked);
    };
    const ParameterCandidate& candidate = family.shape()[chosen];
    const std::vector<std::string_view> values = family.ValuesOf(chosen);
    const std::optional<Magnitudes> magnitudes = TypeMagnitudes(values);
    if (!magnitudes) {
      return Error(
          "%s: the values of %s mix durations with other numbers, as %s and %s do; "
          "keep one kind with --filter",
          series_of(0), candidate.Name(), *std::ranges::find_if_not(values, IsSize),
          *std::ranges::find_if_not(values, IsDuration));
    }
    const Parameter parameter = {candidate.Name(), magnitudes->are_durations,
                                 candidate.kind == Kind::kSetting};
    for (size_t member = 0; member < family.members.size(); ++member) {
      points_[family.members[member]] = {series_of(member), parameter, magnitudes->values[member],
                                         family.members[0]};
    }
    return absl::OkStatus();
  }

  static bool IsSize(std::string_view text) { return ParseSize(text).has_value(); }
  static bool IsDuration(std::string_view text) { return ParseNanoseconds(text).has_value(); }

  absl::Status NoParameter(std::vector<Family> families) const {
    for (Family& family : UnassignedFamilies(Numbers::kAll)) families.push_back(std::move(family));
    const std::string problem =
        keys_.empty() ? "no benchmark has a part of its name that is a number and varies"
                      : Concat("--param: no benchmark has a number for ", Join(keys_, " or "));
    for (const Family& family : families) {
      for (size_t i = 0; i < family.shape().size(); ++i) {
        if (!family.Varies(i)) continue;
        return Error("%s%s", problem, Offer(family, i, benchmarks_[family.members[0]].name));
      }
    }
    for (const Family& family : families) {
      for (const ParameterCandidate& candidate : family.shape()) {
        if (!keys_.empty() || candidate.kind != Kind::kPart) continue;
        return Error(
            "%s; %s has only one size, so measure more, or give a configuration key to --param",
            problem, benchmarks_[family.members[0]].name);
      }
    }
    return Error("%s; name results as in Sort/n=64, or give a configuration key to --param",
                 problem);
  }

  std::span<const BenchmarkCase> benchmarks_;
  std::span<const std::string> keys_;
  std::vector<std::optional<SweepPoint>> points_;
};

}  // namespace

absl::StatusOr<std::vector<std::optional<SweepPoint>>> FindParameters(
    std::span<const BenchmarkCase> benchmarks, std::span<const std::string> keys) {
  return ParameterFinder(benchmarks, keys).Run();
}

std::string SkippedSweepHint(std::span<const std::string_view> names, size_t least_sizes) {
  std::map<std::string, Family> families;
  for (size_t i = 0; i < names.size(); ++i) {
    std::vector<ParameterCandidate> candidates = CandidatesOf(names[i], Numbers::kAll);
    Family& family =
        families[Concat(Masked(names[i], candidates, ' '), ' ', std::to_string(candidates.size()))];
    family.members.push_back(i);
    family.candidates.push_back(std::move(candidates));
  }
  for (const auto& [shape, family] : families) {
    for (size_t candidate = 0; candidate < family.shape().size(); ++candidate) {
      const std::vector<std::string_view> values = family.ValuesOf(candidate);
      if (std::set(values.begin(), values.end()).size() < least_sizes) continue;
      return Offer(family, candidate, names[family.members[0]]);
    }
  }
  return "";
}

}  // namespace benchsieve::fit
