#include "repair/prefixed_log.h"

#include "benchfmt/line.h"
#include "repair/gitlab.h"
#include "repair/result_joiner.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::repair {
namespace {

constexpr std::string_view kFailedPackage = "FAIL\t";

void OfferFront(std::string_view front, int64_t number, CommonPrefix& common) {
  if (IsCommentedOut(front)) return;
  if (const Prefix prefix(front); !prefix.empty()) common.Offer(prefix, number);
}

// `recovered from panic: ...` is a sentence, but these end in a time, a bar or the like.
bool EndsLikePrefix(std::string_view front) {
  const std::string_view trimmed = TrimRight(front);
  return !trimmed.empty() && trimmed.size() < front.size() &&
         (IsDigit(trimmed.back()) || std::string_view("Z]|>OE").find(trimmed.back()) != kNowhere);
}

}  // namespace

void PrefixFinder::Add(const TextLine& line) {
  const std::string_view text = line.text;
  if (const std::optional<SplitLine> result = FindResult(text))
    return AddResult(*result, line.number);
  saw_numbers_ |= FindNumbers(text).has_value();
  saw_plain_header_ |= !line.redrawn && (text.starts_with("goarch: ") || text.starts_with("pkg: "));
  if (const std::optional<SplitLine> name = FindName(text)) AddName(*name, line.number);
  if (const size_t at = text.find(kFirstHeader); at != kNowhere && !of_header_.get()) {
    OfferFront(text.substr(0, at), line.number, of_header_);
  }
  for (const std::string_view failure : {kPanic, kFailedPackage}) {
    const size_t at = text.find(failure);
    if (at == kNowhere || of_failure_.get()) continue;
    std::string_view front = text.substr(0, at);
    if (const std::optional<SplitLine> name = FindName(front)) front = name->front;
    if (EndsLikePrefix(front)) OfferFront(front, line.number, of_failure_);
  }
}

void PrefixFinder::AddResult(const SplitLine& result, int64_t number) {
  if (IsCommentedOut(result.front)) return;
  // What stands between the prefix and an announced result is the program's output.
  if (before_announced_ && IsResultOf(result.rest, announced_) &&
      before_announced_->CutFrom(result.front) && !before_announced_->empty()) {
    return of_results_.Offer(*before_announced_, number);
  }
  OfferFront(result.front, number, of_results_);
}

void PrefixFinder::AddName(const SplitLine& name, int64_t number) {
  std::string_view rest = name.rest;
  TakeField(rest);
  if (rest.empty()) {
    announced_ = name.rest;
    before_announced_.emplace(name.front);
  } else if (rest.starts_with('\t') || rest.starts_with(" \t") || rest.starts_with("  ")) {
    OfferFront(name.front, number, of_names_);
  }
}

const CommonPrefix& PrefixFinder::prefix() const {
  if (of_results_.get() || saw_plain_header_) return of_results_;
  if (of_names_.get() && saw_numbers_) return of_names_;
  return of_header_.get() ? of_header_ : of_failure_;
}

void PrefixCutter::Add(const TextLine& line) {
  const std::optional<std::string_view> rest = prefix_.CutFrom(line.text);
  // A terminal's line has its prefix once, however often it is redrawn.
  last_had_prefix_ = rest || (line.redrawn && last_had_prefix_);
  if (last_had_prefix_) {
    next_.Add(line.With(rest.value_or(line.text)));
  } else {
    Skip(line);
  }
}

void PrefixCutter::Skip(const TextLine& line) {
  if (const std::optional<SplitLine> numbers = FindNumbers(line.text)) {
    const SplitLine found = FindResult(line.text).value_or(*numbers);
    if (!IsCommentedOut(found.front)) out_.Warn(line.number, UnusedNumbersWarning(line.text));
    return;
  }
  // A panic, and the line of a build that failed, go to standard error.
  const std::optional<GitLabLine> ours = ParseGitLabLine(prefix_.example());
  const std::optional<GitLabLine> theirs = ParseGitLabLine(line.text);
  if (ours && theirs && ours->tag.substr(0, 2) == theirs->tag.substr(0, 2)) {
    if (ParseFailureLine(theirs->text)) next_.Add(line.With(theirs->text));
  } else if (const std::optional<std::string> failure = FindFailure(line.text)) {
    if (StartsWithName(ParseFailureLine(*failure).value_or(""))) out_.Add(line.With(*failure));
  }
}

}  // namespace benchsieve::repair
