#include <cmath>
#include <map>
#include <set>

#include "exchange/results_csv.h"
#include "text/csv/writer.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::exchange {
namespace {

using StoredResult = RecordLog::StoredResult;

class CsvWriter {
 public:
  CsvWriter(const RecordLog& log, Output& out) : log_(log), catalog_(log.catalog), out_(out) {
    row_.assign(std::begin(kCsvTitles), std::end(kCsvTitles));
    log.ForEach<StoredResult>([&](const auto&, const StoredResult& result) {
      AddColumns(result.config, catalog_.names[result.name]);
      for (const Measurement& measurement : result.measurements) measured_.insert(measurement.unit);
    });
    log.ForEach<Failure>(
        [&](const auto&, const Failure& failure) { AddColumns(failure.config, ""); });
    log.ForEach<UnitProperty>([&](const auto&, const UnitProperty& property) {
      std::string& text = properties_[property.unit];
      Append(text, text.empty() ? "" : " ", property.key, '=', property.value);
    });
  }

  void Write() {
    WriteRow();
    log_.ForEach<StoredResult>([&](const std::string& label, const StoredResult& result) {
      const std::string_view name = catalog_.names[result.name];
      StartRecord(label, name);
      SetKeys(result.config, name);
      row_[kIterations] = std::to_string(result.iterations);
      for (const auto& [unit, value] : result.measurements) {
        // `+Inf` would be a formula.
        row_[kValue] = value == INFINITY ? "Inf" : FormatPlain(value);
        WriteUnitRow(unit);
      }
    });
    log_.ForEach<Failure>([&](const std::string& label, const Failure& failure) {
      StartRecord(label, failure.name);
      SetKeys(failure.config, "");
      row_[kFailure] = AsCsvText(Trim(failure.text).empty() ? "failed" : failure.text);
      WriteRow();
    });
    for (const auto& [unit, text] : properties_) {
      if (measured_.contains(unit)) continue;
      StartRecord("", "");
      WriteUnitRow(unit);
    }
  }

 private:
  void AddColumns(ConfigId config, std::string_view name) {
    for (const auto& [key, value] : KeysOf(catalog_, config, name)) {
      if (!columns_.try_emplace(key, row_.size()).second) continue;
      row_.push_back(key.starts_with('/') ? Concat(kPieceTitle, key.substr(1))
                                          : Concat(kSettingTitle, key));
    }
  }

  void StartRecord(std::string_view label, std::string_view name) {
    for (std::string& field : row_) field.clear();
    row_[kRecord] = std::to_string(++records_);
    row_[kFile] = AsCsvText(label);
    row_[kName] = AsCsvText(name);
  }

  void SetKeys(ConfigId config, std::string_view name) {
    for (const auto& [key, value] : KeysOf(catalog_, config, name))
      row_[columns_.at(key)] = AsCsvText(value);
  }

  void WriteUnitRow(UnitId unit) {
    const auto found = properties_.find(unit);
    row_[kUnit] = AsCsvText(catalog_.units[unit]);
    row_[kProperties] = found == properties_.end() ? "" : AsCsvText(found->second);
    WriteRow();
  }

  void WriteRow() {
    std::string line;
    for (const std::string& field : row_) {
      AppendCsvField(line, field);
      line += ',';
    }
    line.back() = '\n';
    out_.Write(line);
  }

  const RecordLog& log_;
  const Catalog& catalog_;
  Output& out_;
  std::map<std::string, size_t> columns_;  // By key.
  std::map<UnitId, std::string> properties_;
  std::set<UnitId> measured_;
  std::vector<std::string> row_;  // The titles, until they are written.
  size_t records_ = 0;
};

}  // namespace

absl::Status WriteCsv(const RecordLog& log, Output& out) {
  CsvWriter(log, out).Write();
  return absl::OkStatus();
}

}  // namespace benchsieve::exchange
