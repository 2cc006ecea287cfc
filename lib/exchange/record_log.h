// Holds all records in memory, for the writers that need to know every key or unit before they can
// write their first line.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/output.h"
#include "record/catalog.h"
#include "record/record.h"
#include "text/status.h"

namespace benchsieve::exchange {

// All records of all inputs, in order.
struct RecordLog {
  struct StoredResult {
    NameId name = 0;
    ConfigId config = 0;
    int64_t iterations = 0;
    std::vector<Measurement> measurements;
  };
  using Record = std::variant<StoredResult, UnitProperty, Failure>;

  struct File {
    std::string label;
    std::vector<Record> records;
  };

  // Calls visit(label, record) for each record of this kind.
  template <typename Kind, typename Visit>
  void ForEach(Visit visit) const {
    for (const File& file : files) {
      for (const Record& record : file.records) {
        if (const Kind* wanted = std::get_if<Kind>(&record)) visit(file.label, *wanted);
      }
    }
  }

  const Catalog& catalog;
  std::vector<File> files;
};

using WriteLog = absl::Status (*)(const RecordLog& log, Output& out);

// Logs what it is given, and writes it at the end.
class BufferingWriter final : public Writer {
 public:
  BufferingWriter(const Catalog& catalog, Output& out, WriteLog write)
      : log_{catalog}, out_(out), write_(write) {}

  void BeginInput(const Input& input) override { log_.files.push_back({input.label}); }
  void OnResult(const Result& result) override;
  void OnUnitProperty(const UnitProperty& property) override { records().emplace_back(property); }
  void OnFailure(const Failure& failure) override { records().emplace_back(failure); }
  void RestartInput() override { records().clear(); }
  absl::Status Finish() override { return write_(log_, out_); }

 private:
  std::vector<RecordLog::Record>& records() { return log_.files.back().records; }

  RecordLog log_;
  Output& out_;
  WriteLog write_;
};

// The keys of a result with their raw values: its settings, then `/key` for each piece of its name.
std::vector<std::pair<std::string, std::string_view>> KeysOf(const Catalog& catalog,
                                                             ConfigId config,
                                                             std::string_view name);

}  // namespace benchsieve::exchange
