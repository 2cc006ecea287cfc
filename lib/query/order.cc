#include "query/order.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "record/typed_value.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// A float, or else the first run of digits and points, times an SI or binary prefix after it.
std::optional<double> NumberIn(std::string_view text) {
  if (const ParsedNumber<double> whole = ParseFloat(text); whole.ok()) return whole.value;
  constexpr std::string_view kDigits = ".0123456789";
  const size_t begin = std::min(text.find_first_of(kDigits), text.size());
  const size_t end = std::min(text.find_first_not_of(kDigits, begin), text.size());
  const ParsedNumber<double> run = ParseFloat(text.substr(begin, end - begin));
  if (!run.ok()) return std::nullopt;
  const double number = text.substr(0, begin) == "-" ? -run.value : run.value;

  const std::string_view suffix = text.substr(end);
  if (suffix.empty()) return number;
  const size_t prefix = std::string_view("KMGTPEZY").find(suffix[0] == 'k' ? 'K' : suffix[0]);
  if (prefix == std::string_view::npos) return number;
  return number * std::pow(suffix.substr(1).starts_with('i') ? 1024 : 1000, prefix + 1);
}

// Values that rank equal sort bytewise.
void SortByTyped(std::span<std::string_view> values, std::span<const TypedValue> typed) {
  std::vector<std::pair<TypedValue, std::string_view>> ranked;
  for (size_t i = 0; i < values.size(); ++i) ranked.emplace_back(typed[i], values[i]);
  std::ranges::sort(ranked, [](const auto& a, const auto& b) {
    if (TypedLess(a.first, b.first)) return true;
    return !TypedLess(b.first, a.first) && a.second < b.second;
  });
  std::ranges::transform(ranked, values.begin(), [](const auto& pair) { return pair.second; });
}

void KeepFirstAppearance(std::vector<std::string_view>& /*values*/) {}

void SortBytewise(std::vector<std::string_view>& values) { std::ranges::sort(values); }

void SortByNumber(std::vector<std::string_view>& values) {
  std::vector<TypedValue> typed;
  for (const std::string_view value : values) {
    const std::optional<double> number = NumberIn(value);
    typed.push_back(number ? TypedValue(*number) : TypedValue(value));
  }
  SortByTyped(values, typed);
}

// An absent key comes first, and does not turn the others into text.
void SortByValue(std::vector<std::string_view>& values) {
  const auto rest =
      std::partition(values.begin(), values.end(), std::mem_fn(&std::string_view::empty));
  const std::span<std::string_view> present(rest, values.end());
  SortByTyped(present, TypeValues(present));
}

constexpr Order kOrders[] = {{"first", KeepFirstAppearance},
                             {"alpha", SortBytewise},
                             {"num", SortByNumber},
                             {"value", SortByValue}};

// Removes a run of digits, and returns it without its leading zeros.
std::string_view TakeNumber(std::string_view& text) {
  while (text.starts_with('0')) text.remove_prefix(1);
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

std::span<const Order> AllOrders() { return kOrders; }

bool NaturalLess(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (IsDigit(a[0]) && IsDigit(b[0])) {
      const std::string_view x = TakeNumber(a);
      const std::string_view y = TakeNumber(b);
      if (x != y) return std::pair(x.size(), x) < std::pair(y.size(), y);
    } else if (a[0] == b[0]) {
      a.remove_prefix(1);
      b.remove_prefix(1);
    } else {
      break;
    }
  }
  return a < b;
}

}  // namespace benchsieve
