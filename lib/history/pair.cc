#include "history/pair.h"

#include "text/strings.h"

namespace benchsieve::history {
namespace {

// The key is ours, so no harness prints it. With it, `compare --col pair-side` shows the file.
constexpr std::string_view kBaseStart = "\npair-side: base\n";
constexpr std::string_view kNewStart = "\npair-side: new\n";
constexpr std::string_view kBaseCommitWord = "base-commit: ";
constexpr std::string_view kDirtyLine = "uncommitted-changes: true";

}  // namespace

NewFile PairFile(std::string commit, const StoredPair& pair) {
  return {
      FileKind::kPair, std::move(commit),
      Concat(kBaseCommitWord, pair.base_commit, '\n', pair.is_dirty ? Concat(kDirtyLine, '\n') : "",
             kBaseStart, pair.base_text, kNewStart, pair.new_text)};
}

std::optional<StoredPair> ParsePair(std::string_view text) {
  const size_t base_at = text.find(kBaseStart);
  if (base_at == kNowhere) return std::nullopt;
  const std::string_view sides = text.substr(base_at + kBaseStart.size());
  const size_t new_at = sides.find(kNewStart);
  if (new_at == kNowhere) return std::nullopt;
  StoredPair pair = {.base_text = sides.substr(0, new_at),
                     .new_text = sides.substr(new_at + kNewStart.size())};
  for (std::string_view line : Split(text.substr(0, base_at), '\n')) {
    pair.is_dirty |= line == kDirtyLine;
    if (ConsumePrefix(line, kBaseCommitWord)) pair.base_commit = line;
  }
  return IsHash(pair.base_commit) ? std::optional(pair) : std::nullopt;
}

}  // namespace benchsieve::history
