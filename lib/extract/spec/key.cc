#include "extract/spec/key.h"

#include <algorithm>
#include <map>

#include "expr/identifier.h"
#include "extract/spec/parsed_spec.h"
#include "extract/spec/pavilion_suite.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

bool IsDefaults(std::string_view key) { return key == "_defaults" || key == "_default"; }

std::vector<Option> AllOptionsOf(const ParserKind& kind) {
  std::vector<Option> all(kind.options.begin(), kind.options.end());
  all.insert(all.end(), kind.CommonOptions().begin(), kind.CommonOptions().end());
  return all;
}

absl::StatusOr<YamlNode> ReadDefaults(const ParserKind& kind, const YamlNode& keys,
                                      const YamlPlace& place) {
  std::vector<Option> known = AllOptionsOf(kind);
  for (Option& option : known) option.required = false;
  YamlNode defaults;
  for (const YamlNode& member : keys.items) {
    if (!IsDefaults(member.key)) continue;
    RETURN_IF_ERROR(Options::Read(known, member, {}, place.In(member.key)).status());
    MergeInto(defaults, member);
  }
  return defaults;
}

absl::Status ReadLineOptions(const Options& options, const YamlPlace& place, Key& key) {
  ASSIGN_OR_RETURN(key.select, place.At(options.Line("match_select"))
                                   .Blame(MatchSelect::Parse(options.Text("match_select"))));
  for (const expr::Pattern& pattern : options.Patterns("preceded_by")) {
    key.window.push_back(pattern.text().empty() ? std::nullopt : std::optional(pattern));
  }
  key.window.push_back(options.Pattern("for_lines_matching"));

  std::optional<expr::Pattern> first = key.window.front();
  const auto* const line_parser = std::get_if<LineParser>(&key.parser);
  if (!first && key.window.size() == 1 && line_parser) first = line_parser->needs;
  if (first) key.triggers.push_back(Trigger::Of(*first));
  if (!first || !line_parser) return absl::OkStatus();
  for (const expr::Pattern& heading : line_parser->headings) {
    key.triggers.push_back(Trigger::Of(heading));
  }
  return absl::OkStatus();
}

absl::StatusOr<Key> ReadKey(const ParserKind& kind, const YamlNode& node, const YamlNode& defaults,
                            const YamlPlace& place) {
  Key key = {.label = node.key, .parser_name = kind.name};
  for (const std::string_view name : Split(node.key, ',')) {
    RETURN_IF_ERROR(CheckKeyName(key.names.emplace_back(Trim(name)), node.key_line, place));
  }
  if (node.is_scalar() || node.is_list()) {
    return place.Fault(node.line, Concat("expected a map of options, as in ", kind.example));
  }
  ASSIGN_OR_RETURN(const Options options, Options::Read(AllOptionsOf(kind), node, defaults, place));
  key.parser = kind.make(options);

  const bool is_result = key.label == kResultKey;
  const std::string action = options.Text("action");
  key.action = FindByName(Actions(), is_result && action != "store_false" ? "store_true" : action);
  key.per_file = &PerFiles().front();
  if (kind.reads == ParserKind::Reads::kNothing) return key;

  key.files = options.Texts("files");
  key.per_file = FindByName(PerFiles(), options.Text("per_file"));
  if (std::ranges::count(key.names, kResultKey) > 0 && !key.per_file->suits_result) {
    return place.Fault(options.Line("per_file"),
                       Concat("per_file ", key.per_file->name,
                              " gives no verdict; for result use first, last, all or any"));
  }
  if (kind.reads == ParserKind::Reads::kLines)
    RETURN_IF_ERROR(ReadLineOptions(options, place, key));
  return key;
}

}  // namespace

absl::Status CheckKeyName(const std::string& name, int line, const YamlPlace& place) {
  if (!expr::IsIdentifier(name)) {
    return place.Fault(
        line, Concat("bad key ", Quoted(name), "; use letters, digits and _, and no digit first"));
  }
  if (name == kPerFileKey || name == kErrorsKey || name == "return_value") {
    return place.Fault(line, Concat("the key ", name, " is reserved"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Key>> ReadKeys(const YamlNode& section, bool allow_commands,
                                          const YamlPlace& place) {
  RETURN_IF_ERROR(place.ExpectKeys(section, NamesOf(ParserKinds()), "parser"));
  std::vector<Key> keys;
  std::map<std::string, int> lines_by_name;
  for (const YamlNode& group : section.items) {
    const ParserKind& kind = *FindByName(ParserKinds(), group.key);
    RETURN_IF_ERROR(place.In(group.key).ExpectMap(group));
    ASSIGN_OR_RETURN(const YamlNode defaults, ReadDefaults(kind, group, place.In(group.key)));
    for (const YamlNode& node : group.items) {
      if (IsDefaults(node.key)) continue;
      const YamlPlace here = place.In(group.key).In(node.key);
      if (kind.runs_commands && !allow_commands) {
        return here.Fault(node.key_line,
                          "this runs a command; if you trust the spec, add --allow-commands");
      }
      ASSIGN_OR_RETURN(keys.emplace_back(), ReadKey(kind, node, defaults, here));
      for (const std::string& name : keys.back().names) {
        if (keys.back().drops(name)) continue;
        if (const auto [first, is_new] = lines_by_name.emplace(name, node.key_line); !is_new) {
          return here.Fault(node.key_line, absl::StrFormat("the key %s is already set on line %d",
                                                           name, first->second));
        }
      }
    }
  }
  return keys;
}

Key KeyOfAllMatches(const std::string& name, const expr::Pattern& pattern,
                    std::span<const expr::Pattern> headings) {
  LineParser parser = RegexParser(pattern);
  parser.headings.assign(headings.begin(), headings.end());
  std::vector<Trigger> triggers = {Trigger::Of(pattern)};
  for (const expr::Pattern& heading : headings) triggers.push_back(Trigger::Of(heading));
  return {.label = name,
          .names = {name},
          .parser_name = "regex",
          .parser = std::move(parser),
          .files = {std::string(kRunLog)},
          .window = {std::nullopt},
          .triggers = std::move(triggers),
          .select = {.kind = MatchSelect::Kind::kAll},
          .action = FindByName(Actions(), "store"),
          .per_file = &PerFiles().front()};
}

}  // namespace benchsieve::extract
