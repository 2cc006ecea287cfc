// Criterion.rs: its directory, one sample.json, and cargo-criterion's messages.

#include <algorithm>
#include <filesystem>

#include "formats/common/json_fields.h"
#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "io/glob.h"
#include "io/whole_input.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

namespace fs = std::filesystem;

// The names of work per iteration, and the rates that they give.
struct Work {
  std::string_view name;
  std::string_view rate;
};
constexpr Work kWork[] = {
    {"bytes", "B/s"}, {"bytesdecimal", "B/s"}, {"elements", "items/s"}, {"bits", "bits/s"}};

// Adds to `work` the amount in each iteration, under the unit of its rate.
absl::Status AddWork(std::string_view kind, const JsonValue& amount, std::vector<Value>& work) {
  const Work* known = FindByName(kWork, LowerCase(kind));
  ASSIGN_OR_RETURN(const double number, NumberOf(amount, "throughput"));
  work.push_back(
      {known != nullptr ? std::string(known->rate) : Concat(FillBlanks(kind, '-'), "/s"), number});
  return absl::OkStatus();
}

struct SampleFields {
  std::string_view totals;
  std::string_view counts;
};

absl::Status AddSamples(const JsonValue& document, const SampleFields& fields,
                        const NameBuilder& name, const Unit& unit, const std::vector<Value>& work,
                        Collector& out) {
  ASSIGN_OR_RETURN(const auto totals, document.ArrayAt(fields.totals));
  ASSIGN_OR_RETURN(const auto counts, document.ArrayAt(fields.counts));
  if (totals.size() != counts.size()) {
    return Error("\"%s\" and \"%s\" differ in length", fields.totals, fields.counts);
  }
  Series samples;
  for (size_t i = 0; i < totals.size(); ++i) {
    ASSIGN_OR_RETURN(const double total, NumberOf(totals[i], fields.totals));
    ASSIGN_OR_RETURN(const int64_t count, CountOf(counts[i], fields.counts));
    const Value each = unit.Of(total / static_cast<double>(count));
    samples.push_back({count, {each}});
    if (each.unit != "ns/op") continue;
    for (const Value& amount : work) {
      samples.back().values.push_back({amount.unit, amount.number * 1e9 / each.number});
    }
  }
  out.AddSeries(name, std::move(samples));
  return absl::OkStatus();
}

absl::Status ReadMessage(const JsonValue& message, Collector& out) {
  ASSIGN_OR_RETURN(const std::string_view id, message.StringAt("id"));
  ASSIGN_OR_RETURN(const std::string_view unit, message.StringAt("unit"));
  ASSIGN_OR_RETURN(const auto throughputs, ItemsOf(message["throughput"], "throughput"));
  std::vector<Value> work;
  for (const JsonValue& throughput : throughputs) {
    ASSIGN_OR_RETURN(const std::string_view kind, throughput.StringAt("unit"));
    RETURN_IF_ERROR(AddWork(kind, throughput["per_iteration"], work));
  }
  return AddSamples(message, {"measured_values", "iteration_count"}, NameBuilder(id),
                    ParseUnit(Concat(unit, "/op")), work, out);
}

absl::StatusOr<JsonValue> ParseFile(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadWholeFile(path, kResultsLimit));
  return ParseJson(text, path);
}

absl::Status ReadSampleFile(const JsonValue& document, const std::string& path, Collector& out) {
  const std::string beside = fs::path(path).replace_filename("benchmark.json");
  if (path == "-" || !PathExists(beside)) {
    return Error(
        "the name is in benchmark.json, which is not beside this file; give the directory");
  }
  ASSIGN_OR_RETURN(const JsonValue benchmark, ParseFile(beside));
  const absl::StatusOr<std::string_view> id = benchmark.StringAt("full_id");
  if (!id.ok()) return Error("%s: %s", beside, MessageOf(id.status()));
  const JsonValue& throughput = benchmark["throughput"];
  const JsonValue& both = throughput["ElementsAndBytes"];
  std::vector<Value> work;
  for (const JsonValue& amount : (both.exists() ? both : throughput).items()) {
    RETURN_IF_ERROR(AddWork(amount.key(), amount, work));
  }
  // Criterion lets one program use an id twice, and gives the second another folder.
  const NameBuilder name =
      out.Distinct(NameBuilder(*id), StringOrEmpty(benchmark["directory_name"]));
  return AddSamples(document, {"times", "iters"}, name, ParseUnit("ns"), work, out);
}

bool IsMessage(const JsonValue& document) {
  return StringOrEmpty(document["reason"]) == "benchmark-complete";
}

}  // namespace

bool IsCriterion(const JsonValue& document) {
  return IsMessage(document) || (document["iters"].exists() && document["times"].exists());
}

absl::Status ReadCriterion(const JsonValue& document, Collector& out) {
  return IsMessage(document) ? ReadMessage(document, out)
                             : ReadSampleFile(document, out.path(), out);
}

absl::Status ReadCriterionDirectory(Collector& out) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(out.path(), error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const fs::path& path = entry->path();
    // The folder of one saved baseline may be given too.
    if (path.filename() == "sample.json" &&
        (entry.depth() == 0 || path.parent_path().filename() == "new")) {
      paths.push_back(path);
    }
  }
  // A directory with no sign of Criterion is refused by the caller, whatever else is wrong with it.
  if (error && !paths.empty()) return Error("%s: %s", out.path(), error.message());
  std::ranges::sort(paths);
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(const JsonValue document, ParseFile(path));
    if (const absl::Status status = ReadSampleFile(document, path, out); !status.ok()) {
      return Error("%s: %s; run that benchmark again", path, MessageOf(status));
    }
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
