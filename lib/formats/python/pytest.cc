// pytest-benchmark's JSON.

#include <algorithm>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

bool IsUnfitForName(const JsonValue& parameter) {
  return parameter.is_array() || parameter.is_object() ||
         parameter.text().starts_with("UNSERIALIZABLE");
}

// `test` is `Class::function[id]`.
absl::StatusOr<NameBuilder> NameOf(const JsonValue& benchmark, std::string_view test) {
  const size_t bracket = test.find('[');
  NameBuilder name(test.substr(0, bracket));
  ASSIGN_OR_RETURN(const auto parameters, MembersAt(benchmark, "params"));
  if (!parameters.empty() && std::ranges::none_of(parameters, IsUnfitForName)) {
    RETURN_IF_ERROR(AddParameters(benchmark, "params", name));
  } else if (benchmark["param"].is_string()) {
    name.Parameter("param", benchmark["param"].text());
  } else if (bracket != std::string_view::npos) {
    name.Parameter("param", test.substr(bracket + 1, test.size() - bracket - 2));
  }
  // A parameter with a fixed id may have another value in each run, and two ids may have one value.
  return name.IdentifyBy(test);
}

absl::Status ReadPytestBenchmark(const JsonValue& document, const JsonValue& benchmark,
                                 Collector& out) {
  ASSIGN_OR_RETURN(std::string_view test, benchmark.StringAt("fullname"));
  std::string_view file;
  if (const size_t colons = test.find("::"); colons != std::string_view::npos) {
    file = test.substr(0, colons);
    test.remove_prefix(colons + 2);
  }
  const JsonValue& machine = document["machine_info"];
  const JsonValue& cpu = machine["cpu"];
  out.Configure(file, StringOrEmpty(cpu[cpu["brand_raw"].is_string() ? "brand_raw" : "brand"]));
  out.AddContext("date", StringOrEmpty(document["datetime"]));
  out.AddContext("commit", StringOrEmpty(document["commit_info"]["id"]));
  out.AddContext("runtime", StringOrEmpty(machine["python_version"]));

  ASSIGN_OR_RETURN(const NameBuilder name, NameOf(benchmark, test));
  ASSIGN_OR_RETURN(const JsonValue* stats, benchmark.At("stats", JsonValue::Kind::kObject));
  ASSIGN_OR_RETURN(const int64_t iterations, CountOf((*stats)["iterations"], "iterations"));
  return AddTimes(*stats, {"data", "median", "mean", "s"}, name, iterations, out);
}

}  // namespace

bool IsPytest(const JsonValue& document) {
  return document["machine_info"].exists() && document["benchmarks"].exists();
}

absl::Status ReadPytest(const JsonValue& document, Collector& out) {
  ASSIGN_OR_RETURN(const auto benchmarks, document.ArrayAt("benchmarks"));
  return ReadEach(benchmarks, std::bind_front(ReadPytestBenchmark, std::cref(document)), out);
}

}  // namespace benchsieve::formats
