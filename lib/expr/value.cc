#include "expr/value.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <optional>

#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::expr {
namespace {

constexpr size_t kMostEntriesWithoutIndex = 16;

void Include(Value::Extent& whole, const Value& part) {
  const Value::Extent extent = part.extent();
  whole.bytes += extent.bytes;
  whole.depth = std::max(whole.depth, extent.depth + 1);
  whole.has_text |= extent.has_text;
}

std::optional<Value> ConvertText(std::string_view text) {
  text = TrimSpace(text);
  if (text == "True" || text == "False") return Value(text == "True");
  // Go's parser also takes `1_000`, `0x1p4` and `nan`.
  const auto is_decimal = [](char c) {
    return IsDigit(c) || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E';
  };
  if (!std::ranges::all_of(text, is_decimal)) return std::nullopt;
  if (const auto integer = ParseInteger(text); integer.ok()) return Value(integer.value);
  if (const auto real = ParseFloat(text); real.ok()) return Value(real.value);
  return std::nullopt;
}

std::string FloatText(double value) {
  const double size = std::abs(value);
  const bool plain = size == 0 || (size >= 1e-4 && size < 1e16);
  char digits[40];
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  std::string text(digits, std::to_chars(digits, std::end(digits), value, format).ptr);
  if (plain && text.find('.') == std::string::npos) text += ".0";
  return text;
}

// Leaves out the items that would start past `most_bytes`.
void Spell(const Value& value, size_t most_bytes, std::string& out) {
  std::string_view separator;
  const auto next = [&] {
    Append(out, std::exchange(separator, ", "), out.size() > most_bytes ? "..." : "");
    return !out.ends_with("...");
  };
  if (const List* list = value.list()) {
    out += '[';
    for (auto item = list->begin(); item != list->end() && next(); ++item) {
      Spell(*item, most_bytes, out);
    }
    out += ']';
  } else if (const Map* map = value.map()) {
    out += '{';
    for (auto entry = map->begin(); entry != map->end() && next(); ++entry) {
      Append(out, Quoted(entry->first), ": ");
      Spell(entry->second, most_bytes, out);
    }
    out += '}';
  } else {
    out += value.text() ? Quoted(*value.text()) : ToText(value);
  }
}

}  // namespace

template <typename Items>
struct Value::Shared {
  Items items;
  Extent extent;
};

Value::Value(List list) {
  Extent whole;
  for (const Value& item : list) Include(whole, item);
  data_ = std::make_shared<const Shared<List>>(Shared<List>{std::move(list), whole});
}

Value::Value(Map map) {
  Extent whole;
  for (const auto& [key, item] : map) Include(whole, item);
  data_ = std::make_shared<const Shared<Map>>(Shared<Map>{std::move(map), whole});
}

const List* Value::list() const {
  const auto* shared = std::get_if<std::shared_ptr<const Shared<List>>>(&data_);
  return shared ? &(*shared)->items : nullptr;
}

const Map* Value::map() const {
  const auto* shared = std::get_if<std::shared_ptr<const Shared<Map>>>(&data_);
  return shared ? &(*shared)->items : nullptr;
}

Value::Extent Value::extent() const {
  if (list()) return std::get<std::shared_ptr<const Shared<List>>>(data_)->extent;
  if (map()) return std::get<std::shared_ptr<const Shared<Map>>>(data_)->extent;
  return {.bytes = sizeof(Value) + (text() ? text()->size() : 0), .has_text = text() != nullptr};
}

size_t Map::IndexOf(std::string_view key) const {
  if (indexes_.empty()) return std::ranges::find(entries_, key, &Entry::first) - entries_.begin();
  const auto found = indexes_.find(key);
  return found == indexes_.end() ? size() : found->second;
}

const Value* Map::Find(std::string_view key) const {
  const size_t index = IndexOf(key);
  return index < size() ? &entries_[index].second : nullptr;
}

void Map::Set(std::string key, Value value) {
  if (const size_t index = IndexOf(key); index < size()) {
    entries_[index].second = std::move(value);
    return;
  }
  entries_.emplace_back(std::move(key), std::move(value));
  if (size() <= kMostEntriesWithoutIndex) return;
  for (size_t i = indexes_.size(); i < size(); ++i) indexes_.emplace(entries_[i].first, i);
}

std::vector<const Map::Entry*> Map::Sorted() const {
  std::vector<const Entry*> sorted;
  sorted.reserve(size());
  for (const Entry& entry : entries_) sorted.push_back(&entry);
  std::ranges::sort(sorted, {}, &Entry::first);
  return sorted;
}

Value Convert(const Value& value) {
  if (!value.extent().has_text) return value;
  if (const List* list = value.list()) {
    List converted;
    converted.reserve(list->size());
    for (const Value& item : *list) converted.push_back(Convert(item));
    return converted;
  }
  if (const Map* map = value.map()) {
    Map converted;
    for (const auto& [key, item] : *map) converted.Set(key, Convert(item));
    return converted;
  }
  return ConvertText(*value.text()).value_or(value);
}

std::string ToText(const Value& value) {
  if (value.is_null()) return "null";
  if (value.boolean()) return *value.boolean() ? "True" : "False";
  if (value.integer()) return std::to_string(*value.integer());
  if (value.real()) return FloatText(*value.real());
  if (value.text()) return *value.text();
  std::string text;
  Spell(value, std::string::npos, text);
  return text;
}

std::string Describe(const Value& value, size_t most_bytes) {
  std::string text;
  Spell(value, most_bytes, text);
  return text;
}

std::string_view TrimSpace(std::string_view text) {
  text = SkipSpace(text);
  while (!text.empty()) {
    size_t start = text.size() - 1;
    while (start > 0 && (text[start] & 0xC0) == 0x80) --start;
    const CodePoint last = FirstCodePoint(text.substr(start));
    if (start + last.size != text.size() || !IsUnicodeSpace(last.value)) break;
    text.remove_suffix(last.size);
  }
  return text;
}

}  // namespace benchsieve::expr
