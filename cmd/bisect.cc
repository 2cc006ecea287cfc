#include <algorithm>

#include "cmd/command.h"
#include "cmd/experiment_flags.h"
#include "cmd/gate_flags.h"
#include "cmd/progress.h"
#include "cmd/report_flags.h"
#include "cmd/style_flags.h"
#include "cmd/why_flag.h"
#include "render/bisect/formats.h"
#include "run/bisect_session.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

class BisectCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Describe({
        .usage = "[FLAGS] GOOD..BAD [COMMAND]",
        .description =
            R"(Finds the commit that made a benchmark slower. It compares the two ends as `run --rev` does, follows
the worst regression through the commits between them, and confirms the culprit against its parent.
A commit that does not build is skipped. Your checkout is never touched. The status is 1 if there is
a culprit, 0 if nothing regressed between the ends, and 3 if that is undecided.)",
        .examples = R"(  benchsieve bisect v1.2..main
  benchsieve bisect v1.2..main --only Parse --why
  benchsieve bisect HEAD~50.. --build 'cmake -B build && cmake --build build' --suite gbench:build/bench
  benchsieve bisect v1.2..main --build make './tool input.txt')",
        .takes_shell_commands = true,
    });
    experiment_.DeclareForBisect(flags);
    flags.Section("Running");
    DeclareWhy(flags, options_.why);
    flags.Text("o", "DIR", "where results go (default .benchsieve/N)", options_.folder);
    flags.Text("resume", "DIR", "go on with the bisection in this folder", resumed_);
    flags.Switch("show-output", "show what the commands print, on standard error", shows_output_);
    gate_.DeclareRule(flags);
    output_.Declare(flags, "list every commit that was tested");
    style_.Declare(flags);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    if (options_.why) RETURN_IF_ERROR(RefuseDurationAsCommand(arguments));
    ASSIGN_OR_RETURN(options_.gate, gate_.Options());
    ASSIGN_OR_RETURN(run::Experiment experiment, Load(arguments));
    RETURN_IF_ERROR(run::CheckPairable(experiment, options_));
    RETURN_IF_ERROR(
        output_.CheckSavedPaths(options_.folder.empty() ? ".benchsieve" : options_.folder));
    if (shows_output_) options_.echo = &console.err;
    ProgressPrinter progress(console.err, CanShowProgress() && !shows_output_);
    run::BisectSession session(experiment, options_, progress);
    const absl::Status status = session.Run();
    progress.ClearBar();
    RETURN_IF_ERROR(status);
    const std::string resume =
        Concat("benchsieve bisect --resume ", ShellWord(session.folder()), gate_.RuleFlags());
    if (session.interruption() != 0) {
      if (!session.folder().empty()) progress.Say("to go on: " + resume);
      return static_cast<Exit>(128 + session.interruption());
    }
    cause::BisectReport report = session.report();
    if (report.ending ? *report.ending == cause::Bisection::Ending::kOutOfTime
                      : report.outcome == Outcome::kUndecided)
      report.follow_up = resume + " --budget 30m";
    RETURN_IF_ERROR(Publish(report, console));
    progress.Say("the samples are in " + session.folder());
    return ExitFor(report.outcome);
  }

 private:
  absl::StatusOr<run::Experiment> Load(std::span<const std::string> arguments) {
    if (resumed_.empty()) {
      if (arguments.empty())
        return Error("name the commits as GOOD..BAD, as in: benchsieve bisect v1.2..HEAD");
      return experiment_.LoadForBisect(arguments[0], arguments.subspan(1));
    }
    if (!options_.folder.empty()) return Error("--resume names the folder, so leave out -o");
    options_.resumes = true;
    options_.folder = resumed_;
    ASSIGN_OR_RETURN(run::Experiment experiment,
                     experiment_.Load(arguments, resumed_, /*needs_fixed_rounds=*/false));
    if (experiment.IsMeasuredInPairs() &&
        std::ranges::all_of(experiment.variants, &run::Variant::IsCommit))
      return experiment;
    return Error("%s holds no bisection; go on with `benchsieve run --resume`", resumed_);
  }

  absl::Status Publish(const cause::BisectReport& report, Console& console) const {
    for (const std::string& warning : report.warnings) console.warnings.Add({.message = warning});
    console.warnings.Release();
    Canvas canvas = style_.CanvasOn(console);
    output_.Print(report, canvas);
    RETURN_IF_ERROR(output_.Save(report, canvas));
    return console.out.Flush();
  }

  ExperimentFlags experiment_;
  GateFlags gate_;
  StyleFlags style_;
  run::RunOptions options_;
  std::string resumed_;
  ReportFlags<cause::BisectFormat> output_{cause::kBisectFormats};
  bool shows_output_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeBisectCommand() { return std::make_unique<BisectCommand>(); }

}  // namespace benchsieve
