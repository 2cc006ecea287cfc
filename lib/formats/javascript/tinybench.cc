// tinybench's tasks as JSON: each result with its name.

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

absl::Status ReadTask(const JsonValue& task, Collector& out) {
  ASSIGN_OR_RETURN(const std::string_view written_name, task.StringAt("name"));
  const NameBuilder name = out.Distinct(NameBuilder(written_name));
  const std::string_view state = StringOrEmpty(task["state"]);
  if (const JsonValue& error = task["error"]; IsSet(error) || state == "errored") {
    // JSON.stringify drops the message of an Error.
    out.Fail(name, StringOrEmpty(error.is_object() ? error["message"] : error));
  } else if (!task["latency"].exists() && !task["mean"].exists() && !task["samples"].exists()) {
    out.Skip(name, state.empty() ? "the task has no result" : state);
  } else {
    const JsonValue& times = task["latency"].exists() ? task["latency"] : task;
    return AddTimes(times, {"samples", "p50", "mean", "ms"}, name, 1, out);
  }
  return absl::OkStatus();
}

}  // namespace

bool IsTinybench(const JsonValue& document) {
  const bool has_results = AnyItemHas(document, "latency") || AnyItemHas(document, "hz");
  const bool has_failures = AnyItemHas(document, "error") && AnyItemHas(document, "runtime");
  return AnyItemHas(document, "name") && (has_results || has_failures);
}

absl::Status ReadTinybench(const JsonValue& document, Collector& out) {
  return ReadEach(document.items(), ReadTask, out);
}

}  // namespace benchsieve::formats
