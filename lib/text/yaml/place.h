#pragma once

#include <span>
#include <string>
#include <string_view>

#include "text/status.h"
#include "text/yaml/node.h"

namespace benchsieve {

// Where something stands in a spec, a policy or an experiment, for errors of the form
// `FILE:LINE: outer.inner: cause`.
struct YamlPlace {
  std::string file;
  int line = 0;  // 0 for what comes from no file, but from a flag.
  std::string keys;
  std::string_view joint = ".";  // Between keys.

  // The place of a node, with `keys` as the way to it.
  static YamlPlace OfNode(std::string file, const YamlNode& node, std::string keys);

  YamlPlace At(int other_line) const { return {file, other_line, keys, joint}; }
  // One key further in.
  YamlPlace In(std::string_view key) const;
  // That of a member or an item of the node at this place.
  YamlPlace Of(const YamlNode& child) const;

  // These put the place in front of an error, and pass anything else.
  absl::Status Blame(const absl::Status& status) const;
  template <typename Value>
  absl::StatusOr<Value> Blame(absl::StatusOr<Value> outcome) const {
    if (outcome.ok()) return outcome;
    return Blame(outcome.status());
  }

  absl::Status Fault(int at_line, std::string_view problem) const;

  // An empty node counts as an empty map.
  absl::Status ExpectMap(const YamlNode& node) const;
  // A map with only these keys. `noun` says what they are.
  absl::Status ExpectKeys(const YamlNode& node, std::span<const std::string_view> known,
                          std::string_view noun = "key") const;
  absl::StatusOr<std::string> TextOf(const YamlNode& node) const;
  absl::StatusOr<std::string_view> TrimmedTextOf(const YamlNode& node) const;
};

}  // namespace benchsieve
