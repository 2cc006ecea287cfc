#include "extract/spec.h"

#include <algorithm>
#include <filesystem>

#include "extract/lines/lines.h"
#include "extract/spec/pavilion_suite.h"
#include "extract/spec/sections.h"
#include "io/glob.h"
#include "io/whole_input.h"
#include "text/unknown_word.h"

namespace benchsieve::extract {
namespace {

YamlNode SectionOf(const PickedTest& test, std::string_view name) {
  const YamlNode* const section = test.sections.Find(name);
  return section ? *section : YamlNode();
}

absl::StatusOr<LinesEntry> EntryOfPattern(const expr::Pattern& pattern, const std::string& key,
                                          const std::optional<std::string>& name) {
  std::vector<std::string> groups = pattern.GroupNames();
  std::erase(groups, "");
  const auto parsed = expr::Template::Parse(
      name.value_or(std::ranges::count(groups, "name") > 0 ? "{name}" : "Log"),
      expr::Template::Braces::kSingle);
  if (!parsed.ok()) return Error("--name: %s", MessageOf(parsed.status()));

  std::vector<std::string> measured = groups;
  for (const expr::Reference& reference : parsed->References()) {
    std::erase(measured, reference.name);
    if (std::ranges::count(groups, reference.name) > 0) continue;
    const std::vector<std::string_view> known(groups.begin(), groups.end());
    return Error("--name: the pattern %s has no group %s%s", Quoted(pattern.text()), reference.name,
                 DidYouMean(reference.name, known));
  }
  if (measured.empty()) {
    return Error("-e: the pattern %s needs a named group for a value, such as (?P<ms>[\\d.]+)",
                 Quoted(pattern.text()));
  }
  LinesEntry entry = {.name = *parsed, .each = expr::Expression::OfName(key)};
  for (const std::string& group : measured) {
    entry.values.push_back({UnitOfKey(group), expr::Expression::OfName(group)});
  }
  return entry;
}

}  // namespace

std::span<const ReadySpec> ReadySpecs() {
  static constexpr ReadySpec kSpecs[] = {
#include "ready_specs.inc"  // Made from ready/*.yaml by cmake/embed.cmake.
  };
  return kSpecs;
}

absl::StatusOr<Spec> ParseSpec(std::string_view text, const std::string& path,
                               const SpecOptions& options) {
  const YamlPlace file = {path};
  ASSIGN_OR_RETURN(YamlNode root, ParseYaml(text, path));
  ASSIGN_OR_RETURN(PickedTest test, PickTest(std::move(root), options.test, file));
  ASSIGN_OR_RETURN(Variables variables,
                   Variables::Load(test.variables, options.variables, file.In("variables")));
  Spec spec = {
      .name = test.name.empty() ? std::filesystem::path(path).stem().string() : test.name,
      .variables = std::make_shared<const Variables>(std::move(variables)),
      .warnings = test.warnings,
  };
  for (Diagnostic& warning : spec.warnings) warning.path = path;

  RETURN_IF_ERROR(spec.variables->ExpandAll(test.sections, file));
  ASSIGN_OR_RETURN(spec.keys, ReadKeys(SectionOf(test, "result_parse"), options.allow_commands,
                                       file.In("result_parse")));
  RETURN_IF_ERROR(
      ReadEvaluations(SectionOf(test, "result_evaluate"), file.In("result_evaluate"), spec));
  RETURN_IF_ERROR(ReadBenchmarks(SectionOf(test, "benchmarks"), file.In("benchmarks"), spec));
  return spec;
}

absl::StatusOr<Spec> LoadSpec(const std::string& spec, const SpecOptions& options) {
  // The name wins over a file, because a tool's own program is often there: ./stream, ./wrk.
  if (const ReadySpec* ready = FindByName(ReadySpecs(), spec)) {
    return ParseSpec(ready->text, spec, options);
  }
  if (spec != "-" && spec.find_first_of("./") == spec.npos && !PathExists(spec)) {
    return Error("%s: no such file; %s", spec,
                 MessageOf(UnknownWord("ready spec", spec, NamesOf(ReadySpecs()))));
  }
  ASSIGN_OR_RETURN(const std::string text, ReadWholeFile(spec, kYamlLimit));
  absl::StatusOr<Spec> parsed = ParseSpec(text, spec, options);
  if (parsed.ok() || text.find("result_") != text.npos || text.find("benchmarks") != text.npos)
    return parsed;
  return Error("%s\nIs %s a spec? The spec comes first, and then the logs.",
               MessageOf(parsed.status()), spec);
}

absl::StatusOr<Spec> SpecOfPatterns(std::span<const std::string> patterns,
                                    const std::optional<std::string>& name) {
  Spec spec = {.name = "Log"};
  for (const std::string& text : patterns) {
    const absl::StatusOr<expr::Pattern> pattern = expr::Pattern::Compile(text);
    if (!pattern.ok()) return Error("-e: %s", MessageOf(pattern.status()));
    const std::string key = "e" + std::to_string(spec.keys.size() + 1);
    spec.keys.push_back(KeyOfAllMatches(key, *pattern));
    ASSIGN_OR_RETURN(spec.benchmarks.lines.emplace_back(), EntryOfPattern(*pattern, key, name));
  }
  spec.evaluations.push_back({kResultKey, *expr::Expression::Parse("True")});
  spec.evaluation_order = {0};
  return spec;
}

}  // namespace benchsieve::extract
