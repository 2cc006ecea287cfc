#include "fit/growth.h"

#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

constexpr GrowthRow kGrowths[] = {
    {Growth::kInverse, "1/n", "/n", [](double n) { return 1 / n; }},
    {Growth::kConstant, "1", "", [](double /*n*/) { return 1.0; }},
    {Growth::kLog, "log n", "*log2(n)", [](double n) { return std::log2(n); }},
    {Growth::kSqrt, "sqrt n", "*sqrt(n)", [](double n) { return std::sqrt(n); }},
    {Growth::kLinear, "n", "*n", [](double n) { return n; }},
    {Growth::kLinearLog, "n log n", "*n*log2(n)", [](double n) { return n * std::log2(n); },
     Growth::kLinear},
    {Growth::kSquare, "n^2", "*n^2", [](double n) { return n * n; }, Growth::kLinear},
    {Growth::kCube, "n^3", "*n^3", [](double n) { return n * n * n; }, Growth::kSquare},
    {Growth::kFourth, "n^4", "*n^4", [](double n) { return n * n * n * n; }, Growth::kCube},
    {Growth::kExponential, "2^n", "*2^n", [](double n) { return std::exp2(n); }},
};

// The same text for all spellings of one class.
std::string CanonicalSpelling(std::string_view text) {
  constexpr std::pair<const char*, const char*> kRewrites[] = {
      {"**", "^"}, {"\u00B2", "^2"}, {"\u00B3", "^3"}, {"log2", "log"}, {"lg", "log"},
      {" ", ""},   {"*", ""},        {"(", ""},        {")", ""},
  };
  std::string spelling(text);
  absl::AsciiStrToLower(&spelling);
  for (const auto& [from, to] : kRewrites) {
    spelling = absl::StrReplaceAll(spelling, {{from, to}});
  }
  return spelling.starts_with('o') ? spelling.substr(1) : spelling;
}

}  // namespace

std::span<const GrowthRow> AllGrowths() { return kGrowths; }

std::string BigO(Growth growth) { return Concat("O(", RowOf(growth).name, ')'); }

absl::StatusOr<Growth> ParseGrowth(std::string_view text) {
  std::vector<std::string> names;
  for (const GrowthRow& row : kGrowths) {
    if (CanonicalSpelling(row.name) == CanonicalSpelling(text)) return row.growth;
    names.push_back(BigO(row.growth));
  }
  const std::vector<std::string_view> views(names.begin(), names.end());
  return Error("%s is no class; use %s", Quoted(text), ListAlternatives(views));
}

}  // namespace benchsieve::fit
