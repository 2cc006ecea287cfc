#include "repair/events.h"

#include <algorithm>

#include "repair/line_search.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::repair {
namespace {

bool Has(std::string_view text, std::string_view part) { return text.find(part) != kNowhere; }

bool IsEvent(const JsonValue& value) {
  constexpr std::string_view kActions[] = {"output", "run",          "pass",      "fail",
                                           "skip",   "start",        "pause",     "cont",
                                           "bench",  "build-output", "build-fail"};
  return std::ranges::count(kActions, value["Action"].AsString().value_or("")) > 0;
}

// A prefix may hold a brace too, but hardly one with a quote after it.
size_t StartOfObject(std::string_view line, size_t from) {
  for (; (from = line.find('{', from)) != kNowhere; ++from) {
    if (TrimLeft(line.substr(from + 1)).starts_with('"')) break;
  }
  return from;
}

// The package that a damaged event still names, or an empty text.
std::string_view PackageIn(std::string_view line) {
  constexpr std::string_view kKey = R"("Package":")";
  const size_t key = line.find(kKey);
  if (key == kNowhere || line.rfind(kKey) != key) return {};
  line.remove_prefix(key + kKey.size());
  return Has(line, "\"") ? line.substr(0, line.find('"')) : "";
}

}  // namespace

bool LooksLikeEvent(std::string_view line) {
  return Has(line, "\"") &&
         (Has(line, R"("Action")") || Has(line, R"("Output":)") || Has(line, R"({"Time")"));
}

std::optional<std::string> FailureInEvent(std::string_view line) {
  const size_t start = StartOfObject(line, 0);
  if (start == kNowhere || !(Has(line, "FAIL") || Has(line, kPanic))) return std::nullopt;
  const JsonValue event = ParseJsonPrefix(line, start).value;
  if (!IsEvent(event)) return std::nullopt;
  const std::string& output = event["Output"].text();
  const std::string first = output.substr(0, output.find('\n'));
  return first.starts_with(kPanic) ? first : FindFailure(first);
}

void EventLog::Add(const TextLine& line) {
  const std::string_view text = line.text;
  size_t start = StartOfObject(text, 0);
  if (!LooksLikeEvent(text)) {
    if (saw_event_ && line.unterminated && Has(text, "{") && !text.ends_with('}')) {
      AddDamaged(line, "it is cut short");
    } else if (const std::optional<std::string> failure = FindFailure(text);
               failure && start == kNowhere) {
      out_.Add(line.With(*failure));  // Go up to 1.23 tells of a failed build in plain text.
    } else if (Has(text, " ns/op") && start == kNowhere && text.ends_with('}')) {
      AddDamaged(line, "its start is missing");
    } else if (const std::optional<SplitLine> numbers = FindNumbers(text);
               numbers && start == kNowhere && !IsCommentedOut(numbers->front)) {
      out_.Warn(line.number, "a result outside the 'go test -json' events, left out");
    }
    return;
  }
  if (start == kNowhere) return AddDamaged(line, "its start is missing");
  const std::string_view front = text.substr(0, start);
  if (IsCommentedOut(front)) return;
  while (start != kNowhere) {
    const JsonPrefix parsed = ParseJsonPrefix(text, start);
    if (!parsed.ok()) return AddDamaged(line, line.unterminated ? "it is cut short" : parsed.error);
    if (!AddEvent(parsed.value, front, line.number)) return AddDamaged(line, "it has no Output");
    start = StartOfObject(text, parsed.end);
  }
}

bool EventLog::AddEvent(const JsonValue& value, std::string_view front, int64_t number) {
  if (!IsEvent(value)) return true;
  saw_event_ = true;
  const std::string& action = value["Action"].text();
  const std::string& name = value["Package"].text();
  if (action == "output") {
    const std::optional<std::string_view> output = value["Output"].AsString();
    if (!output) return false;
    if (Has(*output, " ns/op")) prefix_.Offer(Prefix(front), number);
    AddOutput(PackageNamed(name), *output, number);
  } else if (action == "fail" && !value["Test"].exists()) {
    Package& package = PackageNamed(name);
    if (package.told_of_failure) return true;
    AddOutput(package, Concat(package.partial.empty() ? "" : "\n", "FAIL\t", name, '\n'), number);
  }
  return true;
}

// What follows the gap must not be taken for the rest of the line before it.
void EventLog::AddDamaged(const TextLine& line, std::string_view cause) {
  out_.Warn(line.number, Concat("a damaged 'go test -json' event, left out: ", cause));
  if (const auto found = by_name_.find(PackageIn(line.text)); found != by_name_.end()) {
    found->second->partial.clear();
  } else {
    last_unplaced_damage_ = line.number;
  }
}

void EventLog::AddOutput(Package& package, std::string_view output, int64_t number) {
  if (package.partial_number < last_unplaced_damage_) package.partial.clear();
  while (!output.empty()) {
    if (package.partial.empty()) package.partial_number = number;
    const size_t end = output.find('\n');
    package.partial += output.substr(0, end);
    if (end == kNowhere) return;
    output.remove_prefix(end + 1);
    package.told_of_failure |= package.partial.starts_with(kPanic) || FindFailure(package.partial);
    package.lines.Append(
        Concat(std::to_string(package.partial_number), ' ', package.partial, '\n'));
    package.partial.clear();
  }
}

EventLog::Package& EventLog::PackageNamed(std::string_view name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return *found->second;
  return *(by_name_[std::string(name)] = &packages_.emplace_back());
}

absl::Status EventLog::Replay(std::string_view path, LineSink& sink) {
  RETURN_IF_ERROR(prefix_.Check(path));
  for (const Package& package : packages_) {
    SpoolSource source(package.lines);
    RETURN_IF_ERROR(ForEachLine(source, path, [&](const TextLine& line) {
      const size_t space = line.text.find(' ');
      sink.Add({.text = line.text.substr(space + 1),
                .number = ParseInteger(line.text.substr(0, space)).value});
    }));
    if (package.partial_number > last_unplaced_damage_) {
      sink.Add({.text = package.partial, .number = package.partial_number, .unterminated = true});
    }
    sink.Flush();
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::repair
