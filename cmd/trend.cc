#include "trend/trend.h"

#include <algorithm>

#include "analysis/load.h"
#include "cmd/command.h"
#include "cmd/input_flags.h"
#include "cmd/report_flags.h"
#include "cmd/setters.h"
#include "cmd/style_flags.h"
#include "cmd/verdict_values.h"
#include "gate/settings.h"
#include "history/selection.h"
#include "input/asv_pools.h"
#include "render/trend/formats.h"
#include "run/recorded/measured_pairs.h"
#include "text/number/parse.h"

namespace benchsieve {
namespace {

absl::StatusOr<size_t> ParsePointCount(std::string_view text) {
  const ParsedNumber<int64_t> count = ParseInteger(text);
  if (count.ok() && count.value > 0) return count.value;
  return Error("%s is no number of points, such as 5", Quoted(text));
}

class TrendCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Describe({
        .usage = "[FLAGS] INPUT...",
        .description =
            R"(Finds where in a history each benchmark changed, by a step or by slow creep.
A history is a file for each commit, oldest first, one file with "commit:" lines, or what
'benchsieve history' has stored: the input "history:" is all of that up to HEAD.

Exit status: 0, also if something changed; 1 with --fail-within, a recent regression or a failure
at the last point; 2 a bad call or bad input; 3 undecided, with --strict.)",
        .examples =
            R"(  benchsieve convert --set commit=$(git rev-parse --short HEAD) new.txt >> history.txt
  benchsieve trend --git . --fail-within 5 --save html=trend.html history.txt
  benchsieve trend --save html=trend.html history:
  benchsieve trend --by date 'nightly/*.txt')",
        .least_arguments = 1,
    });
    flags.Section("History");
    flags.Value("by", "KEY[@ORDER]", "what a point is (default commit, or else .file)",
                [this](const std::string& text) { return SetAxis(text); });
    flags.Value("git", "DIR",
                "order the points by this repository, and name the commits of changes",
                [this](const std::string& path) {
                  options_.repository = path;
                  return path.empty() ? Error("the folder is missing") : absl::OkStatus();
                });
    flags.Value("filter", "QUERY", "follow only the results that match",
                Parsing(ParseQuery, query_));
    flags.Repeated(
        "ignore", "KEYS", "pool results that differ only in these configuration keys",
        [this](const std::string& text) { return AddIgnoredKeys(text, options_.ignored_keys); });
    flags.Switch("same-machine", "blame no step on a change of cpu or of the core count",
                 options_.same_machine);
    flags.Section("Verdict");
    flags.Repeated("threshold", "[UNIT=]PERCENT",
                   "the least change to report (default 5%); repeat it for single units",
                   [this](const std::string& text) {
                     return SetThreshold(text, options_.threshold, options_.unit_thresholds);
                   });
    flags.Value("false-alarms", "PERCENT",
                "the chance that a steady history shows any change at all (default 5%)",
                Parsing(ParseFalseAlarms, options_.false_alarms));
    flags.Value("fail-within", "N",
                "exit with 1 if a regression that still holds began in the last N points",
                Parsing(ParsePointCount, options_.fail_within));
    flags.Switch("strict", "exit with 3 if no series has enough points to be judged", strict_);
    output_.Declare(flags, "list every series, the steady too");
    style_.Declare(flags);
    input_.Declare(flags);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    if (options_.by_has_order && !options_.repository.empty()) {
      return Error("--git gives the order, so --by cannot have one too");
    }
    ResultLoader loader(query_, console.warnings);
    ASSIGN_OR_RETURN(std::vector<InputPool> pools, ResolveArguments(arguments));
    ASSIGN_OR_RETURN(pools, JoinIfAsvFiles(std::move(pools)));
    RETURN_IF_ERROR(output_.RefuseToSaveOver(pools));
    RETURN_IF_ERROR(UseStore(pools, console.warnings));
    ASSIGN_OR_RETURN(trend::Report report, Analyse(pools, loader));
    for (const InputPool& pool : pools) {
      if (pool.stored) RETURN_IF_ERROR(run::AddMeasuredPairs(*pool.stored, query_, report));
    }
    for (const Diagnostic& warning : report.warnings) console.warnings.Add(warning);
    console.warnings.Release();
    Canvas canvas = style_.CanvasOn(console);
    output_.Print(report, canvas);
    RETURN_IF_ERROR(output_.Save(report, canvas));
    const bool is_excused = report.outcome == Outcome::kUndecided && !strict_;
    return is_excused ? Exit::kDone : ExitFor(report.outcome);
  }

 private:
  absl::Status SetAxis(std::string_view text) {
    ASSIGN_OR_RETURN(const Projection fields, ParseProjection(text));
    using enum Key::Kind;
    const Key::Kind kind = fields.size() == 1 ? fields[0].key.kind : kConfig;
    if (kind != kSetting && kind != kFile && kind != kNamePiece) {
      return Error("%s is not one key, such as date, .file or /version", Quoted(text));
    }
    options_.by = fields[0];
    options_.by_has_order = text.find('@', text.find(fields[0].key.text) +
                                               fields[0].key.text.size()) != std::string_view::npos;
    return absl::OkStatus();
  }

  // Stored results come with their repository, and with the regressions that were accepted.
  absl::Status UseStore(std::span<InputPool> pools, Warnings& warnings) {
    const auto pool =
        std::ranges::find_if(pools, [](const InputPool& one) { return one.stored != nullptr; });
    const bool is_by_commit =
        !options_.by || (options_.by->key.text == kCommitKey && !options_.by_has_order);
    if (pool == pools.end() || !is_by_commit) return absl::OkStatus();
    const history::Store& store = pool->stored->store;
    options_.from_store = true;
    for (InputPool& one : pools) one.follows_main_line = true;
    if (options_.repository.empty()) options_.repository = store.repository().directory();
    ASSIGN_OR_RETURN(options_.acceptances, history::ReadAcceptances(store, warnings));
    return absl::OkStatus();
  }

  absl::StatusOr<trend::Report> Analyse(std::span<const InputPool> pools,
                                        ResultLoader& loader) const {
    const history::Selection* stored = pools.size() == 1 ? pools[0].stored.get() : nullptr;
    if (stored != nullptr && stored->results.empty() && !stored->pairs.empty() &&
        options_.fail_within == 0)
      return run::ReportWithoutResults(*stored, options_);
    RETURN_IF_ERROR(Read(pools, loader));
    std::vector<std::string> named = options_.ignored_keys;
    if (options_.by) named.push_back(options_.by->key.text);
    return trend::Analyse(loader.Finish(named), options_);
  }

  // An empty input is only a gap here, since which run is the newest is not known yet.
  absl::Status Read(std::span<const InputPool> pools, ResultLoader& loader) const {
    ASSIGN_OR_RETURN(ReadOptions reading, input_.Options());
    reading.failures_are_enough = true;
    // Harnesses keep their dates and commits in what is otherwise left out as context.
    reading.formats.context |= options_.by && options_.by->key.kind == Key::Kind::kSetting;
    for (const InputPool& pool : pools) {
      // The other files of a pool would hide that a part of the last run is missing.
      const bool is_needed = pools.size() == 1 ? pool.inputs.size() == 1
                                               : &pool == &pools.back() && pool.inputs.size() > 1 &&
                                                     options_.fail_within > 0;
      reading.first_may_be_empty = !is_needed;
      RETURN_IF_ERROR(loader.Read({&pool, 1}, reading));
    }
    return absl::OkStatus();
  }

  trend::Options options_;
  Query query_;
  InputFlags input_;
  StyleFlags style_;
  ReportFlags<trend::Format> output_{trend::kFormats};
  bool strict_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeTrendCommand() { return std::make_unique<TrendCommand>(); }

}  // namespace benchsieve
