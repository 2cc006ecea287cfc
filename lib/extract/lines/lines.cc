#include "extract/lines/lines.h"

#include <algorithm>

#include "text/number/format.h"

namespace benchsieve::extract {

std::string OnOneLine(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' ' && c != '\t'; }, ' ');
  return std::string(expr::TrimSpace(line));
}

absl::StatusOr<std::string> TextOfPart(const expr::Value& value,
                                       const std::optional<expr::Format>& format) {
  if (format) return format->Apply(value);
  return value.real() ? FormatPlain(*value.real()) : expr::Format().Apply(value);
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
