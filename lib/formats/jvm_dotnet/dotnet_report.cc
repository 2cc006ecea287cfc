// BenchmarkDotNet's summary table: `-report.csv`, `-report-github.md`, or on the console.

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <utility>

#include "formats/common/harness_table.h"
#include "formats/common/package.h"
#include "formats/common/readers.h"
#include "formats/jvm_dotnet/dotnet_columns.h"
#include "formats/jvm_dotnet/dotnet_names.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using UnitColumn = HarnessTable::UnitColumn;

struct DotnetClass {
  std::string_view package;
  std::string_view type;
};

// A table of one class does not show it, but the name of its file does. A log lists those files.
DotnetClass ClassInReportPath(std::string_view path) {
  static const Pattern pattern(
      R"((?:.*[/\\ ])?(?:([\w.]+)\.)?([A-Z]\w*)(?:-\d{8}-\d{6})?-report(?:-\w+)?\.(?:csv|md)[.\w]*)");
  const Groups found = pattern.Match(path);
  return found.empty() ? DotnetClass() : DotnetClass{found[1], found[2]};
}

struct Quantity {
  std::string_view number;
  std::string_view unit;
};

// The unit is in each cell, unless the summary's style puts it into the header.
Quantity QuantityIn(const HarnessTable& table, const CsvRow& row, const UnitColumn& column) {
  const std::string_view cell = table.Cell(row, column.header);
  const size_t blank = cell.find(' ');
  if (blank == kNowhere) return {cell, column.unit};
  return {cell.substr(0, blank), Trim(cell.substr(blank))};
}

// Other tables have the columns `Method` and `Mean` too.
bool IsDotnetReport(const HarnessTable& table, const UnitColumn& mean) {
  return table.Has("UnrollFactor") || std::ranges::any_of(table.rows(), [&](const CsvRow& row) {
           const Quantity time = QuantityIn(table, row, mean);
           return IsNumberCell(time.number) ? time.unit.ends_with('s')
                                            : time.number == "NA" && table.Has("Error");
         });
}

class DotnetReportReader {
 public:
  DotnetReportReader(const HarnessTable& table, const UnitColumn& mean, DotnetClass owner)
      : table_(table),
        mean_(mean),
        time_(table.FindWithUnit("Median").value_or(mean)),
        allocated_(table.FindWithUnit(table.Has("Allocated Memory/Op") ? "Allocated Memory/Op"
                                                                       : "Allocated")),
        owner_(owner),
        columns_(table) {}

  absl::Status Read(Collector& out) const {
    // Whatever separates the fields, commas group digits unless the user has set another culture.
    ASSIGN_OR_RETURN(const CellNumbers times,
                     table_.Numbers({mean_.header, time_.header, "Error", "StdDev"}, out,
                                    CommaMeaning::kGrouping));
    ASSIGN_OR_RETURN(const CellNumbers sizes, table_.Numbers({allocated_ ? allocated_->header : ""},
                                                             out, CommaMeaning::kGrouping));
    const bool name_the_category = RepeatsAName();
    const std::string methods = owner_.type.empty() && !table_.Has("Type") ? MethodsDigest() : "";
    const DotnetJobs jobs(AllJobs(), "");
    out.StartRun();
    return table_.ForEachRow(out, [&](const CsvRow& row) -> absl::Status {
      RETURN_IF_ERROR(table_.FilledCell(row, "Method").status());
      RETURN_IF_ERROR(table_.FilledCell(row, mean_.header).status());
      EnterPackage(table_.Has("Namespace") ? table_.Cell(row, "Namespace") : owner_.package, out);
      NameBuilder name = NameOf(row);
      if (name_the_category) name.Parameter("category", table_.Cell(row, "Categories"));
      jobs.AddToName(columns_.JobOf(row), name);
      if (!methods.empty()) name.TellApartBy(methods);
      name = out.Distinct(name);
      if (table_.Cell(row, mean_.header) == "NA") {
        out.Fail(name, "the report has no statistics for it");
        return absl::OkStatus();
      }
      ASSIGN_OR_RETURN(Sample sample, SampleOf(row, times, sizes));
      out.AddSummary(name, std::move(sample));
      return absl::OkStatus();
    });
  }

 private:
  NameBuilder NameOf(const CsvRow& row) const {
    const std::string_view type = table_.Has("Type") ? table_.Cell(row, "Type") : owner_.type;
    NameBuilder name = DotnetMethodName(type, table_.Cell(row, "Method"));
    columns_.AddParameters(row, name);
    return name;
  }

  std::vector<DotnetJob> AllJobs() const {
    std::vector<DotnetJob> jobs;
    for (const CsvRow& row : table_.rows()) {
      if (!table_.Cell(row, mean_.header).empty()) jobs.push_back(columns_.JobOf(row));
    }
    return jobs;
  }

  // Methods of different categories often have the same description.
  bool RepeatsAName() const {
    std::set<std::string> seen;
    return table_.Has("Categories") && std::ranges::any_of(table_.rows(), [&](const CsvRow& row) {
             const DotnetJob job = columns_.JobOf(row);
             return !seen.insert(Join({NameOf(row).identity(), job.id, job.settings}, "\n")).second;
           });
  }

  // Where the class is unknown, tables with different methods are taken for different classes.
  std::string MethodsDigest() const {
    std::set<std::string_view> methods;
    for (const CsvRow& row : table_.rows()) {
      if (!table_.Cell(row, mean_.header).empty()) methods.insert(table_.Cell(row, "Method"));
    }
    return std::to_string(std::hash<std::string>()(Join(methods, "\n")));
  }

  absl::StatusOr<Sample> SampleOf(const CsvRow& row, const CellNumbers& times,
                                  const CellNumbers& sizes) const {
    const Quantity time = QuantityIn(table_, row, time_);
    ASSIGN_OR_RETURN(const double number, times.ValueIn(time.number, time_.header));
    if (!IsTimeUnit(time.unit)) {
      return Error("%s in the column %s has no known unit of time; correct it, or export JSON",
                   Quoted(table_.Cell(row, time_.header)), Quoted(time_.header));
    }
    Sample sample = {.values = {Measure(number, time.unit)}};
    const Quantity size = allocated_ ? QuantityIn(table_, row, *allocated_) : Quantity();
    if (size.number == "-") {
      sample.values.push_back({"B/op", 0});
    } else if (!size.number.empty() && size.number != "NA" && size.number != "N/A" &&
               size.number != "?") {
      ASSIGN_OR_RETURN(const double bytes, sizes.ValueIn(size.number, "Allocated"));
      ASSIGN_OR_RETURN(sample.values.emplace_back(), BinaryBytesPerOp(bytes, size.unit));
    }
    return sample;
  }

  const HarnessTable& table_;
  UnitColumn mean_;
  UnitColumn time_;
  std::optional<UnitColumn> allocated_;
  DotnetClass owner_;
  DotnetColumns columns_;
};

absl::Status ReadDotnetReports(const std::vector<HarnessTable>& tables, Lines lines,
                               Collector& out) {
  if (Contains(out.text(), R"("HostEnvironmentInfo")")) return absl::OkStatus();  // JSON has more.
  auto line = lines.begin();
  for (const HarnessTable& table : tables) {
    DotnetClass owner = ClassInReportPath(out.path());
    for (; line != lines.end() && line->number < table.line(); ++line) {
      const DotnetClass listed = ClassInReportPath(line->text);
      if (!listed.type.empty()) owner = listed;
    }
    const std::optional<UnitColumn> mean = table.FindWithUnit("Mean");
    if (!mean || !IsDotnetReport(table, *mean)) continue;
    RETURN_IF_ERROR(DotnetReportReader(table, *mean, owner).Read(out));
  }
  if (!tables.empty()) EnterPackage("", out);
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadDotnetReportCsv(Lines lines, Collector& out) {
  return ReadDotnetReports(FindCsvTables(lines, {"Method", "Mean", "Job"}), lines, out);
}

absl::Status ReadDotnetMarkdown(Lines lines, Collector& out) {
  const std::vector<HarnessTable> tables = FindMarkdownTables(lines, {"Method", "Mean"});
  RETURN_IF_ERROR(ReadDotnetReports(tables, lines, out));
  if (out.has_samples()) WarnOfRowsUnderTwoHeadings(tables, lines, out);
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
