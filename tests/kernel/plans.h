#pragma once

#include <string>
#include <vector>

#include "kernel/plan.h"

namespace benchsieve::kernel {

constexpr MemorySizes kSmallCapacity = {.cache_bytes = 4096, .memory_bytes = 64 << 20};

struct Point {
  std::vector<int64_t> sum;  // The values of `j`.
  Parallel parallel;
  std::string path = "x.yaml";
};

// The plan of an experiment whose variables are size = 4, side = "R" and perhaps j.
inline absl::StatusOr<Plan> PlanOf(const std::string& yaml, const Point& point = {}) {
  ASSIGN_OR_RETURN(const YamlNode root, ParseYaml(yaml, point.path));
  ASSIGN_OR_RETURN(const Program program,
                   ParseProgram(root, point.path, point.sum.empty() ? "" : "j"));
  expr::Map variables;
  variables.Set("size", int64_t{4});
  variables.Set("side", std::string("R"));
  std::vector<expr::Map> steps(std::max<size_t>(point.sum.size(), 1), variables);
  for (size_t step = 0; step < point.sum.size(); ++step) steps[step].Set("j", point.sum[step]);
  return Resolve(program, steps, point.parallel, kSmallCapacity);
}

}  // namespace benchsieve::kernel
