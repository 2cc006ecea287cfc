// The tree that parse.cc makes and evaluate.cc walks.
#pragma once

#include <string>
#include <vector>

#include "expr/functions.h"
#include "expr/operators.h"
#include "expr/value.h"

namespace benchsieve::expr {

struct Node {
  enum class Kind {
    kLiteral,
    kList,
    kName,
    kCall,
    kUnary,
    // Operands with operators between them. Being flat, a long sum needs no deep recursion.
    kChain,
    kComparisons,
    // The steps of a path. A slice has two operands, which are null literals where it is open.
    kIndex,
    kSlice,
  };

  Kind kind = Kind::kLiteral;
  Value literal;
  std::string name;
  const Function* function = nullptr;
  std::vector<Node> operands;
  std::vector<Operator> operators;
  std::vector<Node> path;  // After a name or a call.
};

}  // namespace benchsieve::expr
