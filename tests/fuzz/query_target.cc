// Queries and projections. Each line after the first is a value for the orders to sort.

#include <algorithm>

#include "query/matcher.h"
#include "query/projection.h"
#include "tests/fuzz/seeds.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::fuzz {
namespace {

absl::Status CheckNegation(const Query& query, std::span<const std::string_view> values) {
  Catalog catalog;
  Matcher matcher(query, catalog);
  Matcher opposite({.kind = Query::Kind::kNot, .operands = {query}}, catalog);
  for (const std::string_view value : values) {
    const Setting setting = {catalog.texts.Intern("a"), catalog.texts.Intern(value)};
    const ConfigId config = catalog.configs.Intern({&setting, value.empty() ? 0u : 1u});
    const NameId name = catalog.names.Intern(value);
    const UnitId unit = catalog.units.Intern(value);
    if (matcher.Matches(config, name, unit) == opposite.Matches(config, name, unit)) {
      return Error("a query and its negation agree on %s", Quoted(value));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckSorting(const Field& field, const std::vector<std::string_view>& values) {
  std::vector<std::string_view> sorted = values;
  field.Sort(sorted);
  if (std::is_permutation(sorted.begin(), sorted.end(), values.begin(), values.end())) {
    return absl::OkStatus();
  }
  return Error("the order %s loses values", field.order->name);
}

absl::StatusOr<Reply> CheckQuery(std::string_view bytes) {
  std::vector<std::string_view> values = Split(bytes, '\n');
  const absl::StatusOr<Query> query = ParseQuery(values[0]);
  const absl::StatusOr<Projection> projection = ParseProjection(values[0]);
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  if (query.ok()) RETURN_IF_ERROR(CheckNegation(*query, values));
  for (const Field& field : projection.value_or(Projection())) {
    if (field.listed_values.empty()) RETURN_IF_ERROR(CheckSorting(field, values));
  }
  return query.ok() || projection.ok() ? Reply::kAccepted : Reply::kRefused;
}

Seeds QuerySeeds() {
  Seeds seeds = LiteralsIn({"tests/query/*.cc"});
  for (std::string& seed : seeds) seed += "\nSort/n=10-8\nns/op\n500ms\n1h2m\n2Ki\n1e3\nNaN";
  return seeds;
}

}  // namespace

Target QueryTarget() { return {"query", CheckQuery, QuerySeeds}; }

}  // namespace benchsieve::fuzz
