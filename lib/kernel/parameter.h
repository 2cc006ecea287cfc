// Describes one parameter of a kernel, as a signature declares it or as a call without a signature
// spells it out.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "expr/expression.h"
#include "expr/template.h"
#include "kernel/cell.h"
#include "text/yaml/place.h"

namespace benchsieve::kernel {

enum class Fill { kRandom, kSpd, kZero, kPivots, kSwaps, kUpper, kSmall, kFile };

// The names of the fills, in their order. kFile has none.
inline constexpr std::string_view kFillNames[] = {"random", "spd",   "zero", "pivots",
                                                  "swaps",  "upper", "small"};
std::optional<Fill> FillNamed(std::string_view word);

// True if cells that were filled for one shape are wrong for another, as a diagonal is.
constexpr bool SuitsOneShape(Fill fill) {
  return fill != Fill::kRandom && fill != Fill::kZero && fill != Fill::kPivots;
}

struct Parameter {
  enum class Kind { kFlag, kDim, kNumbers, kOperand, kLeading, kStride, kInfo, kText };

  Kind kind = Kind::kNumbers;
  std::string name;  // Empty in a call without a signature.
  YamlPlace place;
  const CellType* type = &kInt;
  bool by_value = false;

  // One expression for each part of each cell. If the call has `given` them, they use the
  // experiment's variables. Otherwise they are the signature's default, and use the other
  // arguments.
  std::vector<expr::Expression> values;
  bool given = false;

  std::vector<std::string> letters;  // The letters that a flag accepts.
  expr::Template text;               // The value of kText.
  std::string target;                // The parameter that kLeading or kStride belongs to.

  // The rest describe an operand.
  std::string operand;
  std::vector<expr::Expression> shape;  // Rows, and for a matrix columns.
  Fill fill = Fill::kRandom;
  bool fresh = false;
  bool work = false;  // Scratch space, which calls share only if they name it.
};

// What the types `number` and `real` stand for in a signature with `precisions`.
struct Precision {
  std::string_view name;
  std::string_view number;
  std::string_view real;
};

// Reads an argument of a signature: `flag L U`, `dim = 64 * n`, `double[n, n] spd fresh`, `ld A`.
// `precision` may be null.
absl::StatusOr<Parameter> ParseDeclaration(std::string_view text, const Precision* precision);

// Reads an argument of a call without a signature: `int n`, `double* 1,2`, `double* X[n]`.
absl::StatusOr<Parameter> ParseTypedValue(std::string_view text);

// These parse with the extra functions that experiments have.
absl::StatusOr<expr::Expression> ParseFormula(std::string_view text);
absl::StatusOr<expr::Template> ParseTemplate(std::string_view text);

}  // namespace benchsieve::kernel
