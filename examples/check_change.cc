// Lists the significant changes in time between two files of any format, then gives the gate's
// verdict as its exit status.
//
//   check_change testdata/old.txt testdata/new.txt

#include <iomanip>
#include <iostream>
#include <vector>

#include "benchsieve/compare.h"
#include "benchsieve/gate.h"

namespace {

using namespace benchsieve;

int Complain(const Status& status) {
  std::cerr << "check_change: " << status.message() << '\n';
  return 2;
}

void PrintChanges(const compare::Report& report) {
  for (const compare::Table& table : report.tables) {
    for (const compare::Row& row : table.rows) {
      const auto& cell = row.cells.back();
      if (!cell || !cell->change || !cell->change->ratio) continue;
      std::cout << row.label << " takes " << std::fixed << std::setprecision(2)
                << *cell->change->ratio << " times as long\n";
    }
  }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): `->` throws only unless ok().
int main(int argc, char** argv) {
  if (argc != 3) return Complain(Status("name two files: BASE NEW"));
  const input::Source base = input::File(argv[1], "base");
  const input::Source next = input::File(argv[2], "new");

  const StatusOr<compare::Report> comparison = compare::Run(
      {base, next},
      {.input = {.filter = ".unit:ns/op"}, .sort = compare::Sort::kDelta, .changed = true});
  if (!comparison.ok()) return Complain(comparison.status());
  PrintChanges(*comparison);

  const StatusOr<gate::Report> verdict = gate::Run({base}, {next}, {.threshold = 0.10});
  if (!verdict.ok()) return Complain(verdict.status());
  for (const input::Warning& warning : verdict->warnings) {
    std::cerr << "warning: " << warning.message << '\n';
  }
  std::cout << verdict->headline << '\n';
  return verdict->outcome == gate::Outcome::kPass ? 0 : 1;
}
