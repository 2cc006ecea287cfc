#include "trend/label_order.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "absl/time/time.h"
#include "query/order.h"
#include "record/typed_value.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

// ISO 8601 and its relatives, and what `git log`, `date` and `date -R` print.
std::optional<absl::Time> ParseDate(std::string_view text) {
  constexpr const char* kFormats[] = {
      "%Y-%m-%d",
      "%Y/%m/%d",
      "%Y-%m-%d%ET%H:%M:%E*S%Ez",
      "%Y-%m-%d%ET%H:%M:%E*S",
      "%Y-%m-%d%ET%H:%M%Ez",
      "%Y-%m-%d%ET%H:%M",
      "%Y-%m-%d %H:%M:%E*S %Ez",
      "%Y-%m-%d %H:%M:%E*S UTC",
      "%Y-%m-%d %H:%M:%E*S",
      "%Y-%m-%d %H:%M",
      "%Y/%m/%d %H:%M:%E*S",
      "%a %b %d %H:%M:%S %Y %Ez",
      "%a %b %d %H:%M:%S UTC %Y",
      "%a, %d %b %Y %H:%M:%S %Ez",
      "%a, %d %b %Y %H:%M:%S GMT",
  };
  const std::string whole(text);
  for (const char* format : kFormats) {
    absl::Time time;
    // A year below 1000 is a day or a month, in an order that cannot be known.
    if (absl::ParseTime(format, whole, &time, nullptr) &&
        absl::ToCivilYear(time, absl::UTCTimeZone()).year() >= 1000) {
      return time;
    }
  }
  return std::nullopt;
}

// `28.12.2025`, which has the form of a version too.
std::optional<absl::Time> ParseDottedDate(std::string_view text) {
  absl::Time time;
  if (!absl::ParseTime("%d.%m.%Y", std::string(text), &time, nullptr)) return std::nullopt;
  const int64_t year = absl::ToCivilYear(time, absl::UTCTimeZone()).year();
  return year >= 1990 && year < 2100 ? std::optional(time) : std::nullopt;
}

// The numbers of `v1.2.3`, `go1.22` or `1.10`.
std::optional<std::string_view> ParseVersion(std::string_view text) {
  const bool has_prefix = ConsumePrefix(text, "v") || ConsumePrefix(text, "go");
  const std::vector<std::string_view> numbers = Split(text, '.');
  if (!std::ranges::all_of(numbers, IsDigits) || (!has_prefix && numbers.size() < 2)) {
    return std::nullopt;
  }
  return text;
}

// Beside 1.9, a 1.10 is a version: as a number it would have been written 1.1.
bool HasTenthVersion(std::span<const std::string_view> labels) {
  const auto decimals = [](std::string_view label) { return label.size() - label.find('.') - 1; };
  return std::ranges::any_of(labels, [&](auto label) { return decimals(label) == 1; }) &&
         std::ranges::any_of(
             labels, [&](auto label) { return decimals(label) > 1 && label.ends_with('0'); });
}

template <typename Value>
std::optional<std::vector<Value>> ParseAll(std::span<const std::string_view> labels,
                                           std::optional<Value> (*parse)(std::string_view)) {
  return ParseWithFirstFit<Value>(labels, std::span(&parse, 1));
}

template <typename Value, typename Less>
LabelOrder SortedBy(std::string_view name, const std::vector<Value>& values, Less less) {
  LabelOrder order = {name, std::vector<uint32_t>(values.size())};
  std::iota(order.indexes.begin(), order.indexes.end(), 0U);
  std::ranges::stable_sort(order.indexes,
                           [&](uint32_t a, uint32_t b) { return less(values[a], values[b]); });
  return order;
}

}  // namespace

std::optional<LabelOrder> InferLabelOrder(std::span<const std::string_view> labels) {
  if (const auto dates = ParseAll(labels, ParseDottedDate)) {
    return SortedBy("date", *dates, std::less());
  }
  const auto typed = ParseWithFirstFit<TypedValue>(labels, DefaultTypedParsers());
  const auto versions = ParseAll(labels, ParseVersion);
  if (versions && (!typed || HasTenthVersion(labels))) {
    return SortedBy("version", *versions, NaturalLess);
  }
  if (typed) return SortedBy("value", *typed, TypedLess);
  if (const auto dates = ParseAll(labels, ParseDate)) return SortedBy("date", *dates, std::less());
  return std::nullopt;
}

bool AreMissortedNumbers(std::span<const std::string_view> labels) {
  const auto without_digits = [](std::string_view label) {
    std::string rest(label);
    std::erase_if(rest, IsDigit);
    return rest;
  };
  const auto is_like_first = [&](std::string_view label) {
    return without_digits(label) == without_digits(labels[0]);
  };
  // Each shell and locale has its own idea of punctuation, so any disorder counts.
  return !std::ranges::is_sorted(labels, NaturalLess) && std::ranges::all_of(labels, is_like_first);
}

bool AreSortedHashes(std::span<const std::string_view> labels) {
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  constexpr size_t kLeastLabels = 4;  // Fewer are often in order by chance.
  constexpr size_t kLeastDigits = 7;
  if (labels.size() < kLeastLabels || !std::ranges::is_sorted(labels)) return false;
  const std::string_view first = labels.front();
  const std::string_view shared =
      first.substr(0, std::ranges::mismatch(first, labels.back()).in1 - first.begin());
  const size_t start = shared.find_last_not_of(kHexDigits) + 1;
  size_t with_letters = 0;
  for (std::string_view label : labels) {
    label.remove_prefix(start);
    const std::string_view hash = label.substr(0, label.find_first_not_of(kHexDigits));
    if (hash.size() < kLeastDigits) return false;
    with_letters += !IsDigits(hash);
  }
  // Dates and build numbers have none.
  return 2 * with_letters > labels.size();
}

}  // namespace benchsieve::trend
