#include "benchfmt/reader.h"

#include "benchfmt/batch.h"
#include "benchfmt/line.h"

namespace benchsieve {
namespace {

// Gives batches to a recorder in order, turning their own indexes into the catalog's ids.
class BatchMerger {
 public:
  explicit BatchMerger(Recorder& recorder) : recorder_(recorder) {}

  void Merge(Batch& batch) {
    InternTexts(batch);
    auto other = batch.other_lines.begin();
    const auto record_others_before = [&](uint32_t line) {
      for (; other != batch.other_lines.end() && other->line < line; ++other) {
        RecordLine(other->text, lines_seen_ + other->line + 1, recorder_);
      }
    };
    size_t first = 0;
    for (const Batch::Result& result : batch.results) {
      record_others_before(result.line);
      const auto measurements =
          std::span(batch.measurements).subspan(first, result.measurements_end - first);
      for (Measurement& measurement : measurements) measurement.unit = units_[measurement.unit];
      recorder_.AddResult(names_[result.name], result.iterations, measurements,
                          lines_seen_ + result.line + 1);
      first = result.measurements_end;
    }
    record_others_before(batch.line_count);
    lines_seen_ += batch.line_count;
  }

  int64_t lines_seen() const { return lines_seen_; }

 private:
  void InternTexts(const Batch& batch) {
    Catalog& catalog = recorder_.catalog();
    names_.clear();
    for (const std::string_view name : batch.names) names_.push_back(catalog.names.Intern(name));
    units_.clear();
    for (const std::string_view unit : batch.units) units_.push_back(catalog.units.Intern(unit));
  }

  Recorder& recorder_;
  std::vector<NameId> names_;
  std::vector<UnitId> units_;
  int64_t lines_seen_ = 0;
};

}  // namespace

absl::Status ReadBenchFormat(Source& source, Recorder& recorder, size_t block_size) {
  BlockReader reader(source, block_size);
  BatchMerger merger(recorder);
  Block block;
  Batch batch;
  while (reader.Next(block)) {
    ParseBlock(block, batch);
    merger.Merge(batch);
  }
  return reader.Finish(recorder.input().path, merger.lines_seen());
}

}  // namespace benchsieve
