// What mitata prints with `run({format: 'json'})`.

#include <algorithm>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

// A run's own name shows only the arguments that the benchmark's `alias` mentions.
absl::StatusOr<NameBuilder> MitataNameOf(std::string_view group, const JsonValue& benchmark,
                                         const JsonValue& run) {
  const auto is_scalar = [](const JsonValue& value) { return !value.text().empty(); };
  const std::span<const JsonValue> arguments = run["args"].items();
  NameBuilder name(group);
  if (!arguments.empty() && arguments.size() == benchmark["args"].items().size() &&
      std::ranges::all_of(arguments, is_scalar) && benchmark["alias"].is_string()) {
    RETURN_IF_ERROR(AddParameters(run, "args", name.Path(benchmark["alias"].text())));
    return name;
  }
  ASSIGN_OR_RETURN(const std::string_view own_name, run.StringAt("name"));
  return name.Path(own_name);
}

}  // namespace

bool IsMitata(const JsonValue& document) {
  return document["layout"].exists() && document["benchmarks"].exists();
}

absl::Status ReadMitata(const JsonValue& document, Collector& out) {
  out.Configure("", StringOrEmpty(document["context"]["cpu"]["name"]));
  out.AddContext("runtime", StringOrEmpty(document["context"]["runtime"]));
  ASSIGN_OR_RETURN(const auto groups, document.ArrayAt("layout"));
  ASSIGN_OR_RETURN(const auto benchmarks, document.ArrayAt("benchmarks"));
  for (const JsonValue& benchmark : benchmarks) {
    out.AtOffset(benchmark.offset());
    const auto index = static_cast<size_t>(benchmark["group"].AsInteger().value_or(-1));
    const std::string_view group =
        index < groups.size() ? StringOrEmpty(groups[index]["name"]) : "";
    ASSIGN_OR_RETURN(const auto runs, benchmark.ArrayAt("runs"));
    for (const JsonValue& run : runs) {
      out.AtOffset(run.offset());
      ASSIGN_OR_RETURN(const NameBuilder shown, MitataNameOf(group, benchmark, run));
      const NameBuilder name = out.Distinct(shown);
      if (const JsonValue& error = run["error"]; error.exists() && !IsSet(run["stats"])) {
        out.Fail(name, error.is_object() ? StringOrEmpty(error["message"]) : error.text());
      } else {
        RETURN_IF_ERROR(AddTimes(run["stats"], {"samples", "p50", "avg", "ns"}, name, 1, out));
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
