#include "run/suites/listing.h"

#include <cmath>

#include "io/glob.h"
#include "io/source.h"
#include "text/json/value.h"

namespace benchsieve::run {

absl::StatusOr<std::vector<SuiteBenchmark>> NameListed(std::span<const std::string> selectors,
                                                       std::string_view results,
                                                       const std::string& format, double unit_ns) {
  std::vector<SuiteBenchmark> benchmarks(selectors.size());
  if (selectors.empty()) return benchmarks;
  ASSIGN_OR_RETURN(const std::vector<ParsedResult> parsed, ParseResults(results, format));
  if (parsed.size() != selectors.size())
    return Error("two benchmarks have the same name; rename one of them");
  for (const ParsedResult& result : parsed) {
    const size_t index = std::llround(result.figures.ns / unit_ns) - 1;
    if (index >= selectors.size()) return Error("the list of benchmarks is damaged");
    benchmarks[index] = {result.package, result.name, selectors[index]};
  }
  return benchmarks;
}

absl::StatusOr<std::vector<SuiteBenchmark>> ReadListing(const std::string& path,
                                                        const std::string& format, double unit_ns) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  ASSIGN_OR_RETURN(const JsonValue listing, ParseJson(text, path));
  std::vector<std::string> selectors;
  for (const JsonValue& selector : listing["selectors"].items())
    selectors.push_back(selector.text());
  return NameListed(selectors, text, format, unit_ns);
}

absl::StatusOr<std::optional<HarnessFigures>> ReadFigures(const std::string& path) {
  if (!PathExists(path)) return std::nullopt;
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  ASSIGN_OR_RETURN(const JsonValue figures, ParseJson(text, path));
  ASSIGN_OR_RETURN(const double ns, figures.NumberAt("ns"));
  return HarnessFigures{ns, figures["cpu_ns"].AsNumber(),
                        figures["iterations"].AsInteger().value_or(1)};
}

}  // namespace benchsieve::run
