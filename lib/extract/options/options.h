// Reads the options of a key, such as `regex` or `files`. One table of `Option` rows serves both to
// check them and to describe them to the user.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expr/pattern.h"
#include "text/yaml/place.h"

namespace benchsieve::extract {

// Returns the member of a map, or null if it is absent. In a spec, a key without a value is absent.
inline const YamlNode* FindSetMember(const YamlNode& map, std::string_view key) {
  const YamlNode* const member = map.Find(key);
  return member && !member->is_null() ? member : nullptr;
}

struct Choice {
  std::string_view name;
  std::string_view help;
};

template <typename Rows>
std::vector<Choice> ChoicesOf(const Rows& rows) {
  std::vector<Choice> choices;
  choices.reserve(std::size(rows));
  for (const auto& row : rows) choices.push_back({row.name, row.help});
  return choices;
}

struct Option {
  enum class Type { kText, kTexts, kPattern, kPatterns, kBoolean, kChoice };

  std::string_view name;
  Type type = Type::kText;
  std::string_view help;
  std::string_view fallback;  // The default, if it is not empty.
  bool required = false;
  std::vector<Choice> (*choices)() = nullptr;
};

// The checked options of one key. Each getter REQUIRES an option that was known to Read.
class Options {
 public:
  // An option comes from the map `key`, or else from the map `defaults`, or else from its row.
  static absl::StatusOr<Options> Read(std::span<const Option> known, const YamlNode& key,
                                      const YamlNode& defaults, const YamlPlace& place);

  // Returns an empty text if the option is unset.
  std::string Text(std::string_view name) const;
  const std::vector<std::string>& Texts(std::string_view name) const { return At(name).texts; }
  bool Flag(std::string_view name) const;
  // Returns nothing if the option is unset or empty.
  std::optional<expr::Pattern> Pattern(std::string_view name) const;
  // REQUIRES: the option is required or has a default, or is a list.
  const std::vector<expr::Pattern>& Patterns(std::string_view name) const {
    return At(name).patterns;
  }

  // Returns the line of the option's value, or that of the key if the spec does not set it.
  int Line(std::string_view name) const { return At(name).line; }

 private:
  struct Setting {
    std::vector<std::string> texts;
    std::vector<expr::Pattern> patterns;
    int line = 0;
  };

  static absl::StatusOr<Setting> ReadSetting(const Option& option, const YamlNode& node,
                                             const YamlPlace& place);
  const Setting& At(std::string_view name) const { return settings_.at(name); }

  std::map<std::string_view, Setting> settings_;
};

}  // namespace benchsieve::extract
