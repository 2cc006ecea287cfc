#include "run/experiment/document.h"

#include <algorithm>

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

YamlPlace PlaceOrFlag(const YamlPlace& place, std::string flag) {
  return place.line > 0 ? place : YamlPlace{.keys = std::move(flag)};
}

}  // namespace benchsieve::run
