#include "extract/options/action.h"

#include <algorithm>
#include <numeric>

#include "expr/operators.h"

namespace benchsieve::extract {
namespace {

using expr::Value;

Value Nothing(const Value&) { return {}; }

Value Mean(const ListSummary& summary) {
  return summary.sum.is_null() ? Value()
                               : summary.sum.number() / static_cast<double>(summary.numbers);
}

Value Median(const Value& value) {
  if (!value.list()) return {};
  expr::List numbers = *Convert(value).list();
  std::erase_if(numbers, [](const Value& item) { return !item.is_number(); });
  if (numbers.empty()) return {};
  std::ranges::stable_sort(numbers, expr::NumberLess);
  const size_t middle = numbers.size() / 2;
  if (numbers.size() % 2 == 1) return numbers[middle];
  return std::midpoint(numbers[middle - 1].number(), numbers[middle].number());
}

constexpr Action kActions[] = {
    {.name = "store",
     .help = "the value, with numbers, True and False converted",
     .of_value = expr::Convert,
     .converts = true},
    {"store_str", "the value as it is", [](const Value& value) { return value; }},
    {"store_true", "whether there is a match",
     [](const Value& value) { return Value(IsMatch(value)); },
     [](const ListSummary& summary) { return Value(summary.items > 0); }},
    {"store_false", "whether there is none",
     [](const Value& value) { return Value(!IsMatch(value)); },
     [](const ListSummary& summary) { return Value(summary.items == 0); }},
    {"count", "the length of a list; else 1 for a match, or 0",
     [](const Value& value) { return Value(int64_t{IsMatch(value)}); },
     [](const ListSummary& summary) { return Value(summary.items); }},
    {"store_sum", "the sum of the numbers in a list, as from match_select: all", Nothing,
     [](const ListSummary& summary) { return summary.sum; }},
    {"store_min", "the least of them", Nothing,
     [](const ListSummary& summary) { return summary.least; }},
    {"store_max", "the greatest of them", Nothing,
     [](const ListSummary& summary) { return summary.most; }},
    {"store_mean", "their mean", Nothing, Mean},
    {.name = "store_median", .help = "their median", .of_value = Median, .converts = true},
};

}  // namespace

bool IsEmpty(const Value& value) {
  return value.is_null() || (value.list() && value.list()->empty());
}

bool IsMatch(const Value& value) { return value.text() || (!IsEmpty(value) && IsTrue(value)); }

void ListSummary::Add(const Value& item) {
  ++items;
  const Value number = item.text() ? Convert(item) : item;
  if (!number.is_number()) return;
  if (++numbers == 1) {
    sum = least = most = number;
    return;
  }
  sum = Apply(expr::Operator::kAdd, sum, number).value_or(Value());
  if (NumberLess(number, least)) least = number;
  if (NumberLess(most, number)) most = number;
}

Value Action::Apply(const Value& value) const {
  if (!value.list() || of_summary == nullptr) return of_value(value);
  ListSummary summary;
  for (const Value& item : *value.list()) summary.Add(item);
  return of_summary(summary);
}

std::span<const Action> Actions() { return kActions; }

}  // namespace benchsieve::extract
