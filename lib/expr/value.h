// The values of expressions: those of JSON, with integers and floats kept apart.
#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace benchsieve::expr {

class Map;
class Value;
using List = std::vector<Value>;

// A value is immutable, and copies of a list or a map share its items. A float is always finite.
class Value {
 public:
  // How much a value holds, known without walking it.
  struct Extent {
    size_t bytes = sizeof(double);  // Roughly, with shared parts counted each time.
    size_t depth = 0;
    bool has_text = false;
  };

  Value() = default;  // Null.
  // A template, so that no pointer becomes a boolean.
  template <std::same_as<bool> Bool>
  Value(Bool flag) : data_(flag) {}
  Value(int64_t integer) : data_(integer) {}
  Value(double number) : data_(number) {}
  Value(std::string text) : data_(std::move(text)) {}
  Value(List list);
  Value(Map map);

  bool is_null() const { return std::holds_alternative<std::monostate>(data_); }
  bool is_number() const { return integer() != nullptr || real() != nullptr; }

  // Each is null for a value of another kind.
  const bool* boolean() const { return std::get_if<bool>(&data_); }
  const int64_t* integer() const { return std::get_if<int64_t>(&data_); }
  const double* real() const { return std::get_if<double>(&data_); }
  const std::string* text() const { return std::get_if<std::string>(&data_); }
  const List* list() const;
  const Map* map() const;

  // REQUIRES: is_number().
  double number() const { return integer() ? static_cast<double>(*integer()) : *real(); }

  Extent extent() const;

 private:
  template <typename Items>
  struct Shared;

  std::variant<std::monostate, bool, int64_t, double, std::string,
               std::shared_ptr<const Shared<List>>, std::shared_ptr<const Shared<Map>>>
      data_;
};

// Keeps its entries in the order in which they were first set.
class Map {
 public:
  using Entry = std::pair<std::string, Value>;

  const Value* Find(std::string_view key) const;
  void Set(std::string key, Value value);

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  size_t size() const { return entries_.size(); }

  // The entries in the bytewise order of their keys.
  std::vector<const Entry*> Sorted() const;

 private:
  size_t IndexOf(std::string_view key) const;

  std::vector<Entry> entries_;
  std::map<std::string, size_t, std::less<>> indexes_;  // Empty while the entries are few.
};

// Turns each text that spells a decimal number, `True` or `False` into that, at any depth.
Value Convert(const Value& value);

// Spells a value much as Python does: `2.0`, `1e+16`, `True`, `null`, `[1, "a"]`, `{"k": 1}`.
std::string ToText(const Value& value);

// Spells a value for a message, with text in quotes and a long value cut short.
std::string Describe(const Value& value, size_t most_bytes = 60);

// Removes Unicode white space from both ends.
std::string_view TrimSpace(std::string_view text);

}  // namespace benchsieve::expr
