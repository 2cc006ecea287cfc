#include "run/pairs/priorities.h"

#include <algorithm>
#include <set>
#include <utility>

namespace benchsieve::run {
namespace {

// With fewer layouts an interval is too wide to say where the doubt is.
constexpr size_t kLeastLayouts = 4;

template <typename Predicate>
std::vector<size_t> IndexesWhere(std::span<const BenchmarkStanding> standings, Predicate holds) {
  std::vector<size_t> indexes;
  for (size_t i = 0; i < standings.size(); ++i) {
    if (!standings[i].is_done && holds(standings[i])) indexes.push_back(i);
  }
  return indexes;
}

}  // namespace

std::vector<size_t> Priorities::Choose(std::span<const BenchmarkStanding> standings,
                                       bool has_failed, Seconds now) {
  // A sweep over all open benchmarks earns the leading ones twice its time, so that none starves.
  const Seconds spent = now - std::exchange(last_choice_, now);
  credit_ = was_wide_ ? 2 * spent : credit_ - spent;
  was_wide_ = true;

  const size_t least = fixed_layouts_.value_or(kLeastLayouts);
  std::vector<size_t> chosen =
      IndexesWhere(standings, [&](const BenchmarkStanding& one) { return one.layouts < least; });
  if (!chosen.empty() || fixed_layouts_) return chosen;

  // After a failure, only what may be another regression is worth more time. A benchmark that
  // allocates more may well be slower too, though its first few layouts do not show it.
  chosen = IndexesWhere(standings, [&](const BenchmarkStanding& one) {
    return one.is_open && (!has_failed || one.estimate > 0 || one.has_regressed);
  });
  if (credit_ <= Seconds(0)) return chosen;

  was_wide_ = false;
  const size_t leaders = std::min(chosen.size(), 1 + chosen.size() / 16);
  std::set<size_t> leading;
  for (const auto measure : {&BenchmarkStanding::estimate, &BenchmarkStanding::worst_case}) {
    std::ranges::stable_sort(chosen, std::greater(),
                             [&](size_t i) { return standings[i].*measure; });
    leading.insert(chosen.begin(), chosen.begin() + static_cast<ptrdiff_t>(leaders));
  }
  return {leading.begin(), leading.end()};
}

}  // namespace benchsieve::run
