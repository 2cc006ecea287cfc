#include "benchfmt/reader.h"

#include "benchfmt/batch.h"
#include "benchfmt/line.h"
#include "io/parallel.h"

namespace benchsieve {
namespace {

// Gives batches to a recorder in order, turning their own indexes into the catalog's ids.
class BatchMerger {
 public:
  BatchMerger(Recorder& recorder, const LineHandler& handler)
      : recorder_(recorder), handler_(handler) {}

  // Returns false if the handler stopped the reading.
  bool Merge(Batch& batch) {
    InternTexts(batch);
    const Batch::Result* next = batch.results.data();
    for (const Batch::OtherLine& other : batch.other_lines) {
      next = AddResults(batch, next, batch.results.data() + other.results_before);
      Line line = {other.text, lines_seen_ + other.line + 1, other.unterminated};
      if (!handler_(line)) return false;
      lines_seen_ = line.number - other.line - 1;
    }
    AddResults(batch, next, batch.results.data() + batch.results.size());
    lines_seen_ += batch.line_count;
    return true;
  }

  int64_t lines_seen() const { return lines_seen_; }

 private:
  const Batch::Result* AddResults(const Batch& batch, const Batch::Result* result,
                                  const Batch::Result* end) {
    const Measurement* const all = batch.measurements.data();
    const int64_t first_line = lines_seen_ + 1;
    uint32_t first = result == batch.results.data() ? 0 : result[-1].measurements_end;
    for (; result != end; first = result++->measurements_end) {
      recorder_.AddResult(names_[result->name], result->iterations,
                          {all + first, all + result->measurements_end}, first_line + result->line);
    }
    return end;
  }

  void InternTexts(Batch& batch) {
    Catalog& catalog = recorder_.catalog();
    names_.clear();
    for (const std::string_view name : batch.names) names_.push_back(catalog.names.Intern(name));
    units_.clear();
    for (const std::string_view unit : batch.units) units_.push_back(catalog.units.Intern(unit));
    for (Measurement& measurement : batch.measurements) measurement.unit = units_[measurement.unit];
  }

  Recorder& recorder_;
  const LineHandler& handler_;
  std::vector<NameId> names_;
  std::vector<UnitId> units_;
  int64_t lines_seen_ = 0;
};

}  // namespace

absl::Status ReadBenchFormat(Source& source, Recorder& recorder, size_t block_size) {
  const auto record = [&](const Line& line) {
    RecordLine(line.text, line.number, recorder);
    return true;
  };
  return ReadBenchFormat(source, recorder, record, block_size);
}

absl::Status ReadBenchFormat(Source& source, Recorder& recorder, const LineHandler& handler,
                             size_t block_size) {
  BlockReader reader(source, block_size);
  BatchMerger merger(recorder, handler);
  bool stopped = false;
  RunPipeline(/*expected=*/{}, [&](Pipeline& pipeline) {
    Block block;
    Batch batch;
    pipeline.Serve([&] { return reader.Next(block); }, [&] { ParseBlock(block, batch); },
                   [&] {
                     stopped = !merger.Merge(batch);
                     return !stopped;
                   });
  });
  if (stopped) return absl::OkStatus();
  return reader.Finish(recorder.input().path, merger.lines_seen());
}

}  // namespace benchsieve
