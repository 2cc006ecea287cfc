#include "run/experiment/sample_setup.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "io/glob.h"
#include "os/machine.h"
#include "record/name.h"
#include "record/name_builder.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

constexpr int64_t kMostRounds = 1'000'000;
constexpr size_t kMaxRanges = 100;
constexpr size_t kMaxSteps = 10'000'000;
constexpr const char* kThreadVariables[] = {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS",
                                            "MKL_NUM_THREADS", "BLIS_NUM_THREADS", "GOMAXPROCS"};

// One of `vars` is an expression if it reads as one over known variables, and otherwise text.
absl::StatusOr<expr::Value> Define(const YamlNode& node, const YamlPlace& place,
                                   const Variables& variables) {
  const absl::StatusOr<Formula> formula = Formula::Parse(node, place);
  // `0-3` is a list of CPUs and `2024-01-05` a date, far more often than a subtraction.
  const bool is_literal =
      expr::Convert(node.text).is_number() || std::ranges::all_of(Split(node.text, '-'), IsDigits);
  // Likewise the bare word `output` is a folder's name, unless the user has such a variable.
  const expr::Value* output = variables.Find("output");
  const bool is_word = formula.ok() && formula->Uses("output") && output != nullptr &&
                       expr::ToText(*output) == kOutputMark;
  if (formula.ok() && !is_literal && !is_word && formula->FirstUnknown(variables).empty())
    return formula->Evaluate(variables);
  ASSIGN_OR_RETURN(const TextTemplate text, TextTemplate::Parse(node, place));
  ASSIGN_OR_RETURN(std::string rendered, text.Render(variables));
  return expr::Value(std::move(rendered));
}

// Defines those of `vars` that can be worked out from the variables known so far.
void DefineWhatIsKnown(const Experiment& experiment, Variables& variables) {
  for (const auto& [node, place] : experiment.definitions) {
    if (variables.Find(node.key) != nullptr) continue;
    const absl::StatusOr<Formula> formula = Formula::Parse(node, place);
    const std::string unknown = formula.ok() ? formula->FirstUnknown(variables) : "";
    const auto defines = [&](const Range& range) { return range.variable() == unknown; };
    if (std::ranges::any_of(experiment.ranges, defines)) continue;
    if (const auto value = Define(node, place, variables); value.ok())
      variables.Set(node.key, *value);
  }
}

// Walks the combinations of the ranges, and stops at the limits.
class PointLister {
 public:
  explicit PointLister(const Experiment& experiment) : experiment_(experiment) {}

  absl::Status Add(size_t depth, const Point& start) {
    Variables known = start.variables;
    DefineWhatIsKnown(experiment_, known);
    if (depth == experiment_.ranges.size()) return AddPoint(start, known);
    const Range& range = experiment_.ranges[depth];
    if (depth == kMaxRanges)
      return range.place().Blame(Error("there are more than %d ranges", kMaxRanges));
    ASSIGN_OR_RETURN(const expr::List values, range.Values(known));
    if (values.empty() && (depth == 0 || ++dead_ends_ > kMaxPoints)) {
      return range.place().Blame(
          depth == 0 ? Error("this range is empty")
                     : Error("this range is empty at more than %d points", kMaxPoints));
    }
    std::set<std::string> parts;
    for (const expr::Value& value : values) {
      if (points_.size() == kMaxPoints)
        return range.place().Blame(Error("there are more than %d points", kMaxPoints));
      const std::string part = Concat('/', range.variable(), '=',
                                      NamePartFrom(NameSource::kExperiment, expr::ToText(value)));
      if (!parts.insert(part).second)
        return range.place().Blame(Error("two values give the name %s", part));
      Point next = start;
      next.variables.Set(range.variable(), value);
      next.name_parts += part;
      RETURN_IF_ERROR(Add(depth + 1, next));
    }
    return absl::OkStatus();
  }

  std::vector<Point> TakePoints() { return std::move(points_); }

 private:
  absl::Status AddPoint(const Point& start, const Variables& known) {
    Point& point = points_.emplace_back(start);
    // Otherwise a final `-8` would be read as a number of cores.
    if (WithoutGomaxprocs(point.name_parts) != point.name_parts) point.name_parts += ".0";
    if (experiment_.sum) {
      // A sum that needs a variant's values is not known here.
      steps_ += experiment_.sum->Size(known).value_or(0);
      if (steps_ > kMaxSteps) {
        return experiment_.sum->place().Blame(
            Error("there are more than %d steps over all points", kMaxSteps));
      }
    }
    if (!experiment_.rounds) return absl::OkStatus();
    ASSIGN_OR_RETURN(point.rounds, experiment_.rounds->Count(known, 1, kMostRounds));
    return absl::OkStatus();
  }

  const Experiment& experiment_;
  std::vector<Point> points_;
  size_t dead_ends_ = 0;
  size_t steps_ = 0;
};

// Without `strict`, it skips what it cannot render.
absl::Status AddEnvironment(const Experiment& experiment, const Variant& variant, bool strict,
                            SampleSetup& setup) {
  for (const auto* entries : {&experiment.environment, &variant.environment}) {
    for (const auto& [name, text] : *entries) {
      const absl::StatusOr<std::string> value = text.Render(setup.variables);
      if (value.ok()) setup.environment.emplace_back(name, *value);
      if (strict) RETURN_IF_ERROR(value.status());
    }
  }
  return absl::OkStatus();
}

// If a worktree has no go.work of its own, Go could find the user's, and build the working tree in
// place of the revision.
void HideOuterWorkspace(const Variant& variant, SampleSetup& setup) {
  if (!variant.IsCommit()) return;
  for (std::filesystem::path folder = setup.directory; folder.has_relative_path();
       folder = folder.parent_path()) {
    if (PathExists(folder / "go.work")) return;
    if (PathExists(folder / ".git")) break;
  }
  setup.environment.emplace(setup.environment.begin(), "GOWORK", "off");
}

absl::Status AddVariables(const Experiment& experiment, const Variant& variant,
                          SampleSetup& setup) {
  // A variant's values may use the `vars` that do not need them, and override the others.
  Variables early = setup.variables;
  DefineWhatIsKnown(experiment, early);
  for (const auto& [name, text] : variant.variables) {
    ASSIGN_OR_RETURN(const std::string value, text.Render(early));
    early.Set(name, value);
    setup.variables.Set(name, value);
  }
  for (const auto& [node, place] : experiment.definitions) {
    if (setup.variables.Find(node.key) != nullptr) continue;
    ASSIGN_OR_RETURN(expr::Value value, Define(node, place, setup.variables));
    setup.variables.Set(node.key, std::move(value));
  }
  return absl::OkStatus();
}

absl::Status AddThreads(const Experiment& experiment, SampleSetup& setup) {
  if (experiment.threads) {
    ASSIGN_OR_RETURN(
        setup.threads,
        experiment.threads->Count(
            setup.variables, 1,
            experiment.runs_elsewhere ? INT32_MAX : static_cast<int64_t>(UsableCpus())));
    for (const char* name : kThreadVariables)
      setup.environment.emplace_back(name, std::to_string(setup.threads));
  }
  if (setup.variables.Find("threads") == nullptr) setup.variables.Set("threads", setup.threads);
  return absl::OkStatus();
}

absl::Status AddSteps(const Experiment& experiment, SampleSetup& setup) {
  if (!experiment.sum) {
    setup.steps = {setup.variables};
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const expr::List values, experiment.sum->Values(setup.variables));
  if (values.empty()) return experiment.sum->place().Blame(Error("this range is empty"));
  for (const expr::Value& value : values) {
    setup.steps.emplace_back(setup.variables).Set(experiment.sum->variable(), value);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Point>> PointsOf(const Experiment& experiment) {
  PointLister lister(experiment);
  RETURN_IF_ERROR(lister.Add(0, {}));
  std::vector<Point> points = lister.TakePoints();
  if (points.empty()) return experiment.ranges.back().place().Blame(Error("this range is empty"));
  return points;
}

absl::StatusOr<SampleSetup> MakeSampleSetup(const Experiment& experiment, const Variant& variant,
                                            const Point& point, int64_t round,
                                            const std::string& directory) {
  SampleSetup setup = {.round = round,
                       .name_parts = point.name_parts,
                       .variables = point.variables,
                       .directory = directory};
  setup.variables.Set("round", round);
  setup.variables.Set("filter", std::string(kFilterMark));
  const auto is_output = [](const auto& definition) { return definition.first.key == "output"; };
  if (setup.variables.Find("output") == nullptr &&
      std::ranges::none_of(experiment.definitions, is_output)) {
    setup.variables.Set("output", std::string(kOutputMark));
  }
  RETURN_IF_ERROR(AddVariables(experiment, variant, setup));
  RETURN_IF_ERROR(AddThreads(experiment, setup));
  RETURN_IF_ERROR(AddEnvironment(experiment, variant, /*strict=*/true, setup));
  HideOuterWorkspace(variant, setup);
  ASSIGN_OR_RETURN(
      setup.library,
      (variant.library.empty() ? experiment.library : variant.library).Render(setup.variables));
  RETURN_IF_ERROR(AddSteps(experiment, setup));
  return setup;
}

absl::StatusOr<SampleSetup> MakeBuildSetup(const Experiment& experiment, const Variant& variant,
                                           const std::string& directory) {
  SampleSetup setup = {.directory = directory};
  Variables early;
  DefineWhatIsKnown(experiment, early);
  for (const auto& [name, text] : variant.variables) {
    if (const auto value = text.Render(early); value.ok()) setup.variables.Set(name, *value);
  }
  DefineWhatIsKnown(experiment, setup.variables);
  RETURN_IF_ERROR(AddEnvironment(experiment, variant, /*strict=*/false, setup));
  HideOuterWorkspace(variant, setup);
  return setup;
}

}  // namespace benchsieve::run
