// The summary of a k6 load test: on the console, from `--summary-export`, or as handleSummary gets
// it.

#include <algorithm>
#include <chrono>
#include <optional>

#include "formats/common/json_fields.h"
#include "formats/common/outline.h"
#include "formats/common/readers.h"
#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// `http_req_duration{status:200}`.
struct K6Metric {
  std::string_view base;
  std::string_view tags;

  NameBuilder Name() const {
    NameBuilder name(base);
    for (const std::string_view tag : Split(tags, ',')) {
      const size_t colon = tag.find(':');
      colon == kNowhere ? name.Path(Trim(tag))
                        : name.Parameter(Trim(tag.substr(0, colon)), Trim(tag.substr(colon + 1)));
    }
    return name;
  }

  // Other counters may count errors, or bytes that are better saved.
  bool CountsWork() const { return base == "http_reqs" || base == "iterations"; }

  bool IsBuiltInTime() const {
    static const Pattern names(
        R"(http_req_\w+|(?:iteration|group|grpc_req|ws_session|browser_http_req)_duration)"
        R"(|ws_connecting|ws_ping|browser_web_vital_(?:fcp|fid|inp|lcp|ttfb))");
    return names.Matches(base);
  }
};

K6Metric SplitK6Metric(std::string_view text) {
  const size_t open = text.find('{');
  if (open == kNowhere || !text.ends_with('}')) return {text, ""};
  return {text.substr(0, open), text.substr(open + 1, text.size() - open - 2)};
}

// A server that answers with errors is often fast, so its times alone would show a gain.
void AddK6Failures(const NameBuilder& name, double share, Collector& out) {
  out.AddSummary(name, {.values = {{"failed/op", share}}}, "better=lower");
  if (share >= 1) {
    out.Fail(name, "all of them failed");
  } else if (share > 0) {
    out.Warn(name, "shows failures, which the times of this run include");
  }
}

constexpr char kK6NoCentre[] = "has neither med nor avg; add med to summaryTrendStats";

absl::Status ReadK6Trend(const JsonValue& entry, const JsonValue& values, const K6Metric& metric,
                         Collector& out) {
  const std::string_view field = values["med"].exists() ? "med" : "avg";
  const NameBuilder name = metric.Name();
  if (!values[field].exists()) {
    out.Warn(name, kK6NoCentre);
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const double number, values.NumberAt(field));
  const JsonValue& contains = entry["contains"];
  if (!contains.exists() && !metric.IsBuiltInTime()) {
    out.Warn(name,
             "is taken for a time, but --summary-export does not say; save the JSON that "
             "handleSummary gets");
  }
  const bool is_time = !contains.exists() || StringOrEmpty(contains) == "time";
  out.AddSummary(name, {.values = {Measure(number, is_time ? "ms" : "")}});
  return absl::OkStatus();
}

absl::Status ReadK6Metric(const JsonValue& entry, Collector& out) {
  const K6Metric metric = SplitK6Metric(entry.key());
  const JsonValue& values = entry["values"].exists() ? entry["values"] : entry;
  if (metric.CountsWork()) {
    ASSIGN_OR_RETURN(const double rate, values.NumberAt("rate"));
    out.AddSummary(metric.Name(), {.values = {{"ops/s", rate}}});
  } else if (metric.base == "http_req_failed" || metric.base == "checks") {
    // A pass is a time that the metric was true, which for http_req_failed is a failed request.
    ASSIGN_OR_RETURN(const double passes, values.NumberAt("passes"));
    ASSIGN_OR_RETURN(const double fails, values.NumberAt("fails"));
    const double failed = metric.base == "checks" ? fails : passes;
    if (passes + fails > 0) AddK6Failures(metric.Name(), failed / (passes + fails), out);
  } else if (std::ranges::any_of(values.items(), [](const JsonValue& value) {
               return value.key() == "med" || value.key() == "avg" || value.key().starts_with("p(");
             })) {
    return ReadK6Trend(entry, values, metric, out);
  }
  return absl::OkStatus();
}

// `figures` is `avg=8.39ms min=4.89ms med=6.64ms ...`. A trend that is no time has bare numbers.
absl::Status ReadPrintedTrend(std::string_view figures, const NameBuilder& name, Collector& out) {
  static const Pattern median(R"((?:.* )?med=(\S*)(?: .*)?)");
  static const Pattern mean(R"((?:.* )?avg=(\S*)(?: .*)?)");
  Groups found = median.Match(figures);
  if (found.empty()) found = mean.Match(figures);
  if (found.empty()) {
    if (Contains(figures, "p(")) out.Warn(name, kK6NoCentre);
  } else if (const ParsedNumber<double> number = ParseFloat(found[1]); number.ok()) {
    out.AddSummary(name, {.values = {Measure(number.value, "")}});
  } else if (const std::optional<std::chrono::nanoseconds> time = ParseDuration(found[1])) {
    out.AddSummary(name, {.values = {{"ns/op", static_cast<double>(time->count())}}});
  } else {
    return Error("%s is no duration; save the output as UTF-8, or use --summary-export",
                 Quoted(found[1]));
  }
  return absl::OkStatus();
}

absl::Status ReadPrintedMetric(const K6Metric& metric, std::string_view figures,
                               const NameBuilder& name, Collector& out) {
  static const Pattern rate(R"(\d+ +<N>/s)");
  // Either `✓ 3 ✗ 37` or `3 out of 40` follows the percentage, which is cut to two decimals.
  static const Pattern counts(R"([\d.]+% +(?:\S+ <N> +\S+ <N>|<N> out of <N>))");
  if (metric.CountsWork()) {
    if (const Groups found = rate.Match(figures); !found.empty()) {
      ASSIGN_OR_RETURN(const double number, NumberIn(found[1]));
      out.AddSummary(name, {.values = {{"ops/s", number}}});
    }
  } else if (metric.base == "http_req_failed" || metric.base == "checks") {
    if (const Groups found = counts.Match(figures); !found.empty()) {
      const bool has_total = found[1].empty();
      ASSIGN_OR_RETURN(const double passes, NumberIn(found[has_total ? 3 : 1]));
      ASSIGN_OR_RETURN(const double other, NumberIn(found[has_total ? 4 : 2]));
      const double total = has_total ? other : passes + other;
      const double failed = metric.base == "checks" ? total - passes : passes;
      if (total > 0) AddK6Failures(name, failed / total, out);
    }
  } else {
    return ReadPrintedTrend(figures, name, out);
  }
  return absl::OkStatus();
}

}  // namespace

bool IsK6(const JsonValue& document) {
  const JsonValue& metrics = document["metrics"];
  return metrics.is_object() &&
         (document["root_group"].exists() || metrics["iteration_duration"].is_object());
}

absl::Status ReadK6(const JsonValue& document, Collector& out) {
  // k6 writes its metrics in another order each time.
  std::vector<const JsonValue*> metrics;
  for (const JsonValue& metric : document["metrics"].items()) metrics.push_back(&metric);
  std::ranges::stable_sort(metrics, {}, &JsonValue::key);
  for (const JsonValue* metric : metrics) {
    out.AtOffset(metric->offset());
    RETURN_IF_ERROR(ReadK6Metric(*metric, out));
  }
  return absl::OkStatus();
}

absl::Status ReadK6Console(Lines lines, Collector& out) {
  // A mark before the name tells whether a threshold held.
  static const Pattern row(R"(\s*(?:[^\w\s{]{1,9} +)?(?:([^\s{].*?)|\{ *(.*?) *\})\.{2,}: +(.*))");
  // With --summary-mode=full, the metrics are repeated for each scenario and group.
  static const Pattern heading(R"((\s*)\S+ (TOTAL RESULTS|(?:SCENARIO|GROUP): .*))");
  Outline sections;
  std::string_view base;
  for (const Line& line : lines) {
    out.AtLine(line.number);
    if (const Groups found = heading.Match(line.text); !found.empty()) {
      sections.Enter(found[1].size(), found[2]);
      if (found[2] == "TOTAL RESULTS") sections.Clear();
      RETURN_IF_ERROR(sections.Path("/").status());
    }
    const Groups found = row.Match(line.text);
    if (found.empty()) continue;
    if (!found[1].empty()) base = found[1] == "checks_succeeded" ? "checks" : found[1];
    if (base.empty()) continue;
    const K6Metric metric = {base, found[2]};
    NameBuilder name = metric.Name();
    for (const Outline::Node& section : sections.nodes()) {
      const size_t colon = section.name.find(": ");
      name.Parameter(LowerCase(section.name.substr(0, colon)), section.name.substr(colon + 2));
    }
    RETURN_IF_ERROR(ReadPrintedMetric(metric, found[3], name, out));
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
