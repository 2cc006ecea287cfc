#include "expr/pattern.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "re2/re2.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::expr {
namespace {

bool StartsWithAny(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](auto prefix) { return text.starts_with(prefix); });
}

// `\1` is one, but `\123` is a character in octal.
bool StartsWithBackreference(std::string_view text) {
  if (StartsWithAny(text, {"(?P=", "\\k<", "\\g<", "(?("})) return true;
  if (text.size() < 2 || text[0] != '\\' || text[1] < '1' || text[1] > '9') return false;
  return text.size() < 4 || text.substr(1, 3).find_first_not_of("01234567") != text.npos;
}

// The size of the `[...]` that `text` starts with, or all of it if that is not closed.
size_t ClassSize(std::string_view text) {
  size_t end = text.starts_with("[^") ? 2 : 1;
  if (text.substr(end).starts_with(']')) ++end;
  while (end < text.size() && text[end] != ']') {
    const size_t name_end = text.substr(end).starts_with("[:") ? text.find(":]", end) : text.npos;
    end = name_end != text.npos ? name_end + 2 : end + (text[end] == '\\' ? 2 : 1);
  }
  return std::min(end + 1, text.size());
}

bool StartsWithUpperBound(std::string_view text) {
  if (!ConsumePrefix(text, "{,")) return false;
  const size_t end = text.find_first_not_of("0123456789");
  return end != text.npos && text[end] == '}';
}

absl::StatusOr<std::string> ToRe2(std::string_view rest) {
  std::string out;
  while (!rest.empty()) {
    if (StartsWithAny(rest, {"(?=", "(?!", "(?<=", "(?<!"})) {
      return Error(
          "lookaround is not supported; match that text too, and put a group around the "
          "part that you want");
    }
    if (StartsWithBackreference(rest)) return Error("a backreference is not supported");
    if (ConsumePrefix(rest, "$")) {
      // With (?m) for the whole pattern, `^\s*$` would match after each line's own line feed.
      out += "(?m:$)";
    } else if (ConsumePrefix(rest, "\\Z")) {
      out += "\\z";
    } else if (ConsumePrefix(rest, "(?<")) {
      out += "(?P<";
    } else if (StartsWithUpperBound(rest)) {
      out += "{0";
      rest.remove_prefix(1);
    } else if (ConsumePrefix(rest, "\\Q")) {
      const std::string_view literal = rest.substr(0, rest.find("\\E"));
      Append(out, "\\Q", literal, "\\E");
      rest.remove_prefix(std::min(literal.size() + 2, rest.size()));
    } else {
      const size_t size = rest[0] == '[' ? ClassSize(rest) : rest[0] == '\\' ? 2 : 1;
      out += rest.substr(0, size);
      rest.remove_prefix(std::min(size, rest.size()));
    }
  }
  return out;
}

// RE2 tells a group that took no part from an empty one by a null pointer.
re2::StringPiece PieceOf(std::string_view text) {
  return {text.data() ? text.data() : "", text.size()};
}

Value ValueOf(re2::StringPiece group) {
  return group.data() ? Value(std::string(group.data(), group.size())) : Value();
}

// The match, then its groups. Empty if there is none.
using Pieces = absl::InlinedVector<re2::StringPiece, 16>;

Pieces Match(const RE2& pattern, std::string_view text) {
  const int count = pattern.NumberOfCapturingGroups() + 1;
  Pieces pieces(count);
  if (!pattern.Match(PieceOf(text), 0, text.size(), RE2::UNANCHORED, pieces.data(), count)) {
    pieces.clear();
  }
  return pieces;
}

List GroupsOf(const Pieces& pieces) {
  List groups(pieces.size() - 1);
  std::transform(pieces.begin() + 1, pieces.end(), groups.begin(), ValueOf);
  return groups;
}

}  // namespace

absl::StatusOr<Pattern> Pattern::Compile(std::string_view text) {
  const absl::StatusOr<std::string> translated = ToRe2(text);
  std::string fault = MessageOf(translated.status());
  if (translated.ok()) {
    Pattern pattern;
    pattern.text_ = text;
    pattern.compiled_ = std::make_shared<const RE2>(*translated, RE2::Quiet);
    if (pattern.compiled_->ok()) return pattern;
    fault = pattern.compiled_->error();
    // RE2 often quotes the whole pattern, and in its own syntax.
    if (fault.ends_with(": " + *translated)) fault.resize(fault.size() - translated->size() - 2);
  }
  return Error("bad pattern %s: %s", Quoted(text), fault);
}

bool Pattern::IsFoundIn(std::string_view text) const {
  return compiled_->Match(PieceOf(text), 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

Value Pattern::Capture(std::string_view text) const {
  const Pieces pieces = Match(*compiled_, text);
  if (pieces.empty()) return {};
  return pieces.size() <= 2 ? ValueOf(pieces.back()) : GroupsOf(pieces);
}

std::optional<List> Pattern::Groups(std::string_view text) const {
  const Pieces pieces = Match(*compiled_, text);
  return pieces.empty() ? std::nullopt : std::optional(GroupsOf(pieces));
}

std::optional<std::string_view> Pattern::Find(std::string_view text, size_t offset) const {
  re2::StringPiece match;
  if (offset > text.size() ||
      !compiled_->Match(PieceOf(text), offset, text.size(), RE2::UNANCHORED, &match, 1)) {
    return std::nullopt;
  }
  return std::string_view(match.data(), match.size());
}

std::vector<std::string> Pattern::GroupNames() const {
  std::vector<std::string> names(compiled_->NumberOfCapturingGroups());
  for (const auto& [number, name] : compiled_->CapturingGroupNames()) names[number - 1] = name;
  return names;
}

const std::string& Pattern::re2_text() const { return compiled_->pattern(); }

}  // namespace benchsieve::expr
