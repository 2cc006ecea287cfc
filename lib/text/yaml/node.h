// Parses YAML into a plain tree that knows its line numbers. yaml-cpp does the parsing, and stays
// hidden because it throws.
//
//   ASSIGN_OR_RETURN(const YamlNode root, ParseYaml(text, path));
//   for (const YamlNode& member : root.items) {
//     if (!member.is_scalar()) return Error("%s:%d: %s: expected text", path, member.line,
//                                           member.key);
//   }
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"

namespace benchsieve {

constexpr size_t kMaxYamlDepth = 100;
// What all aliases of a file may stand for together. A few lines could otherwise fill the memory.
constexpr size_t kMaxYamlAliasBytes = size_t{32} << 20;

struct YamlNode {
  enum class Kind { kNull, kScalar, kList, kMap };

  Kind kind = Kind::kNull;  // Null is an unquoted `null` or `~`, or nothing at all.
  int line = 0;             // From 1.

  std::string text;     // Of a scalar, as written: `007` and `true` are texts too.
  bool quoted = false;  // The scalar was in quotes, or a `|` or `>` block.

  std::vector<YamlNode> items;  // Of a list, or the members of a map, in the order of the file.

  // Set for a member of a map.
  std::string key;
  int key_line = 0;

  bool is_null() const { return kind == Kind::kNull; }
  bool is_scalar() const { return kind == Kind::kScalar; }
  bool is_list() const { return kind == Kind::kList; }
  bool is_map() const { return kind == Kind::kMap; }

  // The member with this key. Null if there is none, or if this is no map.
  const YamlNode* Find(std::string_view member_key) const;

  // For messages: `nothing`, `"the text"`, `a list` or `a map`.
  std::string Describe() const;
};

// The items of a list, or else the node itself: one item needs no list around it.
inline std::span<const YamlNode> ItemsOf(const YamlNode& node) {
  return node.is_list() ? std::span(node.items) : std::span(&node, 1);
}

// Reads one document; an empty one is null. Aliases and `<<` merges are expanded. A repeated key is
// an error. Errors are `PATH:LINE: cause`.
absl::StatusOr<YamlNode> ParseYaml(std::string_view text, std::string_view path);

}  // namespace benchsieve
