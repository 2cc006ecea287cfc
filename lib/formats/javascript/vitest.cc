// What `vitest bench --outputJson` writes.

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

absl::Status ReadVitestBenchmark(const NameBuilder& group, const JsonValue& benchmark,
                                 Collector& out) {
  ASSIGN_OR_RETURN(const std::string_view name, benchmark.StringAt("name"));
  return AddTimes(benchmark, {"samples", "median", "mean", "ms"}, NameBuilder(group).Path(name), 1,
                  out);
}

absl::Status ReadGroup(const JsonValue& group, Collector& out) {
  constexpr std::string_view kSeparator = " > ";
  ASSIGN_OR_RETURN(std::string_view path, group.StringAt("fullName"));
  out.Configure(path.substr(0, path.find(kSeparator)), "");
  NameBuilder name;
  for (size_t at; (at = path.find(kSeparator)) != std::string_view::npos;) {
    path.remove_prefix(at + kSeparator.size());
    name.Path(path.substr(0, path.find(kSeparator)));
  }
  ASSIGN_OR_RETURN(const auto benchmarks, group.ArrayAt("benchmarks"));
  return ReadEach(benchmarks, std::bind_front(ReadVitestBenchmark, std::cref(name)), out);
}

absl::Status ReadFileEntry(const JsonValue& file, Collector& out) {
  ASSIGN_OR_RETURN(const auto groups, file.ArrayAt("groups"));
  return ReadEach(groups, ReadGroup, out);
}

}  // namespace

bool IsVitest(const JsonValue& document) { return AnyItemHas(document["files"], "groups"); }

absl::Status ReadVitest(const JsonValue& document, Collector& out) {
  return ReadEach(document["files"].items(), ReadFileEntry, out);
}

}  // namespace benchsieve::formats
