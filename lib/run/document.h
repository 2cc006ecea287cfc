// An experiment as a YAML tree, which a file and flags both fill.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"
#include "text/yaml.h"

namespace benchsieve::run {

// A node that comes from no file has the line 0.
YamlNode Scalar(std::string text);
YamlNode ListOf(const std::vector<std::string>& texts);

// The member with this key, which is added if need be. `map` becomes a map if it is null.
YamlNode& MemberOf(YamlNode& map, std::string_view key);
void SetMember(YamlNode& map, std::string_view key, YamlNode value);

// The items of a list; a single value counts as a list of one, and null as none.
std::span<const YamlNode> ItemsOf(const YamlNode& node);

// Where a part of an experiment was written, for messages.
class Place {
 public:
  Place() = default;
  Place(std::string path, const YamlNode& node, std::string keys)
      : path_(std::move(path)),
        line_(node.key_line > 0 ? node.key_line : node.line),
        keys_(std::move(keys)) {}

  // That of a member or an item of the node at this place.
  Place Of(const YamlNode& child) const;

  // `FILE:LINE: KEYS: cause`. It passes an OK status.
  absl::Status Blame(const absl::Status& cause) const;

  template <typename Value>
  absl::StatusOr<Value> Blame(absl::StatusOr<Value> outcome) const {
    if (!outcome.ok()) return Blame(outcome.status());
    return outcome;
  }

  absl::StatusOr<std::string> TextOf(const YamlNode& node) const;
  absl::Status ExpectMap(const YamlNode& node) const;
  // A map with only these keys.
  absl::Status ExpectKeys(const YamlNode& node, std::span<const std::string_view> known) const;

 private:
  std::string path_;
  int line_ = 0;
  std::string keys_;
};

}  // namespace benchsieve::run
