#pragma once

#include <span>
#include <string>
#include <string_view>

#include "text/status.h"
#include "text/yaml.h"

namespace benchsieve::extract {

// Where in a spec something is, for errors of the form `SPEC:LINE: PATH: problem`.
class Place {
 public:
  explicit Place(std::string file) : file_(std::move(file)) {}

  Place In(std::string_view key) const;

  absl::Status Fault(int line, std::string_view problem) const;

  // `outcome`, with this place in front of its error.
  template <typename T>
  absl::StatusOr<T> At(int line, absl::StatusOr<T> outcome) const {
    if (outcome.ok()) return outcome;
    return Fault(line, MessageOf(outcome.status()));
  }

  // An empty section counts as an empty map.
  absl::Status ExpectMap(const YamlNode& node) const;
  // Also refuses members that are not `known`. `noun` says what they are.
  absl::Status ExpectMapOf(const YamlNode& node, std::string_view noun,
                           std::span<const std::string_view> known) const;
  absl::StatusOr<std::string> TextOf(const YamlNode& node) const;

 private:
  std::string file_;
  std::string path_;
};

// `unknown NOUN WORD`, and the nearest of the known words or else all of them.
std::string UnknownWord(std::string_view noun, std::string_view word,
                        std::span<const std::string_view> known);

// The member of a map, or null if it is not there or is left unset.
const YamlNode* FindSet(const YamlNode& map, std::string_view key);

// The items of a list; anything else is a list of one.
std::span<const YamlNode> ItemsOf(const YamlNode& node);

}  // namespace benchsieve::extract
