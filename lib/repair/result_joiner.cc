#include "repair/result_joiner.h"

#include <algorithm>

#include "benchfmt/line.h"
#include "repair/events.h"
#include "repair/line_search.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::repair {
namespace {

// The stack trace of a panic starts within so many lines.
constexpr int64_t kLinesToTrace = 10;

bool EndsOpenResult(std::string_view line) {
  constexpr std::string_view kStarts[] = {"PASS",     "FAIL",     "ok ",        "exit status ",
                                          "--- FAIL", "--- SKIP", kFirstHeader, "pkg: "};
  return std::ranges::any_of(kStarts, [&](std::string_view s) { return line.starts_with(s); });
}

std::string_view AfterName(std::string_view line) {
  TakeField(line);
  return SkipSpace(line);
}

// True for the end of `557 2 153 800 ns/op`: that is one number in groups, and no count and value.
bool IsGroupedBySpaces(const SplitLine& numbers) {
  std::string_view rest = numbers.rest;
  const std::string_view count = TakeField(rest);
  const bool after_tab = rest.starts_with('\t');
  const std::string_view value = TakeField(rest);
  if (after_tab || count.size() > 3 || std::min(value.find_first_of(".,"), value.size()) != 3) {
    return false;
  }
  std::string_view front = numbers.front;
  while (IsDigits(TakeField(front))) {
    if (SkipSpace(front).empty()) return true;
  }
  return false;
}

}  // namespace

bool NeedsJoining(std::string_view line) {
  if (WithoutDots(line).size() != line.size()) return true;
  if (StartsWithName(line)) return ClaimsToBeResult(line);
  if (line.starts_with('#') && IsCommentedOut(line.substr(0, 2))) return false;
  return FindResult(line) || FindNumbers(line) || line.find(kPanic, 1) != kNowhere ||
         (FindFailure(line) && !ParseFailureLine(line)) || LooksLikeEvent(line);
}

std::string UnusedNumbersWarning(std::string_view line) {
  return Concat(FindResult(line) ? "a result behind other text" : "numbers with no certain name",
                ", left out: ", Quoted(Trim(line)));
}

void ResultJoiner::Add(const TextLine& raw) {
  const TextLine line = raw.With(WithoutDots(raw.text));
  if (IsResult(line.text)) {
    saw_plain_result_ |= line.text.size() == raw.text.size() && !line.redrawn;
    Close();
    return out_.AddResult(line);
  }
  // A benchmark may log JSON with the same keys, after its name or before its numbers.
  if (LooksLikeEvent(line.text) && line.text.ends_with('}') && !StartsWithName(line.text)) {
    return TakeEvent(line);
  }
  const std::optional<SplitLine> result = FindResult(line.text);
  if (result && IsAnnounced(*result)) {
    Close();
    return out_.AddResult(line.With(result->rest));
  }
  if (const std::optional<std::string> failure = FindFailure(line.text)) {
    Close();
    return out_.Add(line.With(*failure));
  }
  if (StartsWithName(line.text)) {
    TakeName(line, result.has_value());
  } else {
    TakeOutput(line, result);
  }
  WatchForPanic(line);
}

void ResultJoiner::Flush() {
  Close();
  announced_.clear();
  glued_panic_.reset();
}

// Indented text is the benchmark's log, which may quote a result.
bool ResultJoiner::IsAnnounced(const SplitLine& result) const {
  return IsResultOf(result.rest, announced_) && !IsCommentedOut(result.front) &&
         SkipSpace(result.front).size() == result.front.size();
}

void ResultJoiner::TakeName(const TextLine& line, bool ends_in_result) {
  Close();
  if (!ClaimsToBeResult(line.text)) {
    announced_ = line.text;
    return out_.Add(line);
  }
  open_ = OpenResult{.name_line = {std::string(line.text), line.number}};
  if (ends_in_result) return Warn(line.number, UnusedNumbersWarning(line.text));
  const std::optional<SplitLine> numbers = FindNumbers(AfterName(line.text));
  if (numbers && !IsGroupedBySpaces(*numbers)) OfferNumbers(line, numbers->rest);
}

void ResultJoiner::TakeOutput(const TextLine& line, const std::optional<SplitLine>& result) {
  if (EndsOpenResult(line.text)) Close();
  Pass(line);
  // The reader warns of prose by itself.
  const bool warns = !ClaimsToBeResult(line.text);
  if (result) {
    if (warns && !IsCommentedOut(result->front)) Warn(line.number, UnusedNumbersWarning(line.text));
  } else if (const std::optional<SplitLine> numbers = FindNumbers(line.text)) {
    if (open_) OfferNumbers(line, numbers->rest);
    if (!warns || IsCommentedOut(numbers->front)) return;
    if (open_) open_->own_warning = open_->held.size();
    Warn(line.number, UnusedNumbersWarning(line.text));
  }
}

// Events are unwrapped only in a file with no plain result, but their loss must not be silent.
void ResultJoiner::TakeEvent(const TextLine& line) {
  if (IsCommentedOut(line.text.substr(0, 2))) return;
  if (const std::optional<std::string> failure = FailureInEvent(line.text)) {
    out_.Add(line.With(*failure));
  } else if (line.text.find(" ns/op") != kNowhere) {
    Warn(line.number,
         "a 'go test -json' event among plain results, left out; keep the two in separate files");
  }
}

// `panic: ` behind other text may be a log's own words.
void ResultJoiner::WatchForPanic(const TextLine& line) {
  if (const size_t at = line.text.find(kPanic); at != kNowhere) {
    const bool after_name = open_ && open_->name_line.text == line.text && PanicOf(*open_);
    if (at == 0 || after_name) {
      last_panic_ = line.number;
      glued_panic_.reset();
    } else if (line.number > last_panic_ + kLinesToTrace) {
      glued_panic_ = {std::string(line.text), line.number};
    }
  } else if (glued_panic_ && line.text.find("goroutine ") != kNowhere &&
             line.text.ends_with(" [running]:")) {
    if (line.number <= glued_panic_->number + kLinesToTrace) {
      const std::string_view text = glued_panic_->text;
      if (const auto config = ParseConfigLine(text); config && config->key.ends_with("panic")) {
        out_.NoteLoggedKey(config->key);
      }
      Pass({.text = text.substr(text.find(kPanic)), .number = glued_panic_->number});
    }
    glued_panic_.reset();
  }
}

std::optional<std::string_view> ResultJoiner::PanicOf(const OpenResult& open) {
  std::string_view rest = AfterName(open.name_line.text);
  while (ConsumePrefix(rest, ".")) continue;
  return rest.starts_with(kPanic) ? std::optional(rest) : std::nullopt;
}

void ResultJoiner::OfferNumbers(const TextLine& line, std::string_view numbers) {
  ++open_->candidates;
  open_->numbers = {std::string(numbers), line.number, line.unterminated};
  open_->held_before_numbers = open_->held.size();
}

void ResultJoiner::Pass(const TextLine& line) {
  if (line.overwritten && !line.text.starts_with(kPanic) && ParseConfigLine(line.text)) return;
  if (!open_) return out_.Add(line);
  if (IsGoFormatLine(line.text) || IsCutName(line)) {
    open_->held.push_back({std::string(line.text), line.number, line.unterminated});
  }
}

void ResultJoiner::Warn(int64_t number, std::string message) {
  if (!open_) return out_.Warn(number, message);
  open_->held.push_back({.text = std::move(message), .number = number, .is_warning = true});
}

void ResultJoiner::Close() {
  if (!open_) return;
  if (open_->candidates == 1) {
    Join(*open_);
  } else {
    out_.Add({.text = PanicOf(*open_).value_or(open_->name_line.text),
              .number = open_->name_line.number});
    for (const HeldLine& held : open_->held) Release(held);
  }
  open_.reset();
}

void ResultJoiner::Join(const OpenResult& open) {
  const auto note_key = [&](std::string_view text) {
    if (const auto config = ParseConfigLine(text)) out_.NoteLoggedKey(config->key);
  };
  std::string_view output = open.name_line.text;
  const std::string_view name = TakeField(output);
  note_key(SkipSpace(output));
  const bool may_be_cut = open.numbers.unterminated;
  out_.AddResult({.text = Concat(name, ' ', open.numbers.text),
                  .number = may_be_cut ? open.numbers.number : open.name_line.number,
                  .unterminated = may_be_cut});
  for (size_t i = 0; i < open.held.size(); ++i) {
    if (i < open.held_before_numbers && !open.held[i].is_warning) {
      note_key(open.held[i].text);
    } else if (i != open.own_warning) {
      Release(open.held[i]);
    }
  }
}

void ResultJoiner::Release(const HeldLine& held) {
  if (held.is_warning) return out_.Warn(held.number, held.text);
  out_.Add({.text = held.text, .number = held.number, .unterminated = held.unterminated});
}

}  // namespace benchsieve::repair
