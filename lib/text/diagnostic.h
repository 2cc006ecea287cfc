// Collects warnings, and builds the parts that many messages share, such as quoted input and
// spelling hints.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace benchsieve {

struct Diagnostic {
  std::string path;  // Empty if no file is at fault.
  int64_t line = 0;  // From 1; 0 if no line is at fault.
  std::string message;

  // `PATH:LINE: message`.
  std::string ToString() const;
};

// Receives warnings. They are held back, because an input that proves to need repair is read again,
// and the warnings of the first reading then no longer apply.
class Warnings {
 public:
  virtual ~Warnings() = default;

  virtual void Add(const Diagnostic& warning) = 0;
  // Makes the warnings so far final.
  virtual void Release() = 0;
  // Drops the warnings since the last Release.
  virtual void Discard() = 0;
};

// Keeps warnings in memory.
class WarningList final : public Warnings {
 public:
  void Add(const Diagnostic& warning) override { items_.push_back(warning); }
  void Release() override { released_ = items_.size(); }
  void Discard() override { items_.resize(released_); }

  const std::vector<Diagnostic>& items() const { return items_; }

 private:
  std::vector<Diagnostic> items_;
  size_t released_ = 0;
};

// `text` with `\x1b` and the like in place of the control characters that a terminal would obey,
// and of invalid bytes. Tabs stay, and so do line feeds if `keep_line_feeds` is set.
std::string Printable(std::string_view text, bool keep_line_feeds = false);

// `text`, or its first whole characters of about `most_bytes` and then `...`.
std::string Shortened(std::string_view text, size_t most_bytes);

// `text` in double quotes, printable, and cut short if it is too long for a message.
std::string Quoted(std::string_view text);

// The candidate that `word` is most likely a misspelling of, or an empty text if none is close.
std::string_view NearestWord(std::string_view word, std::span<const std::string_view> candidates);

// Returns `; did you mean X?` for the nearest candidate, or an empty text if none is close.
std::string DidYouMean(std::string_view word, std::span<const std::string_view> candidates);

// Lists words as in `a, b or c`.
std::string ListAlternatives(std::span<const std::string_view> words);

// Puts a count before a noun, as in `1 row` and `2 rows`.
std::string Counted(size_t count, std::string_view noun);

// The `name` of each row of a table of variants.
template <typename Rows>
std::vector<std::string_view> NamesOf(const Rows& rows) {
  std::vector<std::string_view> names;
  names.reserve(std::size(rows));
  for (const auto& row : rows) names.push_back(row.name);
  return names;
}

// The row of a table of variants that has this `name`, or null.
template <typename Rows>
auto FindByName(const Rows& rows, std::string_view name) -> decltype(&*std::begin(rows)) {
  for (const auto& row : rows) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

}  // namespace benchsieve
