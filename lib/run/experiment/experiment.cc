#include "run/experiment/experiment.h"

#include <algorithm>
#include <filesystem>

#include "os/counters.h"
#include "record/name.h"
#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::run {
namespace {

// Each of these reads a node into its last argument.

absl::Status Read(const YamlNode& node, const YamlPlace& place, std::string& text) {
  ASSIGN_OR_RETURN(text, place.TextOf(node));
  return absl::OkStatus();
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, TextTemplate& text) {
  ASSIGN_OR_RETURN(text, TextTemplate::Parse(node, place));
  return absl::OkStatus();
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, std::optional<Formula>& formula) {
  ASSIGN_OR_RETURN(formula, Formula::Parse(node, place));
  return absl::OkStatus();
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, bool& flag) {
  flag = EqualsIgnoringCase(node.text, "true");
  if (flag || EqualsIgnoringCase(node.text, "false")) return absl::OkStatus();
  return place.Blame(Error("expected true or false, not %s", node.Describe()));
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, int64_t& count) {
  const ParsedNumber<int64_t> number = ParseInteger(node.text);
  count = number.value;
  if (number.ok() && count >= 0) return absl::OkStatus();
  return place.Blame(Error("expected a whole number from 0 up, not %s", node.Describe()));
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, Seconds& time) {
  time = ParseDuration(node.text).value_or(std::chrono::nanoseconds(-1));
  if (time.count() >= 0) return absl::OkStatus();
  return place.Blame(Error("expected a duration such as 90s or 5m, not %s", node.Describe()));
}

template <typename Value>
absl::Status Read(const YamlNode& node, const YamlPlace& place, std::optional<Value>& value) {
  return Read(node, place, value.emplace());
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, std::vector<std::string>& texts) {
  for (const YamlNode& item : ItemsOf(node))
    RETURN_IF_ERROR(Read(item, place.Of(item), texts.emplace_back()));
  return absl::OkStatus();
}

// An environment.
absl::Status Read(const YamlNode& node, const YamlPlace& place,
                  std::vector<std::pair<std::string, TextTemplate>>& texts) {
  RETURN_IF_ERROR(place.ExpectMap(node));
  for (const YamlNode& member : node.items) {
    if (member.key.empty() || member.key.find('=') != std::string::npos) {
      return place.Of(member).Blame(Error("this is no name of an environment variable"));
    }
    RETURN_IF_ERROR(
        Read(member, place.Of(member), texts.emplace_back(member.key, TextTemplate()).second));
  }
  return absl::OkStatus();
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, std::vector<Range>& ranges) {
  RETURN_IF_ERROR(place.ExpectMap(node));
  for (const YamlNode& member : node.items) {
    ASSIGN_OR_RETURN(ranges.emplace_back(),
                     Range::Parse(member, PlaceOrFlag(place.Of(member), "--range " + member.key)));
  }
  return absl::OkStatus();
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, Variant& variant) {
  variant = {.name = node.key, .place = place};
  RETURN_IF_ERROR(place.ExpectMap(node));
  if (Trim(node.key).empty() || Printable(node.key) != node.key)
    return PlaceOrFlag(place, "-n").Blame(Error("a variant needs a printable name"));
  for (const YamlNode& member : node.items) {
    const YamlPlace here = PlaceOrFlag(place.Of(member), "the " + member.key);
    if (member.key == "rev") {
      RETURN_IF_ERROR(Read(member, here, variant.revision));
    } else if (member.key == "library") {
      RETURN_IF_ERROR(Read(member, here, variant.library));
    } else if (member.key == "env") {
      RETURN_IF_ERROR(Read(member, here, variant.environment));
    } else {
      RETURN_IF_ERROR(here.Blame(CheckVariableName(member.key)));
      RETURN_IF_ERROR(
          Read(member, here, variant.variables.emplace_back(member.key, TextTemplate()).second));
    }
  }
  return absl::OkStatus();
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, std::vector<Variant>& variants) {
  RETURN_IF_ERROR(place.ExpectMap(node));
  for (const YamlNode& member : node.items)
    RETURN_IF_ERROR(Read(member, place.Of(member), variants.emplace_back()));
  return absl::OkStatus();
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, std::vector<Counter>& counters) {
  for (const YamlNode& item : ItemsOf(node)) {
    Counter counter = {.place = place.Of(item)};
    RETURN_IF_ERROR(Read(item, counter.place, counter.name));
    counter.optional = counter.name.ends_with('?');
    if (counter.optional) counter.name.pop_back();
    RETURN_IF_ERROR(counter.place.Blame(Counters::CheckName(counter.name)));
    if (std::ranges::count(counters, counter.name, &Counter::name) == 0)
      counters.push_back(counter);
  }
  return absl::OkStatus();
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, std::vector<Metric>& metrics) {
  constexpr std::string_view kKeys[] = {"value", "better"};
  RETURN_IF_ERROR(place.ExpectMap(node));
  for (const YamlNode& member : node.items) {
    const YamlPlace here = place.Of(member);
    std::string_view words = member.key;
    if (words.empty() || TakeField(words) != member.key)
      return here.Blame(Error("a unit is one word"));
    if (member.is_map()) RETURN_IF_ERROR(here.ExpectKeys(member, kKeys));
    const YamlNode* value = member.is_map() ? member.Find("value") : &member;
    if (value == nullptr) return here.Blame(Error("the metric needs a value"));
    ASSIGN_OR_RETURN(Formula formula,
                     Formula::Parse(*value, member.is_map() ? here.Of(*value) : here));
    const YamlNode* better = member.Find("better");
    if (better != nullptr && better->text != "lower" && better->text != "higher") {
      return here.Of(*better).Blame(Error("%s is not lower or higher", better->Describe()));
    }
    metrics.push_back({member.key, std::move(formula), better == nullptr ? "" : better->text});
  }
  return absl::OkStatus();
}

absl::Status Read(const YamlNode& node, const YamlPlace& place, SlurmOptions& slurm) {
  constexpr std::string_view kKeys[] = {"tasks", "options"};
  RETURN_IF_ERROR(place.ExpectKeys(node, kKeys));
  for (const YamlNode& member : node.items) {
    if (member.is_null()) continue;
    RETURN_IF_ERROR(member.key == "tasks" ? Read(member, place.Of(member), slurm.tasks)
                                          : Read(member, place.Of(member), slurm.options));
  }
  return slurm.tasks == 0 ? place.Blame(Error("tasks must be at least 1")) : absl::OkStatus();
}

absl::Status ReadVars(const YamlNode& node, const YamlPlace& place, Experiment& experiment) {
  RETURN_IF_ERROR(place.ExpectMap(node));
  for (const YamlNode& member : node.items) {
    RETURN_IF_ERROR(place.Of(member).Blame(CheckVariableName(member.key)));
    experiment.definitions.emplace_back(member, place.Of(member));
  }
  return absl::OkStatus();
}

absl::Status ReadSum(const YamlNode& node, const YamlPlace& place, Experiment& experiment) {
  std::vector<Range> ranges;
  RETURN_IF_ERROR(Read(node, place, ranges));
  if (ranges.size() != 1)
    return place.Blame(Error("a sum has one variable, as in {j: \"0:64:n\"}"));
  experiment.sum = ranges[0];
  return absl::OkStatus();
}

absl::Status ReadParallel(const YamlNode& node, const YamlPlace& place, Experiment& experiment) {
  for (const YamlNode& item : ItemsOf(node)) {
    if (item.text != "sum" && item.text != "calls")
      return place.Blame(Error("%s is not sum or calls", item.Describe()));
    (item.text == "sum" ? experiment.parallel_sum : experiment.parallel_calls) = true;
  }
  return absl::OkStatus();
}

absl::Status ReadRounds(const YamlNode& node, const YamlPlace& place, Experiment& experiment) {
  return node.text == "auto" ? absl::OkStatus() : Read(node, place, experiment.rounds);
}

absl::Status ReadSeed(const YamlNode& node, const YamlPlace& place, Experiment& experiment) {
  int64_t seed = 0;
  RETURN_IF_ERROR(Read(node, place, seed));
  experiment.seed = static_cast<uint64_t>(seed);
  return absl::OkStatus();
}

template <auto kMember>
absl::Status Into(const YamlNode& node, const YamlPlace& place, Experiment& experiment) {
  return Read(node, place, experiment.*kMember);
}

struct TopKey {
  std::string_view name;
  absl::Status (*read)(const YamlNode&, const YamlPlace&, Experiment&);  // Null if others read it.
};

constexpr TopKey kTopKeys[] = {
    {"name", Into<&Experiment::name>},
    {"variants", Into<&Experiment::variants>},
    {"range", Into<&Experiment::ranges>},
    {"vars", ReadVars},
    {"env", Into<&Experiment::environment>},
    {"library", Into<&Experiment::library>},
    {"threads", Into<&Experiment::threads>},
    {"sum", ReadSum},
    {"parallel", ReadParallel},
    {"rounds", ReadRounds},
    {"budget", Into<&Experiment::budget>},
    {"warmup", Into<&Experiment::warmup>},
    {"timeout", Into<&Experiment::timeout>},
    {"min_time", Into<&Experiment::min_time>},
    {"shuffle", Into<&Experiment::shuffle>},
    {"seed", ReadSeed},
    {"build", Into<&Experiment::build>},
    {"prepare", Into<&Experiment::prepare>},
    {"cleanup", Into<&Experiment::cleanup>},
    {"counters", Into<&Experiment::counters>},
    {"metrics", Into<&Experiment::metrics>},
    {"only", Into<&Experiment::only>},
    {"suites", Into<&Experiment::suites>},
    {"suite_arguments", Into<&Experiment::suite_arguments>},
    {"paired", Into<&Experiment::paired>},
    {"slurm", Into<&Experiment::slurm>},
    {"directory", Into<&Experiment::directory>},
    {"calls"},
    {"signatures"},
    {"operands"},
    {"recorded"},
};

void FillDefaults(Experiment& experiment) {
  if (experiment.variants.empty()) experiment.variants.push_back({.name = "results"});
  // With nothing to compare, no verdict could end the rounds.
  if (!experiment.rounds && experiment.variants.size() == 1) {
    experiment.rounds = *Formula::Parse(Scalar("10"), YamlPlace());
  }
  if (!experiment.rounds && !experiment.budget) experiment.budget = kDefaultBudget;
  for (std::string& name : experiment.only) {
    if (name.starts_with(kNamePrefix)) name.erase(0, kNamePrefix.size());
  }
  std::error_code ignored;
  const std::filesystem::path folder =
      std::filesystem::path(experiment.path).parent_path() / experiment.directory / ".";
  experiment.directory =
      std::filesystem::weakly_canonical(std::filesystem::absolute(folder, ignored), ignored);
}

}  // namespace

absl::StatusOr<Experiment> ParseExperiment(YamlNode document, const std::string& path) {
  Experiment experiment = {.document = std::move(document), .path = path};
  RETURN_IF_ERROR(YamlPlace::OfNode(path, experiment.document, "")
                      .ExpectKeys(experiment.document, NamesOf(kTopKeys)));
  for (const YamlNode& member : experiment.document.items) {
    const auto read = FindByName(kTopKeys, member.key)->read;
    if (read != nullptr && !member.is_null())
      RETURN_IF_ERROR(read(member, experiment.PlaceOf(member), experiment));
  }
  FillDefaults(experiment);
  return experiment;
}

}  // namespace benchsieve::run
