// Reads the kernel calls of an experiment. A kernel is a function in a shared library, such as a
// routine of BLAS. docs/reference/kernels.md is the manual.
//
//   ASSIGN_OR_RETURN(const Program program, ParseProgram(root, path, "j"));
//   ASSIGN_OR_RETURN(const Plan plan, Resolve(program, steps, {}, MachineMemorySizes()));
//   ASSIGN_OR_RETURN(const Library library, Library::Load("libopenblas.so.0"));
//   ASSIGN_OR_RETURN(Memory memory, Memory::Allocate(plan));
//   ASSIGN_OR_RETURN(const Timing timing, Execute(plan, library, memory, {}));
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernel/signature.h"
#include "text/yaml/place.h"

namespace benchsieve::kernel {

struct Call {
  std::string kernel;
  YamlPlace place;
  bool has_signature = false;
  Signature signature;  // It holds the call's values, or is made from a list of `args`.
  std::optional<expr::Expression> flops;  // The call's own, which win over the signature's.
};

// An entry of `operands`.
struct OperandSettings {
  YamlPlace place;
  bool varies_with_sum = false;
  bool varies_with_round = false;
  bool stacks_rows = false;
  std::optional<expr::Expression> offset;
  std::optional<Fill> fill;
  expr::Template file;  // For Fill::kFile.
};

struct Program {
  std::vector<Call> calls;
  std::map<std::string, OperandSettings, std::less<>> operands;
  std::string sum_variable;  // Empty if there is no sum.
  std::string folder;        // What the paths of files are relative to.
};

// Reads `calls`, `signatures` and `operands` of an experiment, and looks at no other key of it.
// Errors are `PATH:LINE: cause`.
absl::StatusOr<Program> ParseProgram(const YamlNode& experiment, const std::string& path,
                                     std::string_view sum_variable);

}  // namespace benchsieve::kernel
