#include "run/plan/sample_lines.h"

#include <cmath>

#include "record/name.h"
#include "record/name_builder.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

std::string VariableOf(std::string_view counter) { return Join(Split(counter, '-'), "_"); }

// Digits beyond these are noise, and make files long.
std::string Figure(double value) {
  return std::abs(value) >= 1e6 ? FormatPlain(std::round(value)) : absl::StrFormat("%.7g", value);
}

}  // namespace

std::string BenchmarkName(const Experiment& experiment, const Workload& workload) {
  std::string_view given = experiment.name;
  ConsumePrefix(given, kNamePrefix);
  constexpr NameSource kSource = NameSource::kExperiment;
  return NameFrom(kSource,
                  NamePartFrom(kSource, Trim(given).empty() ? workload.DefaultName() : given));
}

std::string UnitLines(const Experiment& experiment, const Workload& workload) {
  std::string lines =
      workload.CountsFlops() ? "Unit flop/op assume=exact\nUnit Gflop/s better=higher\n" : "";
  for (const Metric& metric : experiment.metrics) {
    if (!metric.better.empty())
      Append(lines, "Unit ", metric.unit, " better=", metric.better, '\n');
  }
  return lines;
}

absl::Status CheckMetrics(const Experiment& experiment, const Workload& workload,
                          const SampleSetup& setup) {
  Variables variables = setup.variables;
  variables.Set("ns", 1.0);
  if (workload.CountsFlops()) variables.Set("flops", 1.0);
  for (const Counter& counter : experiment.counters) variables.Set(VariableOf(counter.name), 1.0);
  for (const Metric& metric : experiment.metrics) {
    if (!metric.value.FirstUnknown(variables).empty())
      return metric.value.Evaluate(variables).status();
  }
  return absl::OkStatus();
}

std::string TimingLines(const Experiment& experiment, std::string_view name,
                        const SampleRequest& request, SampleAttempt& attempt) {
  std::string lines;
  const auto add = [&](double value, std::string_view unit) {
    Append(lines, ' ', Figure(value), ' ', unit);
  };
  for (const Timing& timing : attempt.timings) {
    Append(lines, kNamePrefix, name, request.setup.name_parts,
           timing.call.empty() ? "" : "/call=", timing.call, " 1");
    Variables variables = request.setup.variables;
    variables.Set("ns", timing.ns);
    add(timing.ns, "ns/op");
    for (const auto& [unit, value] : timing.others) add(value, unit);
    if (timing.flops) {
      variables.Set("flops", *timing.flops);
      add(*timing.flops, "flop/op");
      if (timing.ns > 0) add(*timing.flops / timing.ns, "Gflop/s");
    }
    for (size_t i = 0; i < timing.counts.size(); ++i) {
      variables.Set(VariableOf(request.counters[i]), timing.counts[i]);
      add(timing.counts[i], request.counters[i] + "/op");
    }
    for (const Metric& metric : experiment.metrics) {
      // An optional counter may be missing, or this call's flops.
      if (!metric.value.FirstUnknown(variables).empty()) continue;
      if (const absl::StatusOr<double> value = metric.value.Number(variables); value.ok()) {
        add(*value, metric.unit);
      } else {
        attempt.warnings.push_back({.message = MessageOf(value.status())});
      }
    }
    lines += '\n';
  }
  return lines;
}

}  // namespace benchsieve::run
