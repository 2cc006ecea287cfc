#include "run/workloads/workload.h"

#include <algorithm>

#include "os/machine.h"

namespace benchsieve::run {
namespace {

struct Kind {
  std::string_view name;
  absl::StatusOr<std::unique_ptr<Workload>> (*make)(const Experiment&, std::span<const YamlNode>);
};

constexpr Kind kKinds[] = {
    {"command", MakeCommandWorkload},
    {"harness", MakeHarnessWorkload},
    {"kernel", MakeKernelWorkload},
};

}  // namespace

absl::StatusOr<std::unique_ptr<Workload>> MakeWorkload(const Experiment& experiment) {
  const YamlNode* calls = experiment.document.Find("calls");
  if (calls == nullptr || calls->is_null() || ItemsOf(*calls).empty()) {
    return YamlPlace::OfNode(experiment.path, experiment.document, "")
        .Blame(
            Error("there is nothing to measure: give --rev main, a command, or calls in a file"));
  }
  const Kind* first = nullptr;
  for (const YamlNode& call : ItemsOf(*calls)) {
    const YamlPlace place = experiment.PlaceOf(*calls).Of(call);
    const auto kind = std::ranges::find_if(
        kKinds, [&](const Kind& row) { return call.Find(row.name) != nullptr; });
    if (kind == std::end(kKinds)) {
      const std::string hint = call.is_map() && !call.items.empty()
                                   ? DidYouMean(call.items[0].key, NamesOf(kKinds))
                                   : "";
      return place.Blame(
          Error("a call is a map with the key %s%s", ListAlternatives(NamesOf(kKinds)), hint));
    }
    if (first != nullptr && first != kind) {
      return place.Blame(
          Error("all calls must be of one kind, and the first is a %s", first->name));
    }
    first = kind;
  }
  return first->make(experiment, ItemsOf(*calls));
}

Job JobFor(const Experiment& experiment, const SampleSetup& setup) {
  return {.directory = setup.directory,
          .environment = setup.environment,
          .timeout = experiment.timeout};
}

size_t Parallelism(const SampleSetup& setup) {
  return std::max<size_t>(UsableCpus() / static_cast<size_t>(setup.threads), 1);
}

}  // namespace benchsieve::run
