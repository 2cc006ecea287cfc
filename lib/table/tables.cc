#include "table/tables.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "table/projector.h"

namespace benchsieve {
namespace {

// Returns the projection of everything that the layout does not name.
Projection ResidueOf(const Layout& layout) {
  Projection residue;
  for (const char* key : {".config", ".fullname"}) {
    if (!layout.Names(key)) residue.push_back({.key = Key(key)});
  }
  return residue;
}

// An axis whose tuples are indexed by their rank.
Axis SortedAxis(const Projector& projector, std::span<const uint32_t> ranks) {
  const size_t width = projector.field_count();
  Axis axis = {projector.FieldNames(), std::vector<std::string_view>(ranks.size() * width)};
  for (uint32_t tuple = 0; tuple < ranks.size(); ++tuple) {
    for (size_t field = 0; field < width; ++field) {
      axis.values[ranks[tuple] * width + field] = projector.ValueOf(tuple, field);
    }
  }
  return axis;
}

}  // namespace

std::string LabelOf(Tuple tuple) {
  std::string label;
  for (const std::string_view value : tuple) {
    if (!label.empty() && !value.empty()) label += ' ';
    label += value;
  }
  return label;
}

class Tables::Builder {
 public:
  Builder(const Layout& layout, Tables& out)
      : out_(out),
        remaining_(layout, out.store_),
        table_(layout.table, remaining_, out.store_, out.texts_),
        row_(layout.row, remaining_, out.store_, out.texts_),
        column_(layout.column, remaining_, out.store_, out.texts_),
        residue_(ResidueOf(layout), remaining_, out.store_, out.texts_) {}

  void Build() {
    const std::span<const InputSamples> inputs = out_.store_.inputs();
    Reserve();
    for (uint32_t input = 0; input < inputs.size(); ++input) {
      for (const Stretch& stretch : inputs[input].stretches) Add(input, stretch);
    }
    out_.residue_fields_ = residue_.FieldNames();
    SortCells();
    for (std::span<const Cell> rest = cells_; !rest.empty();) {
      const auto end = std::ranges::find_if(rest, [&](const Cell& cell) {
        return cell.table != rest[0].table || cell.unit_rank != rest[0].unit_rank;
      });
      out_.tables_.push_back(MakeTable({rest.begin(), end}));
      rest = {end, rest.end()};
    }
  }

 private:
  struct Cell {
    uint32_t table, unit_rank, row, column;
    uint32_t residue;  // Of its first result.
    uint32_t last_link;
    CellId id;
  };

  // The cells at one position (table, row and column) that are not yet in `cell_ids_`.
  struct Unindexed {
    CellId first = 0;
    CellId end = 0;
  };

  // Reserves room at once, since growing the containers would take as long as filling them.
  void Reserve() {
    size_t links = 1;
    size_t likely_routes = 0;
    size_t likely_cells = 0;
    for (const InputSamples& input : out_.store_.inputs()) {
      for (size_t i = 0; i < input.stretches.size(); ++i) {
        const size_t units = out_.store_.UnitsOf(input.stretches[i]).size();
        links += units;
        if (i >= out_.catalog().names.size()) continue;
        ++likely_routes;
        likely_cells += units;
      }
    }
    out_.links_.reserve(links);
    constexpr size_t kMostGuessed = 1 << 20;
    routes_.reserve(std::min(likely_routes, kMostGuessed));
    positions_.reserve(std::min(likely_routes, kMostGuessed));
    cells_.reserve(std::min(likely_cells, kMostGuessed));
  }

  // Stretches that agree in all projections and in their units go to the same cells, so that one
  // look-up serves all units.
  void Add(uint32_t input, const Stretch& stretch) {
    const std::array kind = {table_.TupleOf(input, stretch), row_.TupleOf(input, stretch),
                             column_.TupleOf(input, stretch), residue_.TupleOf(input, stretch),
                             stretch.unit_list};
    const std::span<const UnitId> units = out_.store_.UnitsOf(stretch);
    const auto [entry, is_new] = routes_.try_emplace(kind, static_cast<uint32_t>(targets_.size()));
    if (is_new) AddTargets({kind[0], 0, kind[1], kind[2], kind[3]}, units);
    for (uint32_t position = 0; position < units.size(); ++position) {
      Cell& cell = cells_[targets_[entry->second + position]];
      const auto link = static_cast<uint32_t>(out_.links_.size());
      out_.links_.push_back({&stretch, position, 0});
      (cell.last_link == 0 ? out_.first_links_[cell.id] : out_.links_[cell.last_link].next) = link;
      cell.last_link = link;
    }
  }

  // Finds or makes the cell of each unit. Most positions get only one kind of stretch, so their
  // cells are put in the index only when a second kind comes.
  void AddTargets(Cell cell, std::span<const UnitId> units) {
    const auto [entry, is_new] = positions_.try_emplace({cell.table, cell.row, cell.column});
    Unindexed& unindexed = entry->second;
    const bool are_all_new = is_new && AreFewAndDistinct(units);
    for (; unindexed.first < unindexed.end; ++unindexed.first) {
      cell_ids_.try_emplace(KeyOf(cells_[unindexed.first]), unindexed.first);
    }
    if (are_all_new) {
      unindexed = {static_cast<CellId>(cells_.size()),
                   static_cast<CellId>(cells_.size() + units.size())};
    }
    for (const UnitId unit : units) {
      cell.unit_rank = RankOf(unit);
      targets_.push_back(are_all_new ? AddCell(cell) : FindCell(cell));
    }
  }

  static bool AreFewAndDistinct(std::span<const UnitId> units) {
    const auto is_single = [&](UnitId unit) { return std::ranges::count(units, unit) == 1; };
    return units.size() <= 16 && std::ranges::all_of(units, is_single);
  }

  static std::array<uint32_t, 4> KeyOf(const Cell& cell) {
    return {cell.table, cell.unit_rank, cell.row, cell.column};
  }

  CellId AddCell(Cell cell) {
    cell.id = static_cast<CellId>(cells_.size());
    cells_.push_back(cell);
    out_.first_links_.push_back(0);
    return cell.id;
  }

  uint32_t RankOf(UnitId unit) {
    const auto [entry, is_new] =
        unit_ranks_.try_emplace(unit, static_cast<uint32_t>(units_.size()));
    if (is_new) units_.push_back(unit);
    return entry->second;
  }

  CellId FindCell(Cell cell) {
    const auto [entry, is_new] =
        cell_ids_.try_emplace(KeyOf(cell), static_cast<CellId>(cells_.size()));
    if (is_new) return AddCell(cell);
    cell.id = entry->second;
    for (size_t field = 0; field < residue_.field_count(); ++field) {
      if (residue_.ValueOf(cell.residue, field) !=
          residue_.ValueOf(cells_[cell.id].residue, field)) {
        out_.varying_fields_[cell.id].insert(field);
      }
    }
    return cell.id;
  }

  // From here on a cell's tuples are ranks.
  void SortCells() {
    const std::vector<uint32_t> tables = table_.RankTuples();
    const std::vector<uint32_t> rows = row_.RankTuples();
    const std::vector<uint32_t> columns = column_.RankTuples();
    out_.table_axis_ = SortedAxis(table_, tables);
    out_.row_axis_ = SortedAxis(row_, rows);
    out_.column_axis_ = SortedAxis(column_, columns);
    for (Cell& cell : cells_) {
      cell.table = tables[cell.table];
      cell.row = rows[cell.row];
      cell.column = columns[cell.column];
    }
    // Each input adds its rows in order, which merging suits better than quicksort.
    std::ranges::stable_sort(cells_, {}, [](const Cell& cell) {
      return std::tuple(cell.table, cell.unit_rank, cell.row);
    });
  }

  Table MakeTable(std::span<const Cell> cells) const {
    Table table = {.tuple = out_.table_axis_[cells[0].table], .unit = units_[cells[0].unit_rank]};
    std::vector<uint32_t> columns;
    columns.reserve(cells.size());
    for (const Cell& cell : cells) columns.push_back(cell.column);
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    for (const uint32_t column : columns) table.columns.push_back(out_.column_axis_[column]);

    for (size_t i = 0; i < cells.size(); ++i) {
      if (i == 0 || cells[i].row != cells[i - 1].row) {
        table.rows.push_back(out_.row_axis_[cells[i].row]);
        table.cells.resize(table.cells.size() + columns.size(), kNoCell);
      }
      const auto from_end = columns.end() - std::ranges::lower_bound(columns, cells[i].column);
      table.cells.end()[-from_end] = cells[i].id;
    }
    return table;
  }

  Tables& out_;
  RemainingKeys remaining_;
  Projector table_, row_, column_, residue_;

  std::vector<UnitId> units_;  // In order of first appearance.
  absl::flat_hash_map<UnitId, uint32_t> unit_ranks_;
  std::vector<Cell> cells_;
  absl::flat_hash_map<std::array<uint32_t, 3>, Unindexed> positions_;
  absl::flat_hash_map<std::array<uint32_t, 4>, CellId> cell_ids_;
  absl::flat_hash_map<std::array<uint32_t, 5>, uint32_t> routes_;  // To the first of its targets.
  std::vector<CellId> targets_;
};

Tables::Tables(const SampleStore& store, const Layout& layout) : store_(store), links_(1) {
  Builder(layout, *this).Build();
}

void Tables::GetSample(CellId cell, std::vector<double>& sample) const {
  sample.clear();
  for (uint32_t link = first_links_[cell]; link != 0; link = links_[link].next) {
    store_.AppendValues(*links_[link].stretch, links_[link].position, sample);
  }
}

std::vector<std::string_view> Tables::VaryingKeys(CellId cell) const {
  std::vector<std::string_view> keys;
  if (const auto found = varying_fields_.find(cell); found != varying_fields_.end()) {
    for (const size_t field : found->second) keys.emplace_back(residue_fields_[field]);
  }
  return keys;
}

}  // namespace benchsieve
