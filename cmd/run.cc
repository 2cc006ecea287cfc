#include "cmd/command.h"
#include "cmd/experiment_flags.h"
#include "cmd/gate_flags.h"
#include "cmd/progress.h"
#include "cmd/setters.h"
#include "cmd/style_flags.h"
#include "cmd/why_flag.h"
#include "compare/compare.h"
#include "io/temporary.h"
#include "render/compare/formats.h"
#include "run/paired_session.h"
#include "run/recorded/recording.h"
#include "run/session.h"
#include "text/escape/shell.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

absl::StatusOr<run::Shard> ParseShard(std::string_view text) {
  const std::vector<std::string_view> parts = Split(text, '/');
  const ParsedNumber<int64_t> index = ParseInteger(parts.front());
  const ParsedNumber<int64_t> count = ParseInteger(parts.back());
  if (parts.size() != 2 || !index.ok() || !count.ok() || index.value < 0 ||
      index.value >= count.value) {
    return Error("%s is not I/N with I from 0 to N-1", Quoted(text));
  }
  return run::Shard{static_cast<size_t>(index.value), static_cast<size_t>(count.value)};
}

class RunCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Describe({
        .usage = "[FLAGS] [COMMAND...]",
        .description =
            R"(Measures commands, git revisions or library kernels until the answer is clear, and ends with the
gate's verdict and exit status. Each COMMAND is a variant, and the first is the baseline. With --rev
and no command, it finds the project's benchmarks, and measures both revisions in precise pairs.

Exit status: 0 no regression; 1 a regression, or a sample failed; 2 a bad call, or the new side
does not build; 3 the samples cannot give the answer that a flag asks for; 130 after Ctrl-C.)",
        .examples = R"(  benchsieve run --rev main
  benchsieve run --rev main --why --save html=report.html
  benchsieve run --rev main --build 'cmake -B build && cmake --build build' --suite gbench:build/bench
  benchsieve run 'grep -r TODO src' 'rg TODO src'
  benchsieve run --rev main --harness 'go test -run=NONE -bench={{filter}} -benchtime=100ms'
  benchsieve run --range level=1:2:9 'gzip -{{level}} -k -f corpus.tar'
  benchsieve run -f gemm.yaml -o out --slurm)",
        .takes_shell_commands = true,
    });
    experiment_.Declare(flags);
    flags.Section("Running");
    DeclareWhy(flags, options_.why);
    flags.Switch("record", "with --rev, also store what was measured in the history", records_);
    flags.Switch("check", "find mistakes and print every call, but run nothing", check_);
    flags.Text("o", "DIR",
               "where results go (default .benchsieve/N); - streams them to standard output",
               options_.folder);
    flags.Text("resume", "DIR", "take the samples that this folder still lacks", resumed_);
    flags.Value("shard", "I/N", "take only every Nth point, from the Ith",
                Parsing(ParseShard, options_.shard));
    flags.Switch("slurm", "run the points as an array of Slurm tasks", options_.on_slurm);
    flags.Switch("keep-going", "after a failure, only that variant leaves that point",
                 options_.keep_going);
    flags.Switch("show-output", "show what the commands print, on standard error", shows_output_);
    gate_.DeclareRule(flags);
    gate_.DeclareOutput(flags);
    style_.Declare(flags);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    const bool on_cluster = options_.on_slurm || options_.shard;
    RETURN_IF_ERROR(CheckFlags(on_cluster));
    if (options_.why) RETURN_IF_ERROR(RefuseDurationAsCommand(arguments));
    ASSIGN_OR_RETURN(options_.gate, gate_.Options());
    ASSIGN_OR_RETURN(run::Experiment experiment, experiment_.Load(arguments, resumed_, on_cluster));
    if (records_) {
      ASSIGN_OR_RETURN(recording_, run::Recording::Prepare(experiment));
      // A history needs a value for every benchmark at every commit.
      experiment.measures_identical = true;
    }
    // A report may go into a folder that the build makes.
    options_.after_builds = [this] { return gate_.output().CheckSavedPaths(""); };
    if (experiment.build.empty())
      RETURN_IF_ERROR(gate_.output().CheckSavedPaths(options_.folder.empty() ? ".benchsieve"
                                                                             : options_.folder));
    if (experiment.IsMeasuredInPairs()) return MeasureInPairs(experiment, console);
    if (!gate_.output().IsTextOnly() && experiment.variants.size() != 2) {
      return Error("--format and --save write one verdict, so they need exactly two variants");
    }
    if (experiment.variants.size() == 1 && !gate_.RuleFlags().empty()) {
      return Error("one variant gives no verdict, so leave out%s, or add a baseline",
                   gate_.RuleFlags());
    }
    experiment.runs_elsewhere = options_.on_slurm;
    std::string description;
    ASSIGN_OR_RETURN(const auto plan, run::Plan::Make(std::move(experiment), console.warnings,
                                                      check_ ? &description : nullptr));
    console.warnings.Release();
    if (check_) {
      RETURN_IF_ERROR(run::CheckWithoutRunning(*plan));
      console.out.Write(description);
      return Exit::kDone;
    }
    return Measure(*plan, console);
  }

 private:
  absl::Status CheckFlags(bool on_cluster) const {
    if (!resumed_.empty() && !options_.folder.empty())
      return Error("--resume names the folder, so leave out -o");
    if (options_.on_slurm && options_.shard)
      return Error("--slurm makes the shards itself, so leave out --shard");
    if (records_ && options_.shard) return Error("a shard is only a part, so leave out --record");
    if (options_.why && on_cluster)
      return Error("--why profiles on this machine, so leave out --slurm and --shard");
    if (options_.folder == "-" && on_cluster)
      return Error("shards need a folder, so -o - cannot serve them");
    if (options_.shard && options_.folder.empty() && resumed_.empty()) {
      return Error("--shard needs -o or --resume, with the same folder for all shards");
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Exit> MeasureInPairs(run::Experiment& experiment, Console& console) {
    RETURN_IF_ERROR(run::CheckPairable(experiment, options_));
    const std::string what = Concat(
        experiment.suites.empty() ? "the command" : "the suite ", Join(experiment.suites, " and "),
        ": ", experiment.variants[kNew].name, " against ", experiment.variants[kBase].name);
    if (check_) {
      console.out.Write(Concat("pairs of ", Printable(what), '\n'));
      return Exit::kDone;
    }
    SetRunOptions(console);
    ProgressPrinter progress(console.err, CanShowProgress() && !shows_output_);
    if (!experiment.suites.empty()) progress.Say(what);
    run::PairedSession session(experiment, options_, progress);
    const absl::Status status = session.Run();
    progress.ClearBar();
    RETURN_IF_ERROR(status);
    if (session.interruption() != 0) {
      if (!session.folder().empty()) progress.Say("to go on: " + ResumeCommand(session.folder()));
      return static_cast<Exit>(128 + session.interruption());
    }
    absl::StatusOr<Exit> exit;
    RETURN_IF_ERROR(session.Judge([&](GateReport& report) {
      report.follow_up = CommandToSettle(report, experiment, session.folder());
      exit = gate_.Publish(report, style_.CanvasOn(console), console);
    }));
    RETURN_IF_ERROR(console.out.Flush());
    progress.Say("the samples are in " + session.folder());
    RETURN_IF_ERROR(Record(experiment, session.journals(), progress));
    return exit;
  }

  absl::Status Record(const run::Experiment& experiment, std::span<const run::Journal> journals,
                      ProgressPrinter& progress) const {
    if (!recording_) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::string message, recording_->Store(experiment, journals));
    progress.Say(message);
    return absl::OkStatus();
  }

  void SetRunOptions(Console& console) {
    options_.resumes = !resumed_.empty();
    if (options_.resumes) options_.folder = resumed_;
    if (shows_output_) options_.echo = &console.err;
  }

  std::string ResumeCommand(const std::string& folder, std::string_view flags = "") const {
    return Concat("benchsieve run --resume ", ShellWord(folder), flags, records_ ? " --record" : "",
                  gate_.RuleFlags());
  }

  std::string CommandToSettle(const GateReport& report, const run::Experiment& experiment,
                              const std::string& folder) const {
    if (report.decided || !HasDoubts(report.findings) || options_.stream != nullptr) return "";
    const bool is_short = experiment.budget && *experiment.budget < run::kDefaultBudget;
    return ResumeCommand(
        folder, Concat(experiment.rounds ? " --rounds auto" : "", is_short ? " --budget 5m" : ""));
  }

  absl::StatusOr<Exit> Measure(run::Plan& plan, Console& console) {
    const bool streams = options_.folder == "-";
    TemporaryFolder scratch;
    if (streams) {
      ASSIGN_OR_RETURN(options_.folder, scratch.Make());
      options_.stream = &console.out;
    }
    SetRunOptions(console);
    ProgressPrinter progress(console.err, CanShowProgress() && !shows_output_ && !streams);
    run::Session session(plan, options_, progress);
    const absl::Status status = session.Run();
    progress.ClearBar();
    RETURN_IF_ERROR(status);

    // When samples are streamed, they have standard output to themselves.
    Console for_people = {streams ? console.err : console.out, console.err, console.warnings};
    ASSIGN_OR_RETURN(Exit exit, Report(plan, session, for_people));
    RETURN_IF_ERROR(console.out.Flush());
    const bool is_unfinished = session.interruption() != 0 || session.any_failed();
    if (!streams && !session.folder().empty()) {
      progress.Say(is_unfinished ? "to go on: " + ResumeCommand(session.folder(),
                                                                options_.on_slurm ? " --slurm" : "")
                                 : "the samples are in " + session.folder());
    }
    if (session.interruption() != 0) return static_cast<Exit>(128 + session.interruption());
    if (session.results() != nullptr)
      RETURN_IF_ERROR(Record(plan.experiment, session.journals(), progress));
    return session.any_failed() ? Exit::kMeasuredBad : exit;
  }

  absl::StatusOr<Exit> Report(const run::Plan& plan, run::Session& session,
                              Console& console) const {
    if (session.results() == nullptr || options_.shard) return Exit::kDone;
    Canvas canvas = style_.CanvasOn(console);
    if (gate_.output().PrintsText() && !session.failed_at_once()) {
      ASSIGN_OR_RETURN(const std::unique_ptr<SampleStore> store, session.results()->All());
      WriteCompareText(Compare(Tables(*store, Layout()), {}), canvas);
    }
    if (!session.has_verdicts()) return Exit::kDone;
    const std::vector<run::Variant>& variants = plan.experiment.variants;
    Exit worst = Exit::kDone;
    size_t variant = 0;
    for (GateReport report : session.Reports()) {
      report.follow_up = CommandToSettle(report, plan.experiment, session.folder());
      if (gate_.output().PrintsText())
        canvas.out.Write(Concat('\n', "Verdict on ", variants[++variant].name, ", against ",
                                variants[0].name, '\n'));
      ASSIGN_OR_RETURN(const Exit exit, gate_.Publish(report, canvas, console));
      if (worst != Exit::kMeasuredBad && exit != Exit::kDone) worst = exit;
    }
    return worst;
  }

  ExperimentFlags experiment_;
  GateFlags gate_;
  StyleFlags style_;
  run::RunOptions options_;
  std::string resumed_;
  std::optional<run::Recording> recording_;
  bool records_ = false;
  bool check_ = false;
  bool shows_output_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeRunCommand() { return std::make_unique<RunCommand>(); }

}  // namespace benchsieve
