#include "cmd/experiment_flags.h"

#include <algorithm>

#include "git/revisions.h"
#include "io/whole_input.h"
#include "run/store/saved_experiment.h"
#include "run/suites/kinds.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using run::MemberOf;
using run::Scalar;
using run::SetMember;

// These keys may be changed when an experiment is resumed.
constexpr std::string_view kResumableKeys[] = {"rounds", "budget", "timeout"};

Flags::Setter Collecting(std::vector<std::string>& values) {
  return [&values](const std::string& value) {
    values.push_back(value);
    return absl::OkStatus();
  };
}

YamlNode CommaList(std::string_view text) {
  std::vector<std::string> items;
  for (const std::string_view item : Split(text, ',')) items.emplace_back(Trim(item));
  return run::ListOf(items);
}

// a, b, ..., z, then v27.
std::string LetterName(size_t index) {
  return index < 26 ? std::string(1, static_cast<char>('a' + index))
                    : "v" + std::to_string(index + 1);
}

// Puts the two commits that `git diff` would compare in the place of each range. `A...` stays one
// revision, the merge base, so that the working tree can be the other.
std::vector<std::string> WithRangesSplit(std::span<const std::string> arguments) {
  std::vector<std::string> revisions;
  for (const std::string& argument : arguments) {
    const std::optional<git::RevisionRange> range = git::ParseRevisionRange(argument);
    if (!range || range->from_merge_base) {
      revisions.push_back(argument);
      if (range && !range->to.empty()) revisions.push_back(range->to);
    } else {
      for (const std::string& end : {range->from, range->to})
        revisions.push_back(end.empty() ? "HEAD" : end);
    }
  }
  return revisions;
}

std::string RevisionName(const std::string& revision) {
  if (revision == run::kWorkingTree) return "working-tree";
  return git::ParseRevisionRange(revision) ? "merge-base" : revision;
}

}  // namespace

void ExperimentFlags::DeclareKey(Flags& flags, const std::string& key, std::string placeholder,
                                 std::string help) {
  flags.Value(key, std::move(placeholder), std::move(help), [this, key](const std::string& value) {
    SetMember(keys_, key, key == "counters" ? CommaList(value) : Scalar(value));
    return absl::OkStatus();
  });
}

void ExperimentFlags::DeclareHarnesses(Flags& flags) {
  flags.Texts(
      "suite", "KIND[:TARGET]",
      Concat("benchmarks to build and measure in pairs: ", run::ListSuiteKinds(),
             " (default: found from the project's files); words after -- go to their harness"),
      suites_);
  flags.Repeated("harness", "COMMAND",
                 "a command that prints its own results; {{filter}} in it selects the benchmarks "
                 "that are still open, and {{output}} is a file to read them from",
                 Collecting(harnesses_));
}

void ExperimentFlags::DeclareOnlyAndBuild(Flags& flags) {
  flags.Repeated("only", "BENCHMARK", "keep only this benchmark of a harness; may be repeated",
                 Collecting(only_));
  DeclareKey(flags, "build", "COMMAND", "run once for each variant, untimed");
}

void ExperimentFlags::DeclareForBisect(Flags& flags) {
  flags.Section("What to measure");
  DeclareHarnesses(flags);
  DeclareOnlyAndBuild(flags);
  flags.Text("f", "FILE", "an experiment in YAML; flags win over its keys", file_);
  DeclareKey(flags, "threads", "N", "set OMP_NUM_THREADS, GOMAXPROCS and the like");
  flags.Section("How long");
  DeclareKey(flags, "budget", "DURATION", "for the whole search, builds included (default 30m)");
  DeclareKey(flags, "timeout", "DURATION", "a commit with a sample that takes longer is skipped");
  DeclareKey(flags, "seed", "N", "of the random order");
  // A bisection always measures so, but takes the flag as `run` does.
  flags.Section("");
  flags.Switch("paired", "", paired_);
}

void ExperimentFlags::Declare(Flags& flags) {
  flags.Section("What to measure");
  DeclareHarnesses(flags);
  flags.Switch("paired", "measure two commands, harnesses or revisions in pairs, as a suite is",
               paired_);
  flags.Repeated(
      "rev", "REVISION",
      "a variant for each git revision; . is the working tree, and is added if there is only one. "
      "main... is where HEAD left main; A..B and A...B are two, as for git diff",
      Collecting(revisions_));
  flags.Repeated("n", "NAME", "name the variants, in order (default a, b, ... or the revision)",
                 Collecting(names_));
  flags.Text("f", "FILE", "an experiment in YAML; flags win over its keys", file_);
  DeclareKey(flags, "name", "NAME", "the benchmark's name (default Command)");
  flags.Repeated(
      "range", "VAR=RANGE",
      "measure at each value of a,b,c or a:b or a:step:b or a:*factor:b; use it as {{VAR}}",
      [this](const std::string& text) { return AddRange(text); });
  DeclareOnlyAndBuild(flags);
  DeclareKey(flags, "prepare", "COMMAND", "run before each sample, untimed");
  DeclareKey(flags, "cleanup", "COMMAND", "run after each sample, untimed");
  DeclareKey(flags, "threads", "N", "set OMP_NUM_THREADS, GOMAXPROCS and the like");
  DeclareKey(flags, "counters", "EVENT,...",
             "count perf events; with a final ?, one may be missing");
  flags.Section("How long");
  DeclareKey(
      flags, "rounds", "N|auto",
      "auto goes on until the verdict is clear (the default with several variants; else 10)");
  DeclareKey(flags, "budget", "DURATION", "no round starts after this (default 5m with auto)");
  DeclareKey(flags, "warmup", "N",
             "unrecorded samples of each variant and point (default 1; harness 0)");
  DeclareKey(flags, "timeout", "DURATION", "a sample that takes longer fails");
  DeclareKey(flags, "seed", "N", "of the random order");
  flags.Switch("no-shuffle", "finish each point before the next, with the variants in order",
               keeps_order_);
}

absl::Status ExperimentFlags::AddRange(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    return Error("%s is not VAR=RANGE, such as n=1:9", Quoted(text));
  if (ranges_.Find(text.substr(0, equals)) != nullptr)
    return Error("%s has a range already", Quoted(text.substr(0, equals)));
  const std::string_view range = text.substr(equals + 1);
  // A comma in parentheses is a function's.
  const bool is_list = range.find(',') < range.find('(');
  SetMember(ranges_, text.substr(0, equals),
            is_list ? CommaList(range) : Scalar(std::string(range)));
  return absl::OkStatus();
}

// Takes the words that are for a suite's harness out of `commands`. No command starts with a dash.
absl::Status ExperimentFlags::AddSuites(std::span<const std::string>& commands,
                                        YamlNode& document) const {
  std::vector<std::string> suites = suites_;
  const bool names_nothing =
      harnesses_.empty() && (commands.empty() || commands[0].starts_with('-')) &&
      document.Find("calls") == nullptr && document.Find("suites") == nullptr;
  if (suites.empty() && names_nothing && !revisions_.empty()) {
    ASSIGN_OR_RETURN(suites.emplace_back(), run::DetectSuite("."));
  }
  if (!suites.empty()) SetMember(document, "suites", run::ListOf(suites));
  if (document.Find("suites") == nullptr || commands.empty()) return absl::OkStatus();
  SetMember(document, "suite_arguments", run::ListOf({commands.begin(), commands.end()}));
  commands = {};
  return absl::OkStatus();
}

absl::Status ExperimentFlags::AddVariants(std::span<const std::string> commands,
                                          YamlNode& document) const {
  std::vector<std::string> lines = harnesses_;
  lines.insert(lines.end(), commands.begin(), commands.end());
  std::vector<std::string> revisions = WithRangesSplit(revisions_);
  if (revisions.size() == 1) revisions.emplace_back(run::kWorkingTree);
  if (!revisions.empty() && lines.size() > 1) {
    return Error("--rev takes one command, and there are %d; put a command with spaces in quotes",
                 lines.size());
  }
  const bool keeps_variants = lines.size() == 1 && document.Find("variants") != nullptr;
  const size_t count = !revisions.empty() ? revisions.size() : keeps_variants ? 0 : lines.size();
  if (names_.size() > count) return Error("-n: there are more names than variants");

  YamlNode variants;
  for (size_t i = 0; i < count; ++i) {
    std::string name = revisions.empty() ? LetterName(i) : RevisionName(revisions[i]);
    if (i < names_.size()) name = names_[i];
    if (variants.Find(name) != nullptr) Append(name, '#', std::to_string(i + 1));
    YamlNode& variant = MemberOf(variants, name);
    if (!revisions.empty() && revisions[i].empty()) return Error("--rev: the revision is empty");
    if (!revisions.empty()) SetMember(variant, "rev", Scalar(revisions[i]));
    if (lines.size() > 1) SetMember(variant, "command", Scalar(lines[i]));
  }
  if (count > 0) SetMember(document, "variants", std::move(variants));
  if (lines.empty()) return absl::OkStatus();
  YamlNode calls = {.kind = YamlNode::Kind::kList, .items = {YamlNode()}};
  SetMember(calls.items[0], harnesses_.empty() ? "command" : "harness",
            Scalar(lines.size() > 1 ? "{{command}}" : lines[0]));
  SetMember(document, "calls", std::move(calls));
  return absl::OkStatus();
}

absl::StatusOr<run::Experiment> ExperimentFlags::Load(std::span<const std::string> commands,
                                                      const std::string& resumed,
                                                      bool needs_fixed_rounds) const {
  YamlNode changes = keys_;
  if (keeps_order_) SetMember(changes, "shuffle", Scalar("false"));
  if (paired_) SetMember(changes, "paired", Scalar("true"));
  if (!only_.empty()) SetMember(changes, "only", run::ListOf(only_));
  YamlNode document;
  std::string path = file_;
  if (!resumed.empty()) {
    const auto is_resumable = [](const YamlNode& member) {
      return std::ranges::count(kResumableKeys, member.key) > 0;
    };
    const size_t others = commands.size() + suites_.size() + harnesses_.size() + revisions_.size() +
                          names_.size() + ranges_.items.size() + file_.size();
    if (others > 0 || !std::ranges::all_of(changes.items, is_resumable)) {
      return Error(
          "--resume goes on with the saved experiment; only --rounds, --budget and --timeout can "
          "change it");
    }
    ASSIGN_OR_RETURN(std::tie(document, path), run::LoadSaved(resumed));
  } else if (!file_.empty()) {
    ASSIGN_OR_RETURN(const std::string text, ReadWholeFile(file_, kYamlLimit));
    ASSIGN_OR_RETURN(document, ParseYaml(text, file_));
    // The file is checked first, because the flags below assume that its keys have the right
    // shapes.
    RETURN_IF_ERROR(run::ParseExperiment(document, path).status());
  }
  for (const YamlNode& member : changes.items) SetMember(document, member.key, member);
  for (const YamlNode& range : ranges_.items)
    SetMember(MemberOf(document, "range"), range.key, range);
  RETURN_IF_ERROR(AddSuites(commands, document));
  RETURN_IF_ERROR(AddVariants(commands, document));
  const YamlNode* rounds = document.Find("rounds");
  if (needs_fixed_rounds && (rounds == nullptr || rounds->is_null() || rounds->text == "auto")) {
    SetMember(document, "rounds", Scalar("10"));
  }
  return run::ParseExperiment(std::move(document), path);
}

absl::StatusOr<run::Experiment> ExperimentFlags::LoadForBisect(
    const std::string& range, std::span<const std::string> commands) {
  if (!git::ParseRevisionRange(range))
    return Error("%s is no range; write GOOD..BAD, as in v1.2..HEAD", Quoted(range));
  revisions_ = WithRangesSplit({&range, 1});
  if (revisions_.size() == 1) revisions_.emplace_back("HEAD");
  if (std::ranges::count(revisions_, run::kWorkingTree) > 0)
    return Error("both ends must be commits");
  paired_ = true;
  ASSIGN_OR_RETURN(run::Experiment experiment, Load(commands, "", /*needs_fixed_rounds=*/false));
  if (experiment.document.Find("budget") != nullptr) return experiment;
  SetMember(experiment.document, "budget", Scalar("30m"));
  return run::ParseExperiment(std::move(experiment.document), experiment.path);
}

}  // namespace benchsieve
