#include "kernel/place.h"

#include <algorithm>

namespace benchsieve::kernel {

absl::Status Unknown(std::string_view noun, std::string_view word,
                     std::span<const std::string_view> known) {
  std::string hint = DidYouMean(word, known);
  if (hint.empty() && !known.empty()) hint = "; use " + ListAlternatives(known);
  return Error("unknown %s %s%s", noun, Quoted(word), hint);
}

absl::Status Place::Blame(const absl::Status& status) const {
  if (status.ok()) return status;
  return Error("%s:%d: %s%s", file, line, within, MessageOf(status));
}

absl::Status Place::ExpectMap(const YamlNode& node) const {
  if (node.is_map() || node.is_null()) return absl::OkStatus();
  return Blame(Error("expected a map, not %s", node.Describe()));
}

absl::Status Place::ExpectKeys(const YamlNode& node, std::span<const std::string_view> known,
                               std::string_view noun) const {
  RETURN_IF_ERROR(ExpectMap(node));
  for (const YamlNode& member : node.items) {
    if (std::ranges::count(known, member.key) > 0) continue;
    return Place{file, member.key_line, within}.Blame(Unknown(noun, member.key, known));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string_view> Place::TextOf(const YamlNode& node) const {
  if (node.is_scalar()) return Trim(node.text);
  return Blame(Error("expected text, not %s", node.Describe()));
}

}  // namespace benchsieve::kernel
