// Tracks the file, line and keys of a YAML node, so that an error can point at it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "text/status.h"
#include "text/yaml/node.h"

namespace benchsieve {

// A position in a spec, a policy or an experiment. Errors at it read `FILE:LINE: outer.inner:
// cause`.
struct YamlPlace {
  std::string file;
  int line = 0;  // It is 0 for a value that comes from a flag.
  std::string keys;
  std::string_view joint = ".";  // This stands between two keys.

  // Returns the place of `node`, which `keys` lead to.
  static YamlPlace OfNode(std::string file, const YamlNode& node, std::string keys);

  YamlPlace At(int other_line) const { return {file, other_line, keys, joint}; }
  // Returns this place with `key` added to its keys.
  YamlPlace In(std::string_view key) const;
  // Returns the place of a member or an item of the node at this place.
  YamlPlace Of(const YamlNode& child) const;

  // These put the place in front of an error's message. A success passes through unchanged.
  absl::Status Blame(const absl::Status& status) const;
  template <typename Value>
  absl::StatusOr<Value> Blame(absl::StatusOr<Value> outcome) const {
    if (outcome.ok()) return outcome;
    return Blame(outcome.status());
  }

  // Returns an error with this place's file and keys, at another line.
  absl::Status Fault(int at_line, std::string_view problem) const;

  // An empty node counts as an empty map.
  absl::Status ExpectMap(const YamlNode& node) const;
  // Fails unless `node` is a map whose keys are all in `known`. The message calls a key a `noun`.
  absl::Status ExpectKeys(const YamlNode& node, std::span<const std::string_view> known,
                          std::string_view noun = "key") const;
  absl::StatusOr<std::string> TextOf(const YamlNode& node) const;
  absl::StatusOr<std::string_view> TrimmedTextOf(const YamlNode& node) const;
};

}  // namespace benchsieve
