#include "text/yaml/place.h"

#include <algorithm>

#include "text/unknown_word.h"

namespace benchsieve {
namespace {

int LineOfNode(const YamlNode& node) { return node.key_line > 0 ? node.key_line : node.line; }

}  // namespace

YamlPlace YamlPlace::OfNode(std::string file, const YamlNode& node, std::string keys) {
  return {std::move(file), LineOfNode(node), std::move(keys)};
}

YamlPlace YamlPlace::In(std::string_view key) const {
  return {file, line, Concat(keys, keys.empty() ? "" : joint, key), joint};
}

YamlPlace YamlPlace::Of(const YamlNode& child) const {
  const bool same_key = child.key.empty() || keys == child.key;
  return (same_key ? *this : In(child.key)).At(LineOfNode(child));
}

absl::Status YamlPlace::Blame(const absl::Status& status) const {
  return status.ok() ? status : Fault(line, MessageOf(status));
}

absl::Status YamlPlace::Fault(int at_line, std::string_view problem) const {
  const Diagnostic message = {at_line > 0 ? file : "", at_line,
                              Concat(Printable(keys), keys.empty() ? "" : ": ", problem)};
  return Error("%s", message.ToString());
}

absl::Status YamlPlace::ExpectMap(const YamlNode& node) const {
  if (node.is_map() || node.is_null()) return absl::OkStatus();
  return Fault(LineOfNode(node), "expected a map, not " + node.Describe());
}

absl::Status YamlPlace::ExpectKeys(const YamlNode& node, std::span<const std::string_view> known,
                                   std::string_view noun) const {
  RETURN_IF_ERROR(ExpectMap(node));
  for (const YamlNode& member : node.items) {
    if (std::ranges::count(known, member.key) > 0) continue;
    // `{regex: \d{1,3}}` and `{name: a, b}` are cut at the comma.
    const bool may_be_cut =
        member.is_null() && member.key_line == node.line && &member != &node.items[0];
    return Fault(member.key_line, Concat(MessageOf(UnknownWord(noun, member.key, known)),
                                         may_be_cut ? " (text with a comma needs quotes)" : ""));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> YamlPlace::TextOf(const YamlNode& node) const {
  RETURN_IF_ERROR(TrimmedTextOf(node).status());
  return node.text;
}

absl::StatusOr<std::string_view> YamlPlace::TrimmedTextOf(const YamlNode& node) const {
  if (node.is_scalar()) return Trim(node.text);
  return Fault(LineOfNode(node),
               Concat("expected text, not ", node.Describe(),
                      node.is_null() ? "" : "; text that starts with { or [ needs quotes"));
}

}  // namespace benchsieve
