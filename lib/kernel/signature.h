// What the arguments of Fortran-style routines mean. docs/kernels.md describes the YAML.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernel/parameter.h"
#include "text/yaml/place.h"

namespace benchsieve::kernel {

struct Signature {
  std::vector<Parameter> parameters;
  std::optional<expr::Expression> flops;
  // The variable `weight`: the real operations that one of the routine's own counts as.
  int64_t weight = 1;
};

using Signatures = std::map<std::string, Signature, std::less<>>;

// Reads a map from routines' names to their signatures.
absl::StatusOr<Signatures> ParseSignatures(const YamlNode& map, const YamlPlace& place);

// Those of BLAS and LAPACK, read at the first call.
const absl::StatusOr<Signatures>& BuiltInSignatures();

}  // namespace benchsieve::kernel
