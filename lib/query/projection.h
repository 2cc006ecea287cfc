// Parses the language of `--table`, `--row`, `--col` and `--ignore`; see
// docs/reference/comparing.md.
//
//   projection = [ field { [","] field } ]
//   field      = key [ "@" ( order | "(" word { word } ")" ) ]
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "query/key.h"
#include "query/order.h"
#include "text/status.h"

namespace benchsieve {

struct Field {
  Key key;
  const Order* order = AllOrders().data();
  // If there are any, they give the order, and results with another value are dropped.
  std::vector<std::string> listed_values;

  // Sorts distinct values, which come in order of first appearance.
  void Sort(std::vector<std::string_view>& values) const;
};

using Projection = std::vector<Field>;

absl::StatusOr<Projection> ParseProjection(std::string_view text);

// Appends the keys of a projection that may only have configuration keys. If it has the number of
// cores, the error ends with `hint_for_cores`.
absl::Status AddSettingKeys(std::string_view text, std::vector<std::string>& keys,
                            std::string_view hint_for_cores = "");

}  // namespace benchsieve
