#include "extract/options/selection.h"

#include <limits>

#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve::extract {
namespace {

using expr::Value;

constexpr size_t kLinesToName = 8;

// Text that is the same for equal values only.
void AppendIdentity(const Value& value, std::string& out) {
  if (value.list()) {
    out += '[';
    for (const Value& item : *value.list()) AppendIdentity(item, out);
  } else if (value.map()) {
    out += '{';
    for (const expr::Map::Entry* entry : value.map()->Sorted()) {
      AppendIdentity(entry->first, out);
      AppendIdentity(entry->second, out);
    }
  } else {
    Append(out, value.text() ? std::to_string(value.text()->size()) : "", ':', ToText(value));
  }
  out += ';';
}

}  // namespace

absl::StatusOr<MatchSelect> MatchSelect::Parse(std::string_view text) {
  if (text == "first") return MatchSelect{.index = 0};
  if (text == "last") return MatchSelect{.index = -1};
  if (text == "all") return MatchSelect{.kind = Kind::kAll};
  if (text == "uniq") return MatchSelect{.kind = Kind::kUnique};
  if (const auto index = ParseInteger(text); index.ok()) return MatchSelect{.index = index.value};
  constexpr std::string_view kWords[] = {"first", "last", "all", "uniq", "an index"};
  return UnknownWord("match_select", text, kWords);
}

size_t Selection::wanted() const {
  if (select_.is_list() || select_.index < 0) return std::numeric_limits<size_t>::max();
  return static_cast<size_t>(select_.index) + 1 - seen_;
}

void Selection::Add(Value value, int64_t line) {
  ++seen_;
  if (!select_.is_list()) {
    if (select_.index < 0 || wanted() == 0) recent_.push_back({std::move(value), line});
    if (select_.index < 0 && std::ssize(recent_) + select_.index > 0) recent_.pop_front();
    return;
  }
  if (select_.kind == MatchSelect::Kind::kUnique) {
    std::string identity;
    AppendIdentity(value, identity);
    if (!distinct_.insert(std::move(identity)).second) return;
  }
  if (++kept_ <= kLinesToName) first_lines_.push_back(line);
  if (action_->of_summary) {
    summary_.Add(value);
  } else {
    items_.push_back(action_->converts ? Convert(value) : std::move(value));
  }
}

FileOutcome Selection::Finish() {
  if (select_.is_list()) return FinishList();
  if (select_.index < 0 ? std::ssize(recent_) + select_.index == 0 : !recent_.empty()) {
    const Match& match = recent_.front();
    return {
        .value = action_->Apply(match.value), .matched = IsMatch(match.value), .line = match.line};
  }
  FileOutcome outcome = {.value = action_->Apply({})};
  if (seen_ > 0) {
    outcome.explanation = absl::StrFormat("match_select %d is out of range: the parser gave %s",
                                          select_.index, Counted(seen_, "value"));
  }
  return outcome;
}

FileOutcome Selection::FinishList() {
  FileOutcome outcome = {.matched = kept_ > 0};
  outcome.value =
      action_->of_summary ? action_->of_summary(summary_) : action_->Apply(std::move(items_));
  if (kept_ > 0) outcome.line = first_lines_.front();
  if (kept_ < 2) return outcome;
  outcome.explanation =
      Concat(Counted(kept_, "value"), ", from lines ", std::to_string(outcome.line));
  for (const int64_t line : std::span(first_lines_).subspan(1)) {
    Append(outcome.explanation, ", ", std::to_string(line));
  }
  if (kept_ > kLinesToName) outcome.explanation += ", ...";
  return outcome;
}

}  // namespace benchsieve::extract
