#include "expr/functions.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <random>

#include "absl/strings/ascii.h"
#include "expr/operators.h"
#include "expr/pattern.h"
#include "expr/quantity.h"
#include "text/escape/shell.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::expr {
namespace {

using Outcome = absl::StatusOr<Value>;

constexpr int64_t kMaxRangeItems = 1'000'000;

absl::Status Expected(std::string_view kind, const Value& value) {
  const std::string message = Concat("expected ", kind, ", but got ", Describe(value));
  return value.is_null() ? MissingValueError(message) : Error("%s", message);
}

absl::StatusOr<List> NumbersOf(const Value& value) {
  if (!value.list()) return Expected("a list", value);
  List numbers;
  for (const Value& item : *value.list()) {
    ASSIGN_OR_RETURN(numbers.emplace_back(), ToNumber(item));
  }
  return numbers;
}

absl::StatusOr<double> FloatOf(const Value& value) {
  ASSIGN_OR_RETURN(const Value number, ToNumber(value));
  return number.number();
}

// An integer, if the whole number fits one.
Value Whole(double number) {
  return std::abs(number) < 0x1p63 ? Value(static_cast<int64_t>(number)) : Value(number);
}

absl::StatusOr<int64_t> IntegerOf(const Value& value) {
  ASSIGN_OR_RETURN(Value number, ToNumber(value));
  if (number.real() && *number.real() == std::floor(*number.real())) number = Whole(*number.real());
  if (!number.integer()) return Expected("an integer", value);
  return *number.integer();
}

// Numbers count, since the names that hold digits have been converted.
absl::StatusOr<std::string> TextOf(const Value& value) {
  if (value.is_null() || value.list() || value.map()) return Expected("text", value);
  return ToText(value);
}

Outcome Sum(Arguments arguments) {
  ASSIGN_OR_RETURN(const List numbers, NumbersOf(arguments[0]));
  Value sum = int64_t{0};
  for (const Value& number : numbers) {
    ASSIGN_OR_RETURN(sum, Apply(Operator::kAdd, sum, number));
  }
  return sum;
}

Outcome Average(Arguments arguments) {
  ASSIGN_OR_RETURN(const Value sum, Sum(arguments));
  if (arguments[0].list()->empty()) return MissingValueError("the list is empty");
  return Value(sum.number() / static_cast<double>(arguments[0].list()->size()));
}

template <bool kLeast>
Outcome Extreme(Arguments arguments) {
  ASSIGN_OR_RETURN(const List numbers, NumbersOf(arguments[0]));
  if (numbers.empty()) return MissingValueError("the list is empty");
  return kLeast ? std::ranges::min(numbers, NumberLess) : std::ranges::max(numbers, NumberLess);
}

template <bool kAll>
Outcome Quantify(Arguments arguments) {
  ASSIGN_OR_RETURN(const List numbers, NumbersOf(arguments[0]));
  return Value(kAll ? std::ranges::all_of(numbers, IsTrue) : std::ranges::any_of(numbers, IsTrue));
}

Outcome Length(Arguments arguments) {
  const Value& value = arguments[0];
  if (value.list()) return Value(static_cast<int64_t>(value.list()->size()));
  if (value.map()) return Value(static_cast<int64_t>(value.map()->size()));
  if (value.text()) return Value(static_cast<int64_t>(CountCodePoints(*value.text())));
  return Expected("a list, a map or text", value);
}

Outcome Keys(Arguments arguments) {
  if (!arguments[0].map()) return Expected("a map", arguments[0]);
  List keys;
  for (const Map::Entry* entry : arguments[0].map()->Sorted()) keys.emplace_back(entry->first);
  return Value(std::move(keys));
}

Outcome Range(Arguments arguments) {
  ASSIGN_OR_RETURN(const int64_t first, IntegerOf(arguments[0]));
  ASSIGN_OR_RETURN(const int64_t end, IntegerOf(arguments[1]));
  if (end > first && static_cast<uint64_t>(end) - static_cast<uint64_t>(first) > kMaxRangeItems) {
    return Error("more items than the limit of %d", kMaxRangeItems);
  }
  List integers;
  for (int64_t i = first; i < end; ++i) integers.emplace_back(i);
  return Value(std::move(integers));
}

Outcome RoundWith(double (*rounding)(double), const Value& value) {
  ASSIGN_OR_RETURN(const Value number, ToNumber(value));
  return number.integer() ? number : Whole(rounding(number.number()));
}

Outcome RoundDigits(Arguments arguments) {
  ASSIGN_OR_RETURN(const double number, FloatOf(arguments[0]));
  ASSIGN_OR_RETURN(const int64_t wanted, IntegerOf(arguments[1]));
  const int decimals = static_cast<int>(std::clamp<int64_t>(wanted, -308, 330));
  // Printing rounds the exact value, where scaling by a power of ten would round twice.
  if (decimals >= 0) return Finite(ParseFloat(absl::StrFormat("%.*f", decimals, number)).value);
  const double step = std::pow(10.0, -decimals);
  return Finite(std::nearbyint(number / step) * step);
}

Outcome SquareRoot(Arguments arguments) {
  ASSIGN_OR_RETURN(const double number, FloatOf(arguments[0]));
  return Finite(std::sqrt(number));
}

Outcome Logarithm(Arguments arguments) {
  ASSIGN_OR_RETURN(const double number, FloatOf(arguments[0]));
  ASSIGN_OR_RETURN(const double base, FloatOf(arguments[1]));
  if (base <= 0) return Error("the base must be above zero");
  // These are exact at powers of 10 and of 2.
  return Finite(base == 10 ? std::log10(number) : std::log2(number) / std::log2(base));
}

Outcome IntegerInBase(Arguments arguments) {
  ASSIGN_OR_RETURN(const std::string text, TextOf(arguments[0]));
  ASSIGN_OR_RETURN(const int64_t base, IntegerOf(arguments[1]));
  if (base < 2 || base > 36) return Error("the base must be from 2 to 36");
  std::string_view digits = TrimSpace(text);
  const std::string_view sign = ConsumePrefix(digits, "-") ? "-" : "";
  if (sign.empty()) ConsumePrefix(digits, "+");
  const std::string_view prefix = base == 16 ? "0x" : base == 8 ? "0o" : base == 2 ? "0b" : "";
  if (EqualsIgnoringCase(digits.substr(0, 2), prefix)) digits.remove_prefix(prefix.size());

  const std::string spelling = Concat(sign, digits);
  const char* const end = spelling.data() + spelling.size();
  int64_t integer = 0;
  const auto read = std::from_chars(spelling.data(), end, integer, static_cast<int>(base));
  if (read.ec == std::errc() && read.ptr == end && !digits.starts_with('-')) return Value(integer);
  return Error("%s is no 64-bit integer in base %d", Describe(text), base);
}

Outcome Random(Arguments) {
  thread_local std::mt19937_64 generator{std::random_device()()};
  return Value(static_cast<double>(generator() >> 11) * 0x1p-53);
}

Outcome Search(Arguments arguments) {
  ASSIGN_OR_RETURN(const std::string source, TextOf(arguments[0]));
  ASSIGN_OR_RETURN(const std::string text, TextOf(arguments[1]));
  // The same expression is often evaluated for each of many rows.
  thread_local std::optional<Pattern> last;
  if (!last || last->text() != source) {
    ASSIGN_OR_RETURN(last, Pattern::Compile(source));
  }
  const Pattern& pattern = last.value();
  const Value groups = pattern.Capture(text);
  const Value& first = groups.list() ? groups.list()->front() : groups;
  return first.is_null() ? Value(std::string(pattern.Find(text).value_or(""))) : first;
}

Outcome Replace(Arguments arguments) {
  ASSIGN_OR_RETURN(const std::string text, TextOf(arguments[0]));
  ASSIGN_OR_RETURN(const std::string old, TextOf(arguments[1]));
  ASSIGN_OR_RETURN(const std::string replacement, TextOf(arguments[2]));
  if (old.empty()) return Error("the text to replace is empty");
  std::string out;
  size_t start = 0;
  for (size_t at = 0; (at = text.find(old, start)) != text.npos; start = at + old.size()) {
    out.append(text, start, at - start).append(replacement);
    if (out.size() > kMaxValueBytes) return Error("the outcome is too large");
  }
  return Value(std::move(out.append(text, start)));
}

Outcome Lower(Arguments arguments) {
  ASSIGN_OR_RETURN(std::string text, TextOf(arguments[0]));
  std::ranges::transform(text, text.begin(), absl::ascii_tolower);
  return Value(std::move(text));
}

template <bool kHigh>
Outcome PassFilter(Arguments arguments) {
  if (!arguments[0].map()) return Expected("a map", arguments[0]);
  ASSIGN_OR_RETURN(const Value limit, ToNumber(arguments[1]));
  Map kept;
  for (const auto& [key, entry] : *arguments[0].map()) {
    const Value* tested = &entry;
    if (arguments.size() > 2 && !entry.is_null()) {
      if (!entry.map()) return Expected("a map of maps", arguments[0]);
      tested = entry.map()->Find(ToText(arguments[2]));
    }
    if (tested == nullptr || tested->is_null()) continue;
    ASSIGN_OR_RETURN(const Value number, ToNumber(*tested));
    if (kHigh ? NumberLess(limit, number) : NumberLess(number, limit)) kept.Set(key, entry);
  }
  return Value(std::move(kept));
}

Outcome Outliers(Arguments arguments) {
  ASSIGN_OR_RETURN(const List numbers, NumbersOf(arguments[0]));
  ASSIGN_OR_RETURN(const Value mean, Average(arguments));
  ASSIGN_OR_RETURN(const double limit, FloatOf(arguments[2]));
  const List* const names = arguments[1].list();
  if (names == nullptr || names->size() != numbers.size()) {
    return Expected(absl::StrFormat("a list of %d names", numbers.size()), arguments[1]);
  }
  Map outliers;
  // The mean of equal numbers can be off by a rounding error, which is no distance.
  const auto [least, most] = std::ranges::minmax(numbers, NumberLess);
  if (!NumberLess(least, most)) return Value(outliers);

  double norm = 0;
  for (const Value& number : numbers) norm = std::hypot(norm, number.number() - mean.number());
  const double deviation = norm / std::sqrt(static_cast<double>(numbers.size()));
  for (size_t i = 0; i < numbers.size(); ++i) {
    const double distance = std::abs(numbers[i].number() - mean.number()) / deviation;
    if (distance > limit && std::isfinite(distance)) outliers.Set(ToText((*names)[i]), distance);
  }
  return Value(std::move(outliers));
}

Outcome Quantity(Arguments arguments) {
  const Value& value = arguments[0];
  if (value.is_null() || value.is_number()) return value;
  const std::optional<double> number = value.text() ? ParseQuantity(*value.text()) : std::nullopt;
  if (number) return Finite(*number);
  return Expected("a quantity such as 3.84ms, 1:02.5, 21.6MiB/s or 1,234", value);
}

constexpr bool kItemByItem = true;

constexpr Function kFunctions[] = {
    {"sum", 1, 1, Sum},
    {"min", 1, 1, Extreme<true>},
    {"max", 1, 1, Extreme<false>},
    {"avg", 1, 1, Average},
    {"all", 1, 1, Quantify<true>},
    {"any", 1, 1, Quantify<false>},
    {"len", 1, 1, Length},
    {"keys", 1, 1, Keys},
    {"range", 2, 2, Range},
    {"round", 1, 1, [](Arguments x) { return RoundWith(::nearbyint, x[0]); }, kItemByItem},
    {"floor", 1, 1, [](Arguments x) { return RoundWith(::floor, x[0]); }, kItemByItem},
    {"ceil", 1, 1, [](Arguments x) { return RoundWith(::ceil, x[0]); }, kItemByItem},
    {"round_dig", 2, 2, RoundDigits, kItemByItem},
    {"sqrt", 1, 1, SquareRoot, kItemByItem},
    {"log", 2, 2, Logarithm, kItemByItem},
    {"int", 2, 2, IntegerInBase, kItemByItem},
    {"random", 0, 0, Random},
    {"re_search", 2, 2, Search},
    {"replace", 3, 3, Replace, kItemByItem},
    {"lower", 1, 1, Lower, kItemByItem},
    {"high_pass_filter", 2, 3, PassFilter<true>},
    {"low_pass_filter", 2, 3, PassFilter<false>},
    {"outliers", 3, 3, Outliers},
    {"quantity", 1, 1, Quantity, kItemByItem},
};

// Takes one list, as the built-in function does, or several values.
template <bool kLeast>
Outcome ExtremeOfSeveral(Arguments arguments) {
  const Value list =
      arguments.size() == 1 ? arguments[0] : List(arguments.begin(), arguments.end());
  return Extreme<kLeast>({&list, 1});
}

// Whole for a power of two, so that it can be a size.
Outcome Log2(Arguments arguments) {
  ASSIGN_OR_RETURN(const double number, FloatOf(arguments[0]));
  const double log = std::log2(number);
  if (std::isfinite(log) && log == std::floor(log)) return Value(static_cast<int64_t>(log));
  return Finite(log);
}

constexpr Function kExperimentFunctions[] = {
    {"min", 1, 100, ExtremeOfSeveral<true>},
    {"max", 1, 100, ExtremeOfSeveral<false>},
    {"log2", 1, 1, Log2, kItemByItem},
    {"if", 3, 3, [](Arguments x) -> Outcome { return x[IsTrue(x[0]) ? 1 : 2]; }},
    {"quote", 1, 1, [](Arguments x) -> Outcome { return Value(ShellWord(ToText(x[0]))); }},
};

}  // namespace

std::span<const Function> BuiltInFunctions() { return kFunctions; }
std::span<const Function> ExperimentFunctions() { return kExperimentFunctions; }

}  // namespace benchsieve::expr
