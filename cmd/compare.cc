#include "compare/compare.h"

#include "cmd/command.h"
#include "cmd/input_flags.h"
#include "cmd/old_flags.h"
#include "cmd/setters.h"
#include "cmd/style_flags.h"
#include "compare/arrange.h"
#include "query/filter_sink.h"
#include "render/compare_formats.h"
#include "table/hints.h"
#include "table/log_keys.h"
#include "text/parse_number.h"

namespace benchsieve {
namespace {

absl::StatusOr<double> ParseProbability(std::string_view text) {
  const ParsedNumber<double> number = ParseFloat(text);
  if (number.ok() && number.value >= 0 && number.value <= 1) return number.value;
  return Error("%s is not a number from 0 to 1", Quoted(text));
}

class CompareCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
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
    DeclareOldFlags(flags, layout_, format_);
    flags.Section("Grouping");
    flags.Value("filter", "QUERY", "use only the results that match", Parsing(ParseQuery, query_));
    flags.Value("table", "KEYS", "a table for each value of these (default .config)",
                Parsing(ParseProjection, layout_.table));
    flags.Value("row", "KEYS", "a row for each value of these (default .fullname)",
                Parsing(ParseProjection, layout_.row));
    flags.Value("col", "KEYS", "a column for each value of these (default .file)",
                Parsing(ParseProjection, layout_.column));
    flags.Value("ignore", "KEYS", "pool results that differ only in these",
                Parsing(ParseProjection, layout_.ignore));
    flags.Section("Statistics");
    flags.Value("alpha", "P", "a change is significant if p is at most this (default 0.05)",
                Parsing(ParseProbability, options_.alpha));
    flags.Value("confidence", "LEVEL", "the level of all intervals (default 0.95)",
                Parsing(ParseProbability, options_.confidence));
    flags.Switch("interval", "add each change's estimate and interval, also where the table says ~",
                 options_.estimate_changes);
    flags.Choice("correct", "adjust p for the number of tests, by Holm or Benjamini-Hochberg",
                 kCorrections, options_.correction);
    flags.Section("Output");
    flags.Choice("format", "the output format (default text)", kCompareFormats, format_);
    flags.Choice("sort", "order rows by change, worst first, or by name", kRowOrders, row_order_);
    flags.Switch("changed", "show only the rows with a significant change", only_changed_);
    style_.Declare(flags);
    input_.Declare(flags);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    ASSIGN_OR_RETURN(ReadOptions read_options, input_.Options());
    read_options.first_may_be_empty = arguments.size() > 1;
    Catalog catalog;
    SampleStore store(catalog, console.warnings);
    FilterSink filter(layout_.Restrict(query_), catalog, store);
    RETURN_IF_ERROR(ReadInputs(arguments, read_options, catalog, filter, console.warnings));
    const auto is_named = [&](std::string_view key) {
      return layout_.Names(key) || Mentions(query_, key);
    };
    SettleKeys(store, catalog, is_named, console.warnings);
    HintAtUnmetInputs(store, layout_, console.warnings);

    options_.estimate_changes |= format_->always_estimates;
    const Tables tables(store, layout_);
    Comparison comparison = Compare(tables, options_);
    Arrange(comparison);
    for (const std::string& warning : comparison.warnings)
      console.warnings.Add({.message = warning});
    Canvas canvas = style_.CanvasOn(console);
    format_->write(comparison, canvas);
    if (comparison.tables.empty() && console.out.is_terminal()) {
      console.warnings.Add({.message = comparison.hidden_rows > 0
                                           ? "no row has a significant change"
                                           : "no result matches"});
    }
    return Exit::kDone;
  }

 private:
  void Arrange(Comparison& comparison) const {
    if (only_changed_) HideUnchanged(comparison);
    if (row_order_->sort == nullptr) return;
    for (ComparedTable& table : comparison.tables) row_order_->sort(table);
  }

  InputFlags input_;
  StyleFlags style_;
  Query query_;
  Layout layout_;
  CompareOptions options_;
  const CompareFormat* format_ = kCompareFormats;
  const RowOrder* row_order_ = kRowOrders;
  bool only_changed_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeCompareCommand() { return std::make_unique<CompareCommand>(); }

}  // namespace benchsieve
