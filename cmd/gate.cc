#include "gate/gate.h"

#include <algorithm>

#include "cmd/command.h"
#include "cmd/gate_flags.h"
#include "cmd/input_flags.h"
#include "cmd/setters.h"
#include "cmd/style_flags.h"
#include "gate/follow_up.h"
#include "query/filter_sink.h"
#include "table/log_keys.h"

namespace benchsieve {
namespace {

bool Names(const GateOptions& options, std::string_view key) {
  const auto mentions = [&](const PolicyRule& rule) { return Mentions(rule.query, key); };
  return std::ranges::count(options.ignored_keys, key) > 0 ||
         std::ranges::any_of(options.policy.rules, mentions);
}

class GateCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Describe({
        .usage = "[FLAGS] BASE NEW",
        .description =
            R"(Decides whether NEW is worse than BASE, with one error rate for the whole suite.
Each is PATH, LABEL=PATH, or - for standard input. A quoted pattern pools its files.

Exit status: 0 pass; 1 a regression, a failed benchmark or a broken limit; 2 a bad call, bad
input or nothing to compare; 3 undecided, with --fail-on or --strict.)",
        .examples = R"(  benchsieve gate base.txt new.txt
  benchsieve gate --threshold 10% --threshold allocs/op=0% --save junit=gate.xml base.txt new.txt
  benchsieve gate --policy benchsieve.yaml --format markdown 'base/*.txt' 'new/*.txt')",
    });
    gate_.DeclareRule(flags);
    flags.Switch("allow-empty-base", "pass if BASE has no results, as on a project's first run",
                 allow_empty_base_);
    flags.Value("filter", "QUERY", "judge only the results that match",
                Parsing(ParseQuery, query_));
    gate_.DeclareOutput(flags);
    style_.Declare(flags);
    input_.Declare(flags);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    if (arguments.size() != 2) {
      return Error(
          "gate takes two inputs, not %d; quote a pattern to pool files\n"
          "usage: benchsieve gate [FLAGS] BASE NEW",
          arguments.size());
    }
    ASSIGN_OR_RETURN(GateOptions options, gate_.Options());
    options.allow_empty_base = allow_empty_base_;
    ASSIGN_OR_RETURN(ReadOptions reading, input_.Options());
    Catalog catalog;
    SampleStore store(catalog, console.warnings);
    FilterSink filter(query_, catalog, store);

    reading.first_may_be_empty = allow_empty_base_;
    reading.hint_if_empty = "; on a project's first run, pass --allow-empty-base";
    RETURN_IF_ERROR(ReadInputs(arguments.first(1), reading, catalog, filter, console.warnings));
    const size_t base_inputs = store.inputs().size();
    reading.first_may_be_empty = false;
    reading.failures_are_enough = true;
    reading.hint_if_empty = "";
    RETURN_IF_ERROR(ReadInputs(arguments.last(1), reading, catalog, filter, console.warnings));
    const auto is_named = [&](std::string_view key) {
      return Names(options, key) || Mentions(query_, key);
    };
    SettleKeys(store, catalog, is_named, console.warnings);

    const std::span<const InputSamples> inputs = store.inputs();
    ASSIGN_OR_RETURN(
        GateReport report,
        Gate(store, {inputs.first(base_inputs), inputs.subspan(base_inputs)}, options));
    report.follow_up = FollowUpCommand(report, catalog);
    if (!report.follow_up.empty()) report.follow_up += gate_.RuleFlags();
    return gate_.Publish(report, style_.CanvasOn(console), console);
  }

 private:
  GateFlags gate_;
  InputFlags input_;
  StyleFlags style_;
  Query query_;
  bool allow_empty_base_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeGateCommand() { return std::make_unique<GateCommand>(); }

}  // namespace benchsieve
