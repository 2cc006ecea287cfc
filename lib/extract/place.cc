#include "extract/place.h"

#include <algorithm>

#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::extract {

Place Place::In(std::string_view key) const {
  Place inner = *this;
  Append(inner.path_, path_.empty() ? "" : ".", key);
  return inner;
}

absl::Status Place::Fault(int line, std::string_view problem) const {
  return Error("%s:%d: %s%s%s", file_, line, path_, path_.empty() ? "" : ": ", problem);
}

absl::Status Place::ExpectMap(const YamlNode& node) const {
  if (node.is_map() || node.is_null()) return absl::OkStatus();
  return Fault(node.line, "expected a map, but this is " + node.Describe());
}

absl::Status Place::ExpectMapOf(const YamlNode& node, std::string_view noun,
                                std::span<const std::string_view> known) const {
  RETURN_IF_ERROR(ExpectMap(node));
  for (const YamlNode& member : node.items) {
    if (std::ranges::count(known, member.key) > 0) continue;
    // `{regex: \d{1,3}}` and `{name: a, b}` are cut at the comma.
    const bool may_be_cut = member.is_null() && member.key_line == node.line;
    return Fault(member.key_line, UnknownWord(noun, member.key, known) +
                                      (may_be_cut ? " (text with a comma needs quotes)" : ""));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> Place::TextOf(const YamlNode& node) const {
  if (node.is_scalar()) return node.text;
  return Fault(node.line, Concat("expected text, but this is ", node.Describe(),
                                 node.is_null() ? "" : "; put quotes around the text"));
}

std::string UnknownWord(std::string_view noun, std::string_view word,
                        std::span<const std::string_view> known) {
  const std::string hint = DidYouMean(word, known);
  return Concat("unknown ", noun, " ", word.empty() ? "\"\"" : word,
                hint.empty() ? "; use " + ListAlternatives(known) : hint);
}

const YamlNode* FindSet(const YamlNode& map, std::string_view key) {
  const YamlNode* const member = map.Find(key);
  return member && !member->is_null() ? member : nullptr;
}

std::span<const YamlNode> ItemsOf(const YamlNode& node) {
  return node.is_list() ? std::span(node.items) : std::span(&node, 1);
}

}  // namespace benchsieve::extract
