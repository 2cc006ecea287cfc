#include "run/document.h"

#include <algorithm>

#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::run {

YamlNode Scalar(std::string text) {
  return {.kind = YamlNode::Kind::kScalar, .text = std::move(text)};
}

YamlNode ListOf(const std::vector<std::string>& texts) {
  YamlNode list = {.kind = YamlNode::Kind::kList};
  for (const std::string& text : texts) list.items.push_back(Scalar(text));
  return list;
}

YamlNode& MemberOf(YamlNode& map, std::string_view key) {
  if (map.is_null()) map.kind = YamlNode::Kind::kMap;
  const auto found = std::ranges::find(map.items, key, &YamlNode::key);
  return found != map.items.end() ? *found
                                  : map.items.emplace_back(YamlNode{.key = std::string(key)});
}

void SetMember(YamlNode& map, std::string_view key, YamlNode value) {
  value.key = key;
  MemberOf(map, key) = std::move(value);
}

std::span<const YamlNode> ItemsOf(const YamlNode& node) {
  if (node.is_list() || node.is_null()) return node.items;
  return {&node, 1};
}

Place Place::Of(const YamlNode& child) const {
  const bool same_key = child.key.empty() || keys_ == child.key;
  return {path_, child, same_key ? keys_ : Concat(keys_, keys_.empty() ? "" : ".", child.key)};
}

absl::Status Place::Blame(const absl::Status& cause) const {
  if (cause.ok()) return cause;
  const Diagnostic message = {line_ > 0 ? path_ : "", line_,
                              Concat(keys_, keys_.empty() ? "" : ": ", MessageOf(cause))};
  return Error("%s", message.ToString());
}

absl::StatusOr<std::string> Place::TextOf(const YamlNode& node) const {
  if (node.is_scalar()) return node.text;
  const char* hint = node.is_map() ? "; put text that starts with {{ in quotes" : "";
  return Blame(Error("expected text, not %s%s", node.Describe(), hint));
}

absl::Status Place::ExpectMap(const YamlNode& node) const {
  if (node.is_map() || node.is_null()) return absl::OkStatus();
  return Blame(Error("expected a map, not %s", node.Describe()));
}

absl::Status Place::ExpectKeys(const YamlNode& node,
                               std::span<const std::string_view> known) const {
  RETURN_IF_ERROR(ExpectMap(node));
  for (const YamlNode& member : node.items) {
    if (std::ranges::count(known, member.key) > 0) continue;
    const std::string hint = DidYouMean(member.key, known);
    return Place(path_, member, keys_)
        .Blame(Error("unknown key %s%s", Quoted(member.key),
                     hint.empty() ? "; use " + ListAlternatives(known) : hint));
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::run
