#include "benchfmt/line.h"

#include <algorithm>

#include "record/name.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve {
namespace {

void RecordUnitLine(std::string_view rest, int64_t number, Recorder& recorder) {
  TakeField(rest);
  const std::string_view unit = TakeField(rest);
  if (unit.empty()) return recorder.Warn(number, "missing unit");
  for (std::string_view pair; !(pair = TakeField(rest)).empty();) {
    const size_t equals = pair.find('=');
    if (equals == 0 || equals == std::string_view::npos) {
      recorder.Warn(number, "expected key=value");
    } else {
      recorder.SetUnitProperty(unit, pair.substr(0, equals), pair.substr(equals + 1), number);
    }
  }
}

// How Go's runtime starts its last words. A test binary that is run on its own prints no `FAIL`
// then.
bool IsCrash(std::string_view text) {
  constexpr std::string_view kStarts[] = {"panic: ",   "fatal error: ", "SIGSEGV: ", "SIGBUS: ",
                                          "SIGABRT: ", "SIGILL: ",      "SIGFPE: ",  "SIGQUIT: "};
  return std::ranges::any_of(kStarts,
                             [&](std::string_view start) { return text.starts_with(start); });
}

void RecordResultLine(std::string_view line, int64_t number, Recorder& recorder) {
  ResultLine result;
  const std::string_view fault = ParseResultLine(line, result);
  if (!fault.empty()) return recorder.Warn(number, std::string(fault));
  recorder.AddResult(result.name, result.iterations, result.values, number);
}

}  // namespace

bool ClaimsToBeResult(std::string_view line) {
  if (!line.starts_with(kNamePrefix)) return false;
  TakeField(line);
  return !line.empty();
}

std::string_view ParseResultLine(std::string_view line, ResultLine& result) {
  result.name = TakeField(line).substr(kNamePrefix.size());
  result.values.clear();

  const std::string_view count = TakeField(line);
  if (count.empty()) return "missing iteration count";
  const ParsedNumber<int64_t> iterations = ParseInteger(count);
  if (iterations.fault == NumberFault::kSyntax) return "parsing iteration count: invalid syntax";
  if (iterations.fault == NumberFault::kRange) return "parsing iteration count: value out of range";
  result.iterations = iterations.value;

  for (std::string_view field; !(field = TakeField(line)).empty();) {
    const ParsedNumber<double> value = ParseFloat(field);
    if (value.fault == NumberFault::kSyntax) return "parsing measurement: invalid syntax";
    if (value.fault == NumberFault::kRange) return "parsing measurement: value out of range";
    const std::string_view unit = TakeField(line);
    if (unit.empty()) return "missing units";
    result.values.push_back({unit, value.value});
  }
  return result.values.empty() ? "missing measurements" : "";
}

bool IsUnitLine(std::string_view line) {
  return line.starts_with("Unit") && TakeField(line) == "Unit";
}

bool IsConfigKey(std::string_view key) {
  if (key.empty() || !IsLowerCase(FirstCodePoint(key).value)) return false;
  while (!key.empty() && key.front() >= 'a' && key.front() <= 'z') key.remove_prefix(1);
  while (!key.empty()) {
    const CodePoint next = FirstCodePoint(key);
    if (next.value == ':' || IsUnicodeSpace(next.value) || IsUpperCase(next.value)) return false;
    key.remove_prefix(next.size);
  }
  return true;
}

std::optional<ConfigLine> ParseConfigLine(std::string_view line) {
  const size_t colon = line.find(':');
  if (colon == std::string_view::npos || !IsConfigKey(line.substr(0, colon))) return std::nullopt;
  const std::string_view rest = line.substr(colon + 1);
  const size_t blanks = std::min(rest.find_first_not_of(" \t"), rest.size());
  if (blanks == 0 && !rest.empty()) return std::nullopt;
  return ConfigLine{line.substr(0, colon), rest.substr(blanks)};
}

std::optional<std::string_view> ParseFailureLine(std::string_view line) {
  if (line.starts_with("FAIL\t") || IsCrash(line)) return "";
  // The name is already on the line if a benchmark fails after its first iteration.
  if (line.starts_with(kNamePrefix)) {
    const std::string_view name = TakeField(line);
    if (IsCrash(TrimLeft(line)) && !TrimLeft(line).starts_with("panic")) return name;
  }
  line = TrimLeft(line);
  if (!ConsumePrefix(line, "--- FAIL:")) return std::nullopt;
  return TakeField(line);
}

void RecordLine(std::string_view line, int64_t number, Recorder& recorder) {
  if (const std::optional<std::string_view> name = ParseFailureLine(line)) {
    recorder.AddFailure(*name, Trim(line), number);
  } else if (line == "FAIL") {
    // It sums up the failures before it, if there are any.
    if (recorder.counts().failures == 0) recorder.AddFailure("", line, number);
  } else if (ClaimsToBeResult(line)) {
    RecordResultLine(line, number, recorder);
  } else if (IsUnitLine(line)) {
    RecordUnitLine(line, number, recorder);
  }
  // A panic is both a failure and, by its form, configuration.
  if (const std::optional<ConfigLine> config = ParseConfigLine(line)) {
    recorder.SetConfig(config->key, config->value, number);
  }
}

}  // namespace benchsieve
