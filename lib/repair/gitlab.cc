#include "repair/gitlab.h"

#include <algorithm>
#include <cctype>

#include "text/strings.h"

namespace benchsieve::repair {

std::optional<GitLabLine> ParseGitLabLine(std::string_view line) {
  constexpr size_t kTagSize = 3;
  if (line.empty() || !IsDigit(line[0])) return std::nullopt;
  const size_t space = line.find_first_not_of("0123456789-:.+TZ");
  if (space == std::string_view::npos || line[space] != ' ') return std::nullopt;
  const std::string_view rest = line.substr(space + 1);
  const auto is_hex = [](char c) { return std::isxdigit(static_cast<unsigned char>(c)) != 0; };
  if (rest.size() <= kTagSize || !is_hex(rest[0]) || !is_hex(rest[1]) ||
      (rest[2] != 'O' && rest[2] != 'E') || (rest[3] != ' ' && rest[3] != '+')) {
    return std::nullopt;
  }
  return GitLabLine{rest.substr(0, kTagSize), rest[3] == '+', rest.substr(kTagSize + 1)};
}

void GitLabJoiner::Add(const TextLine& line) {
  const std::optional<GitLabLine> parsed = ParseGitLabLine(line.text);
  if (!parsed) {
    if (line.redrawn) Release(last_tag_);
    return next_.Add(line);
  }
  last_tag_ = parsed->tag;
  if (const auto found = pending_.find(parsed->tag); parsed->continues && found != pending_.end()) {
    found->second.text += parsed->text;
    found->second.line.unterminated = line.unterminated;
    found->second.line.overwritten = line.overwritten;
    return;
  }
  Release(parsed->tag);
  Pending& pending = pending_[last_tag_] = {std::string(line.text), line};
  pending.text[line.text.size() - parsed->text.size() - 1] = ' ';
}

void GitLabJoiner::Flush() {
  const auto number = [](const auto& entry) { return entry.second.line.number; };
  while (!pending_.empty()) Release(std::ranges::min_element(pending_, {}, number)->first);
  next_.Flush();
}

void GitLabJoiner::Release(std::string_view tag) {
  const auto found = pending_.find(tag);
  if (found == pending_.end()) return;
  next_.Add(found->second.line.With(found->second.text));
  pending_.erase(found);
}

}  // namespace benchsieve::repair
