// Defines the layout of a comparison, as `--table`, `--row`, `--col` and `--ignore` give it.
#pragma once

#include <string_view>

#include "query/projection.h"
#include "query/query.h"

namespace benchsieve {

// Where results go: which keys tell tables, rows and columns apart.
struct Layout {
  Projection table = {{.key = Key(".config")}};
  Projection row = {{.key = Key(".fullname")}};
  Projection column = {{.key = Key(".file")}};
  Projection ignore;  // These may vary within a cell, and cause no warning.

  // The fields of all four.
  Projection AllFields() const;

  // True if a projection has the key that is spelled so.
  bool Names(std::string_view key) const;

  // `query`, and that each field with a list of values has one of them.
  Query Restrict(Query query) const;
};

}  // namespace benchsieve
