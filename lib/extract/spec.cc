#include "extract/spec.h"

#include <algorithm>
#include <filesystem>

#include "extract/spec/pavilion_run.h"
#include "extract/spec/pavilion_suite.h"
#include "extract/spec/sections.h"
#include "io/glob.h"
#include "io/whole_input.h"
#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve::extract {
namespace {

YamlNode SectionOf(const PickedTest& test, std::string_view name) {
  const YamlNode* const section = test.sections.Find(name);
  return section ? *section : YamlNode();
}

// Without the run's own value, a permuted variable would stand for its first item in silence.
void WarnOfUnknownPermutation(const YamlNode& permute_on, const std::string& path, Spec& spec) {
  for (const YamlNode& item : ItemsOf(permute_on)) {
    std::string_view name = item.text;
    ConsumePrefix(name, "var.");
    if (!spec.variables->WasUsedAsList(name)) continue;
    spec.warnings.push_back(
        {.path = path,
         .line = item.line,
         .message = Concat("the test is permuted on ", name,
                           ", so its first value may not be this run's; give the run's build "
                           "folder with --dir, or --var ",
                           name, "=VALUE")});
  }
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
  const PavilionRun run = ReadPavilionRun(options.directory);
  ASSIGN_OR_RETURN(Variables variables,
                   Variables::Load(test.variables, run, options.variables, file.In("variables")));
  Spec spec = {
      .name = test.name.empty() ? std::filesystem::path(path).stem().string() : test.name,
      .variables = std::make_shared<const Variables>(std::move(variables)),
      .warnings = test.warnings,
  };
  for (Diagnostic& warning : spec.warnings) warning.path = path;
  spec.warnings.insert(spec.warnings.end(), run.warnings.begin(), run.warnings.end());

  RETURN_IF_ERROR(spec.variables->ExpandAll(test.sections, file));
  ASSIGN_OR_RETURN(spec.keys, ReadKeys(SectionOf(test, "result_parse"), options.allow_commands,
                                       file.In("result_parse")));
  RETURN_IF_ERROR(
      ReadEvaluations(SectionOf(test, "result_evaluate"), file.In("result_evaluate"), spec));
  RETURN_IF_ERROR(ReadBenchmarks(SectionOf(test, "benchmarks"), file.In("benchmarks"), spec));
  WarnOfUnknownPermutation(test.permute_on, path, spec);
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

}  // namespace benchsieve::extract
