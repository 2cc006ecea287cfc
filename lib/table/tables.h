// Groups the stored samples into the cells of tables, as a layout asks.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "table/layout.h"
#include "table/sample_store.h"

namespace benchsieve {

// One value for each field of a projection.
using Tuple = std::span<const std::string_view>;

// The values that are not empty, with a space between them.
std::string LabelOf(Tuple tuple);

// The distinct tuples of a projection.
struct Axis {
  std::vector<std::string> fields;       // With `.config` expanded.
  std::vector<std::string_view> values;  // For each tuple, one for each field.

  Tuple operator[](size_t tuple) const {
    return std::span(values).subspan(tuple * fields.size(), fields.size());
  }
};

using CellId = uint32_t;
constexpr CellId kNoCell = UINT32_MAX;

struct Table {
  Tuple tuple;
  UnitId unit = 0;  // Tidy.
  std::vector<Tuple> rows;
  std::vector<Tuple> columns;
  std::vector<CellId> cells;  // Row by row.

  CellId CellAt(size_t row, size_t column) const { return cells[row * columns.size() + column]; }
};

// The samples of a store, arranged by a layout. Tables, rows and columns are in their final order.
// The store must outlive this, and this the tuples that it hands out.
class Tables {
 public:
  Tables(const SampleStore& store, const Layout& layout);
  Tables(const Tables&) = delete;
  Tables& operator=(const Tables&) = delete;

  const Catalog& catalog() const { return store_.catalog(); }
  std::span<const Table> tables() const { return tables_; }
  const Axis& table_axis() const { return table_axis_; }
  const Axis& row_axis() const { return row_axis_; }
  const Axis& column_axis() const { return column_axis_; }

  // Replaces what `sample` holds by the cell's values, in the order of the inputs.
  void GetSample(CellId cell, std::vector<double>& sample) const;

  // The keys that no projection has, and that differ between the results in the cell.
  std::vector<std::string_view> VaryingKeys(CellId cell) const;

 private:
  class Builder;

  // One unit of a stretch. A cell's sample is a chain of these.
  struct Link {
    const Stretch* stretch;
    uint32_t position;
    uint32_t next;  // 0 at the end.
  };

  const SampleStore& store_;
  StringTable texts_;
  Axis table_axis_, row_axis_, column_axis_;
  std::vector<Table> tables_;
  std::vector<Link> links_;
  std::vector<uint32_t> first_links_;  // By cell.
  std::vector<std::string> residue_fields_;
  absl::flat_hash_map<CellId, std::set<size_t>> varying_fields_;
};

}  // namespace benchsieve
