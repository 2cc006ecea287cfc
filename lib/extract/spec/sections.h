// Reads the sections `result_evaluate` and `benchmarks` of a spec, and checks the names in their
// expressions.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>

#include "extract/spec/parsed_spec.h"
#include "text/yaml/place.h"

namespace benchsieve::extract {

// The names that an expression may use: the result keys and variables of a spec, which must outlive
// this.
class KnownNames {
 public:
  explicit KnownNames(const Spec& spec);

  void Add(const std::string& name) { results_.insert(name); }

  absl::Status Check(std::span<const expr::Reference> references, int line,
                     const YamlPlace& place) const;

  // Parses an expression and checks its names. If `names` is null, any name is accepted.
  static absl::StatusOr<expr::Expression> ReadExpression(const YamlNode& node,
                                                         const KnownNames* names,
                                                         const YamlPlace& place);

 private:
  const Variables& variables_;
  std::set<std::string> results_;
  std::set<std::string> kept_per_file_;
};

// Each REQUIRES that `spec` has its variables and keys, and the second its evaluations too.
absl::Status ReadEvaluations(const YamlNode& section, const YamlPlace& place, Spec& spec);
absl::Status ReadBenchmarks(const YamlNode& section, const YamlPlace& place, Spec& spec);

// Returns a warning if a property of the unit `described` would apply to none of `written`.
std::optional<std::string> UnusedUnitWarning(std::string_view described,
                                             std::span<const std::string_view> written);

}  // namespace benchsieve::extract
