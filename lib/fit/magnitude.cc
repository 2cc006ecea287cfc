#include "fit/magnitude.h"

#include <array>
#include <cmath>
#include <string>

#include "absl/strings/ascii.h"
#include "record/multiples.h"
#include "record/typed_value.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

std::optional<double> IfFinite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> ParseFinite(std::string_view text) {
  const ParsedNumber<double> number = ParseFloat(text);
  return number.ok() ? IfFinite(number.value) : std::nullopt;
}

// Returns what `k`, `MiB` or `bytes` multiplies by, in any letter case and up to `PiB`.
std::optional<double> FactorOf(std::string_view suffix) {
  std::string name(suffix);
  absl::AsciiStrToLower(&name);
  for (const std::string_view bytes : {"b", "byte", "bytes"}) {
    if (!name.ends_with(bytes)) continue;
    name.resize(name.size() - bytes.size());
    break;
  }
  if (!name.empty()) name[0] = absl::ascii_toupper(static_cast<unsigned char>(name[0]));
  const Multiple* prefix = FindPrefix(name);
  const double factor = prefix != nullptr ? prefix->factor() : 0;
  return factor >= 1 && factor <= 0x1p50 ? std::optional(factor) : std::nullopt;
}

std::optional<double> NumberOf(const TypedValue& value) {
  if (const auto* integer = std::get_if<int64_t>(&value)) return static_cast<double>(*integer);
  if (const auto* number = std::get_if<double>(&value)) return IfFinite(*number);
  if (const auto* duration = std::get_if<std::chrono::nanoseconds>(&value)) {
    return static_cast<double>(duration->count());
  }
  return ParseSize(std::get<std::string_view>(value));
}

}  // namespace

std::optional<double> ParseSize(std::string_view text) {
  if (const std::optional<double> plain = ParseFinite(text)) return plain;
  if (const size_t caret = text.find('^'); caret != kNowhere) {
    const std::optional<double> base = ParseFinite(text.substr(0, caret));
    const std::optional<double> exponent = ParseFinite(text.substr(caret + 1));
    return base && exponent ? IfFinite(std::pow(*base, *exponent)) : std::nullopt;
  }
  const size_t digits_end = text.find_last_of("0123456789") + 1;
  std::string_view suffix = text.substr(digits_end);
  ConsumePrefix(suffix, "_");  // Go writes a blank in a name so.
  const std::optional<double> number = ParseFinite(text.substr(0, digits_end));
  if (!number || suffix.empty()) return std::nullopt;
  const std::optional<double> factor = FactorOf(suffix);
  return factor ? IfFinite(*number * *factor) : std::nullopt;
}

std::optional<double> ParseNanoseconds(std::string_view text) {
  const std::optional<std::chrono::nanoseconds> duration = ParseDuration(text);
  return duration ? NumberOf(*duration) : std::nullopt;
}

std::optional<Magnitudes> TypeMagnitudes(std::span<const std::string_view> texts) {
  Magnitudes magnitudes;
  for (const TypedValue& value : TypeValues(texts)) {
    const std::optional<double> number = NumberOf(value);
    if (!number) return std::nullopt;
    magnitudes.values.push_back(*number);
    magnitudes.are_durations = std::holds_alternative<std::chrono::nanoseconds>(value);
  }
  return magnitudes;
}

bool IsMagnitude(std::string_view text) {
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] == '_' && IsDigit(text[at + 1]) && !text.substr(at).starts_with("_000"))
      return false;
  }
  return TypeMagnitudes(std::array{text}).has_value();
}

}  // namespace benchsieve::fit
