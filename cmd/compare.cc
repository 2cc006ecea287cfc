
#include "cmd/command.h"
#include "cmd/input_flags.h"
#include "cmd/old_flags.h"
#include "cmd/setters.h"
#include "cmd/style_flags.h"
#include "compare/compare_inputs.h"
#include "render/compare/formats.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

absl::StatusOr<double> ParseProbability(std::string_view text) {
  const bool is_percent = text.ends_with('%');
  const ParsedNumber<double> number =
      ParseFloat(is_percent ? Concat(text.substr(0, text.size() - 1), "e-2") : text);
  if (number.ok() && number.value >= 0 && number.value <= 1) return number.value;
  return Error("%s is not a number from 0 to 1", Quoted(text));
}

class CompareCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.OverrideQuietly();
    flags.Describe({
        .usage = "[FLAGS] INPUT...",
        .description =
            R"(Summarises benchmark results, and compares each input with the first, as benchstat does.
An INPUT is PATH, LABEL=PATH, or - for standard input. A quoted pattern pools its files.
A cell shows a median and its confidence interval; ~ means no significant difference.

KEYS lists .config, .file, .name, .fullname, /KEY of a name, or configuration keys such as goos.
Each may have an order: @first, @alpha, @num, @value, or a list such as @(old new).
'benchsieve filter --help' describes queries.)",
        .examples = R"(  benchsieve old.txt new.txt
  benchsieve --changed --sort delta --format markdown base='old/*.txt' new='new/*.txt'
  benchsieve --filter '.name:Sort .unit:ns/op' --row /size@num --col /algorithm results.txt)",
        .least_arguments = 1,
    });
    DeclareOldFlags(flags, job_.layout, format_);
    flags.Section("Grouping");
    flags.Value("filter", "QUERY", "use only the results that match",
                Parsing(ParseQuery, job_.query));
    flags.Value("table", "KEYS", "a table for each value of these (default .config)",
                Parsing(ParseProjection, job_.layout.table));
    flags.Value("row", "KEYS", "a row for each value of these (default .fullname)",
                Parsing(ParseProjection, job_.layout.row));
    flags.Value("col", "KEYS", "a column for each value of these (default .file)",
                Parsing(ParseProjection, job_.layout.column));
    flags.Value("ignore", "KEYS", "pool results that differ only in these",
                Parsing(ParseProjection, job_.layout.ignore));
    flags.Section("Statistics");
    flags.Value("alpha", "P", "a change is significant if p is at most this (default 0.05)",
                Parsing(ParseProbability, job_.options.alpha));
    flags.Value("confidence", "LEVEL", "the level of all intervals (default 0.95)",
                Parsing(ParseProbability, job_.options.confidence));
    flags.Switch("interval", "add each change's estimate and interval, also where the table says ~",
                 job_.options.estimate_changes);
    flags.Choice("correct", "adjust p for the number of tests, by Holm or Benjamini-Hochberg",
                 kCorrections, job_.options.correction);
    flags.Section("Output");
    flags.Choice("format", "the output format (default text)", kCompareFormats, format_);
    flags.Choice("sort", "order rows by change, worst first, or by name", kRowOrders,
                 job_.row_order);
    flags.Switch("changed", "show only the rows with a significant change", job_.only_changed);
    style_.Declare(flags);
    input_.Declare(flags);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    ASSIGN_OR_RETURN(job_.reading, input_.Options());
    job_.options.estimate_changes |= format_->always_estimates;
    ASSIGN_OR_RETURN(const std::vector<InputPool> pools, ResolveArguments(arguments));
    const auto write = [&](const Comparison& comparison) { Write(comparison, console); };
    RETURN_IF_ERROR(CompareInputs(pools, job_, console.warnings, write));
    return Exit::kDone;
  }

 private:
  void Write(const Comparison& comparison, Console& console) const {
    Canvas canvas = style_.CanvasOn(console);
    format_->write(comparison, canvas);
    if (comparison.tables.empty() && console.out.is_terminal()) {
      console.warnings.Add({.message = comparison.hidden_rows > 0
                                           ? "no row has a significant change"
                                           : "no result matches"});
    }
  }

  InputFlags input_;
  StyleFlags style_;
  CompareJob job_;
  const CompareFormat* format_ = kCompareFormats;
};

}  // namespace

std::unique_ptr<Command> MakeCompareCommand() { return std::make_unique<CompareCommand>(); }

}  // namespace benchsieve
