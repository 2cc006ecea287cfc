#include "extract/lines/lines.h"

#include <algorithm>

#include "record/name.h"
#include "text/number/format.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::extract {
namespace {

// Trimmed, with `_` for each run of white space and control characters.
std::string Squeezed(std::string_view text) {
  std::string squeezed;
  bool in_gap = false;
  for (text = expr::TrimSpace(text); !text.empty();) {
    const CodePoint next = FirstCodePoint(text);
    const bool is_gap =
        next.value < ' ' || (next.value >= 0x7F && next.value < 0xA0) || IsUnicodeSpace(next.value);
    if (!is_gap) squeezed += text.substr(0, next.size);
    if (is_gap && !in_gap) squeezed += '_';
    in_gap = is_gap;
    text.remove_prefix(next.size);
  }
  return squeezed;
}

}  // namespace

std::string OnOneLine(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' ' && c != '\t'; }, ' ');
  return std::string(expr::TrimSpace(line));
}

std::string UnitOfKey(std::string_view key) {
  std::string unit = Squeezed(key);
  for (size_t at = 0; (at = unit.find("_per_", at)) != unit.npos;) unit.replace(at, 5, "/");
  return unit;
}

absl::StatusOr<std::string> TextOfPart(const expr::Value& value,
                                       const std::optional<expr::Format>& format) {
  if (format) return format->Apply(value);
  return value.real() ? FormatPlain(*value.real()) : expr::Format().Apply(value);
}

std::string NamePart(std::string_view text) {
  std::string part(expr::TrimSpace(text));
  std::ranges::replace(part, '/', '_');
  return part;
}

std::string BenchmarkName(std::string_view text) {
  const std::string squeezed = Squeezed(text);
  if (squeezed.empty()) return "";
  const CodePoint first = FirstCodePoint(squeezed);
  std::string name;
  // So far apart are the cases of the Latin, Greek and Cyrillic alphabets, up to U+044F.
  const bool has_capital = first.value < 0x450 && (first.value < 0xFF || first.value > 0x3B0) &&
                           IsLowerCase(first.value) && IsUpperCase(first.value - 0x20);
  if (has_capital) AppendUtf8(name, first.value - 0x20);
  name += squeezed.substr(has_capital ? first.size : 0);
  return name.substr(name.starts_with(kNamePrefix) ? kNamePrefix.size() : 0);
}

void PendingLines::Add(std::span<const NameId> names, std::span<const Column> columns) {
  size_t count = 0;
  for (const Column& column : columns) count = std::max(count, column.items().size());
  for (size_t i = 0; i < count; ++i) {
    uint32_t size = 0;
    for (const Column& column : columns) {
      if (i >= column.items().size() || column.items()[i].is_null()) continue;
      measurements_.push_back({column.unit, column.items()[i].number()});
      ++size;
    }
    if (size > 0) lines_.push_back({names[names.size() == 1 ? 0 : i], size});
  }
}

void PendingLines::MoveTo(Recorder& recorder) {
  std::span<const Measurement> rest = measurements_;
  for (const auto& [name, size] : lines_) {
    recorder.AddResult(name, /*iterations=*/1, rest.first(size), /*line=*/0);
    rest = rest.subspan(size);
  }
  *this = {};
}

}  // namespace benchsieve::extract
