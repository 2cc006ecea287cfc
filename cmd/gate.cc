#include "cmd/command.h"
#include "cmd/gate_flags.h"
#include "cmd/input_flags.h"
#include "cmd/setters.h"
#include "cmd/style_flags.h"
#include "gate/gate_inputs.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

class GateCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Describe({
        .usage = "[FLAGS] BASE NEW",
        .description =
            R"(Decides whether NEW is worse than BASE, with one error rate for the whole suite.
Each is PATH, LABEL=PATH, or - for standard input. A quoted pattern pools its files.

The headline is PASS, FAIL, or UNDECIDED if the samples can neither show nor rule out a slowdown.

Exit status: 0 nothing failed; 1 a regression, a failed benchmark or a broken limit; 2 a bad call,
bad input or nothing to compare; 3 undecided, with --rule-out, --fail-on or --strict.)",
        .examples = R"(  benchsieve gate base.txt new.txt
  benchsieve gate --rule-out 10% base.txt new.txt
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
    GateJob job = {.query = query_};
    ASSIGN_OR_RETURN(job.options, gate_.Options());
    job.options.allow_empty_base = allow_empty_base_;
    ASSIGN_OR_RETURN(job.reading, input_.Options());
    ASSIGN_OR_RETURN(const std::vector<InputPool> base, ResolveArguments(arguments.first(1)));
    ASSIGN_OR_RETURN(const std::vector<InputPool> next, ResolveArguments(arguments.last(1)));
    RETURN_IF_ERROR(gate_.output().RefuseToSaveOver(base));
    RETURN_IF_ERROR(gate_.output().RefuseToSaveOver(next));
    absl::StatusOr<Exit> exit;
    const auto publish = [&](GateReport& report) {
      if (report.follow_up.empty() && HasDoubts(report.renamed)) {
        report.follow_up = Concat("benchsieve gate --follow-renames", gate_.RuleFlags(), ' ',
                                  ShellWord(arguments[0]), ' ', ShellWord(arguments[1]));
      }
      exit = gate_.Publish(report, style_.CanvasOn(console), console);
    };
    RETURN_IF_ERROR(GateInputs({base, next}, job, console.warnings, publish));
    return exit;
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
