#include <optional>

#include "benchfmt/writer.h"
#include "cmd/command.h"
#include "cmd/input_flags.h"
#include "extract/manual.h"
#include "extract/report.h"
#include "extract/spec.h"
#include "input/arguments.h"
#include "io/spool.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

struct Format {
  std::string_view name;
  bool is_json;
};
constexpr Format kFormats[] = {{"bench", false}, {"json", true}};

class ExtractCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags_ = &flags;
    flags.Describe({
        .usage = "[FLAGS] {SPEC | -e REGEX...} [LOG...]",
        .description =
            R"(Turns logs into benchmark lines. Each LOG is one run; with none, standard input is read.
SPEC is the name of a ready spec (see --list), a Pavilion test file, or a file like this:

  result_parse:
    regex:
      threads: {regex: '^threads: (\d+)'}
      took: {regex: 'step took (\S+)', match_select: all}
  benchmarks:
    lines:
      - name: Solve/threads={threads}
        values: {sec/op: quantity(took)}

Exit status: 1 if a log tells of a failure or lacks a value, 2 for a bad spec or call.
Other commands read logs directly with --spec or -e.)",
        .examples = R"(  benchsieve extract fio run-*.log > new.txt
  benchsieve extract solver.yaml solver.log --explain
  benchsieve extract -e '^(?P<name>\w+): (?P<req_per_s>[\d.]+) requests' redis.log
  benchsieve compare --spec solver.yaml old='a/*.log' new='b/*.log')",
    });
    flags.Choice("format", "benchmark lines (the default), or each log's keys", kFormats, format_);
    spec_flags_.Declare(flags);
    flags.Section("Without a spec");
    spec_flags_.DeclarePatterns(flags);
    flags.Section("Writing a spec");
    flags.Switch("explain", "show on standard error where each key's value came from", explain_);
    flags.Switch("list", "list the ready specs, the parsers and the functions", list_);
    flags.Text("doc", "PARSER", "describe a parser and its options", parser_to_describe_);
    flags.Text("print-spec", "NAME", "print a ready spec, to adapt it", spec_to_print_);
    flags.Suggest(NamesOf(extract::ReadySpecs()));
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    if (list_ || parser_to_describe_ || spec_to_print_) {
      ASSIGN_OR_RETURN(const std::string text, Manual());
      console.out.Write(text);
      return Exit::kDone;
    }
    ASSIGN_OR_RETURN(const extract::Spec spec, TakeSpec(arguments));
    for (const Diagnostic& warning : spec.warnings) console.warnings.Add(warning);
    ASSIGN_OR_RETURN(const std::vector<std::string> logs, Logs(spec, arguments));

    // Nothing is printed until every log has been read, so that exit status 2 has no results.
    HeldOutput out;
    Catalog catalog;
    BenchWriter writer(catalog, out);
    bool succeeded = true;
    for (const std::string& log : logs) {
      ASSIGN_OR_RETURN(const extract::Results results,
                       Extract(spec, {.log = log, .directory = spec_flags_.options.directory}));
      const std::string& title = log.empty() ? spec.name : log;
      if (explain_) {
        console.err.Write(Concat(Printable(title), ":\n", Explain(results)));
        RETURN_IF_ERROR(console.err.Flush());
      }
      if (format_->is_json) {
        out.Write(ToJson(spec, results));
        succeeded &= results.passed();
        continue;
      }
      Recorder recorder({.path = title}, catalog, writer, console.warnings);
      succeeded &= RecordResults(spec, results, recorder);
      RETURN_IF_ERROR(recorder.Finish());
    }
    RETURN_IF_ERROR(out.MoveTo(console.out));
    return succeeded ? Exit::kDone : Exit::kMeasuredBad;
  }

 private:
  absl::StatusOr<std::string> Manual() const {
    if (parser_to_describe_) return extract::DescribeParser(*parser_to_describe_);
    if (spec_to_print_) return extract::ReadySpecText(*spec_to_print_);
    return extract::ListEverything();
  }

  // Removes SPEC from the arguments.
  absl::StatusOr<extract::Spec> TakeSpec(std::span<const std::string>& arguments) const {
    ASSIGN_OR_RETURN(std::optional<extract::Spec> of_patterns, spec_flags_.SpecOfPatterns());
    if (of_patterns) return *std::move(of_patterns);
    if (arguments.empty()) return flags_->UsageError("give a SPEC or -e REGEX");
    return LoadSpec(std::exchange(arguments, arguments.subspan(1))[0], spec_flags_.options);
  }

  // Returns the paths of the logs, or one empty path if there is no log and the spec needs none.
  absl::StatusOr<std::vector<std::string>> Logs(const extract::Spec& spec,
                                                std::span<const std::string> arguments) const {
    std::vector<std::string> logs;
    ASSIGN_OR_RETURN(const std::vector<InputPool> pools, ResolveArguments(arguments));
    for (const InputPool& pool : pools) {
      for (const Input& input : pool.inputs) logs.push_back(input.path);
    }
    if (!logs.empty()) return logs;
    const std::string& directory = spec_flags_.options.directory;
    const std::string implied = directory.empty() ? "-" : Concat(directory, '/', extract::kRunLog);
    return std::vector{ReadsLog(spec.keys) ? implied : ""};
  }

  const Flags* flags_ = nullptr;
  const Format* format_ = &kFormats[0];
  SpecFlags spec_flags_;
  bool explain_ = false;
  bool list_ = false;
  std::optional<std::string> parser_to_describe_;
  std::optional<std::string> spec_to_print_;
};

}  // namespace

std::unique_ptr<Command> MakeExtractCommand() { return std::make_unique<ExtractCommand>(); }

}  // namespace benchsieve
