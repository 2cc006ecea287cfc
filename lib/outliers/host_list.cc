#include "outliers/host_list.h"

#include <algorithm>
#include <map>
#include <set>

#include "re2/re2.h"
#include "text/strings.h"

namespace benchsieve::outliers {
namespace {

// Slurm pads each number of a range to the width of its first.
std::string RangesOf(const std::set<std::pair<size_t, int64_t>>& widths_and_numbers) {
  std::vector<std::string> ranges;
  for (auto first = widths_and_numbers.begin(); first != widths_and_numbers.end();) {
    auto last = first;
    auto next = std::next(first);
    while (next != widths_and_numbers.end() && *next == std::pair(last->first, last->second + 1))
      last = next++;
    const auto width = static_cast<int>(first->first);
    ranges.push_back(first == last
                         ? absl::StrFormat("%0*d", width, first->second)
                         : absl::StrFormat("%0*d-%0*d", width, first->second, width, last->second));
    first = next;
  }
  const std::string list = Join(ranges, ",");
  return widths_and_numbers.size() == 1 ? list : Concat('[', list, ']');
}

}  // namespace

std::string HostList(std::span<const std::string_view> hosts) {
  static const RE2 host_name(R"([[:alnum:]][\w.-]*)");
  // Older releases of Slurm take a range only at the end of a name.
  static const RE2 numbered(R"((.*\D)(\d{1,9}))");
  std::map<std::string, std::set<std::pair<size_t, int64_t>>> by_prefix;
  std::set<std::string> plain;
  for (const std::string_view view : hosts) {
    const std::string host(view);
    if (!RE2::FullMatch(host, host_name)) return "";
    if (std::string prefix, digits; RE2::FullMatch(host, numbered, &prefix, &digits)) {
      by_prefix[prefix].emplace(digits.size(), std::stoll(digits));
    } else {
      plain.insert(host);
    }
  }
  for (const auto& [prefix, numbers] : by_prefix) plain.insert(prefix + RangesOf(numbers));
  return Join(plain, ",");
}

std::vector<std::string_view> HostsOfPaths(std::span<const std::string_view> paths) {
  if (paths.empty()) return {};
  size_t start = paths[0].size();
  for (const std::string_view path : paths) {
    const size_t common = std::ranges::mismatch(path, paths[0]).in1 - path.begin();
    start = std::min(start, path.substr(0, common).rfind('/') + 1);
  }
  std::vector<std::string_view> hosts;
  for (std::string_view path : paths) {
    path.remove_prefix(start);
    const size_t slash = path.find('/');
    hosts.push_back(path.substr(0, slash != kNowhere ? slash : path.find('.')));
  }
  return hosts;
}

std::string HostListOf(const Report& report, bool (*is_listed)(const Node&)) {
  std::vector<std::string_view> all = NamesOf(report.nodes);
  if (report.options->by.kind == Key::Kind::kFile) all = HostsOfPaths(all);
  // Slurm names a log for its job, and not for its node.
  static const RE2 job_log(R"(slurm-\d+(?:_\d+)?)");
  if (!all.empty() && RE2::FullMatch(std::string(all[0]), job_log)) return "";
  // Names that repeat are those of something else, such as the benchmark.
  if (std::set(all.begin(), all.end()).size() < all.size()) return "";
  std::vector<std::string_view> hosts;
  for (size_t i = 0; i < all.size(); ++i) {
    if (is_listed(report.nodes[i])) hosts.push_back(all[i]);
  }
  return HostList(hosts);
}

}  // namespace benchsieve::outliers
