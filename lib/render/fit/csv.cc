// A row for each point. Keys that tell series apart, if any, get columns after the figures.
// The columns of `--peak` and `--scaling` come last.

#include <algorithm>
#include <vector>

#include "render/fit/formats.h"
#include "text/csv/writer.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

std::vector<std::string_view> KeyColumns(const Report& report) {
  std::vector<std::string_view> columns;
  for (const Series& series : report.series) {
    for (const auto& [key, value] : series.id.keys) {
      if (std::ranges::count(columns, key) == 0) columns.push_back(key);
    }
  }
  return columns;
}

std::string KeyCells(const KeyValues& keys, std::span<const std::string_view> columns) {
  std::string cells;
  for (const std::string_view column : columns) {
    const auto found = std::ranges::find(keys, column, &KeyValues::value_type::first);
    AppendCsvField(cells += ',', found == keys.end() ? "" : AsCsvLabel(found->second));
  }
  return cells;
}

std::string NumberCells(std::initializer_list<std::optional<double>> values) {
  std::string cells;
  for (const std::optional<double> value : values) {
    Append(cells, ',', value ? FormatShortest(*value) : "");
  }
  return cells;
}

std::string PointCells(const Point& point) {
  const Statistics& statistics = point.statistics;
  return Concat(FormatPlain(point.n), ',', std::to_string(statistics.samples),
                NumberCells({statistics.min, statistics.median, statistics.mean, statistics.max,
                             statistics.stddev, point.modelled}));
}

std::string ShareCells(const Point& point, const Options& options) {
  std::string cells = options.peaks.empty() ? "" : NumberCells({point.peak_share});
  if (options.study == nullptr) return cells;
  const std::optional<Gain>& gain = point.gain;
  return cells + (gain ? NumberCells({gain->speedup, gain->efficiency, gain->serial}) : ",,,");
}

}  // namespace

void WriteCsv(const Report& report, Canvas& canvas) {
  const std::vector<std::string_view> key_columns = KeyColumns(report);
  std::string header = "file,name,unit,n,samples,min,median,mean,max,stddev,model";
  for (const std::string_view key : key_columns) AppendCsvField(header += ',', AsCsvLabel(key));
  if (!report.options->peaks.empty()) header += ",peak_share";
  if (report.options->study != nullptr) header += ",speedup,efficiency,serial";
  canvas.out.Write(header + '\n');
  for (const Series& series : report.series) {
    std::string front;
    for (const std::string_view field : {series.id.file, {series.id.name}, series.id.unit}) {
      AppendCsvField(front, AsCsvLabel(field));
      front += ',';
    }
    const std::string back = KeyCells(series.id.keys, key_columns);
    for (const Point& point : series.points) {
      canvas.out.Write(
          Concat(front, PointCells(point), back, ShareCells(point, *report.options), '\n'));
    }
  }
}

}  // namespace benchsieve::fit
