// What `deno bench --json` prints.

#include <algorithm>
#include <iterator>
#include <set>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

// A benchmark's file is given as a whole URL, which differs between two checkouts. So its package
// is the file's name, with as many folders as tell it from the other files.
class DenoPackages {
 public:
  explicit DenoPackages(std::span<const JsonValue> benches) {
    for (const JsonValue& bench : benches) reversed_.insert(Reversed(bench));
  }

  std::string_view Of(const JsonValue& bench) const {
    // The URLs with the longest ending in common are neighbours.
    const auto own = reversed_.find(Reversed(bench));
    const auto shared_with = [&](const std::string& other) -> size_t {
      return std::mismatch(own->begin(), own->end(), other.begin(), other.end()).first -
             own->begin();
    };
    size_t shared = own == reversed_.begin() ? 0 : shared_with(*std::prev(own));
    if (std::next(own) != reversed_.end()) shared = std::max(shared, shared_with(*std::next(own)));
    const size_t size = std::min(own->find('/', shared), own->size());
    return StringOrEmpty(bench["origin"]).substr(own->size() - size);
  }

 private:
  static std::string Reversed(const JsonValue& bench) {
    const std::string_view origin = StringOrEmpty(bench["origin"]);
    return {origin.rbegin(), origin.rend()};
  }

  std::set<std::string> reversed_;
};

absl::Status ReadDenoResults(const JsonValue& bench, const NameBuilder& name, Collector& out) {
  ASSIGN_OR_RETURN(const auto results, bench.ArrayAt("results"));
  if (results.empty()) out.Skip(name, "it has no results");
  for (const JsonValue& result : results) {
    if (const JsonValue& failure = result["failed"]; failure.exists()) {
      out.Fail(name,
               StringOrEmpty(failure[IsSet(failure["message"]) ? "message" : "exceptionMessage"]));
      continue;
    }
    ASSIGN_OR_RETURN(const double time, result["ok"].NumberAt("avg"));
    ASSIGN_OR_RETURN(const int64_t count, CountOf(result["ok"]["n"], "n"));
    out.AddSummary(name, {count, {{"ns/op", time}}});
  }
  return absl::OkStatus();
}

}  // namespace

bool IsDeno(const JsonValue& document) {
  return document["runtime"].exists() && document["benches"].exists();
}

absl::Status ReadDeno(const JsonValue& document, Collector& out) {
  ASSIGN_OR_RETURN(const auto benches, document.ArrayAt("benches"));
  const DenoPackages packages(benches);
  for (const JsonValue& bench : benches) {
    out.AtOffset(bench.offset());
    out.Configure(packages.Of(bench), StringOrEmpty(document["cpu"]));
    out.AddContext("runtime", StringOrEmpty(document["runtime"]));
    ASSIGN_OR_RETURN(const std::string_view own_name, bench.StringAt("name"));
    const NameBuilder name = NameBuilder(StringOrEmpty(bench["group"])).Path(own_name);
    RETURN_IF_ERROR(ReadDenoResults(bench, out.Distinct(name), out));
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
