#include "extract/parsers/parser.h"
#include "text/diagnostic.h"
#include "text/json/value.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

using enum Option::Type;
using expr::Map;
using expr::Value;
using Steps = std::span<const std::string_view>;

constexpr Option kJsonOptions[] = {
    {"stop_at", kPattern, "The first line that is no longer JSON. Without it, the file's end."},
    {"exclude", kTexts, "Dotted paths of members to remove, such as stats.raw."},
    {"include_only", kTexts, "Dotted paths of the members to keep."},
};

Value ValueOf(const JsonValue& json) {
  if (json.is_array()) {
    expr::List list;
    list.reserve(json.items().size());
    for (const JsonValue& item : json.items()) list.push_back(ValueOf(item));
    return list;
  }
  if (json.is_object()) {
    Map map;
    for (const JsonValue& member : json.items()) map.Set(member.key(), ValueOf(member));
    return map;
  }
  if (json.is_null()) return {};
  if (const std::optional<bool> flag = json.AsBool()) return *flag;
  // NaN and Infinity stay text.
  return json.is_number() ? expr::Convert(json.text()) : json.text();
}

const Value* MemberAt(const Value& root, Steps steps) {
  const Value* value = &root;
  for (const std::string_view step : steps) {
    value = value && value->map() ? value->map()->Find(step) : nullptr;
  }
  return value;
}

// REQUIRES: the member is there.
Value Without(const Value& root, Steps steps) {
  Map rest;
  for (const auto& [key, member] : *root.map()) {
    if (key != steps[0]) {
      rest.Set(key, member);
    } else if (steps.size() > 1) {
      rest.Set(key, Without(member, steps.subspan(1)));
    }
  }
  return rest;
}

Value With(const Value* root, Steps steps, const Value& member) {
  if (steps.empty()) return member;
  Map map = root && root->map() ? *root->map() : Map();
  map.Set(std::string(steps[0]), With(map.Find(steps[0]), steps.subspan(1), member));
  return map;
}

absl::StatusOr<Value> Parse(const Options& options, std::string_view text, int64_t first_line) {
  JsonPrefix parsed = ParseJsonPrefix(text);
  if (const std::string_view rest = TrimLeft(text.substr(parsed.end));
      parsed.ok() && !rest.empty()) {
    parsed = {.end = text.size() - rest.size(),
              .error = "more follows the value; say where it ends with stop_at"};
  }
  if (!parsed.ok()) {
    return Error("invalid JSON at line %d: %s", first_line - 1 + LineAtOffset(text, parsed.end),
                 parsed.error);
  }
  const auto missing = [&](std::string_view option, std::string_view path) {
    return Error("%s: the JSON at line %d has no member %s", option, first_line, Quoted(path));
  };
  Value whole = ValueOf(parsed.value);
  for (const std::string& path : options.Texts("exclude")) {
    if (!MemberAt(whole, Split(path, '.'))) return missing("exclude", path);
    whole = Without(whole, Split(path, '.'));
  }
  Value kept;
  for (const std::string& path : options.Texts("include_only")) {
    const Value* const member = MemberAt(whole, Split(path, '.'));
    if (member == nullptr) return missing("include_only", path);
    kept = With(&kept, Split(path, '.'), *member);
  }
  return kept.is_null() ? whole : kept;
}

Parser MakeJsonParser(const Options& options) {
  return SectionParser{.ends = [stop = options.Pattern("stop_at")](
                                   std::string_view line) { return stop && stop->IsFoundIn(line); },
                       .parse = std::bind_front(Parse, options)};
}

}  // namespace

ParserKind JsonKind() {
  return {
      .name = "json",
      .summary = "a JSON value, alone or inside a log",
      .description = "The value starts at the line that the parser is called on.",
      .example = "report: {preceded_by: '^BEGIN', stop_at: '^END', include_only: [runs]}",
      .options = kJsonOptions,
      .make = MakeJsonParser,
  };
}

}  // namespace benchsieve::extract
