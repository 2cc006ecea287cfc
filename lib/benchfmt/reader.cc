#include "benchfmt/reader.h"

#include "benchfmt/batch.h"
#include "benchfmt/line.h"
#include "os/parallel.h"

namespace benchsieve {
namespace {

// Gives batches to a recorder in order, turning their own indexes into the catalog's ids.
class BatchMerger {
 public:
  BatchMerger(Recorder& recorder, const LineHandler& handler)
      : recorder_(recorder), handler_(handler) {}

  // Returns false if the handler stopped the reading.
  bool Merge(Batch& batch) {
    InternUnits(batch);
    Unmerged rest = {.iterations = batch.iterations, .values = batch.values};
    for (const Batch::OtherLine& other : batch.other_lines) {
      AddRuns(batch, other.runs_before, rest);
      Line line = {other.text, lines_seen_ + other.line + 1, other.unterminated};
      if (!handler_(line)) return false;
      lines_seen_ = line.number - other.line - 1;
    }
    AddRuns(batch, batch.runs.size(), rest);
    lines_seen_ += batch.line_count;
    return true;
  }

  int64_t lines_seen() const { return lines_seen_; }

 private:
  struct Unmerged {
    size_t run = 0;
    std::span<const int64_t> iterations;
    std::span<const double> values;
  };

  void AddRuns(const Batch& batch, size_t end, Unmerged& rest) {
    for (; rest.run < end; ++rest.run) {
      const Batch::Run& run = batch.runs[rest.run];
      const size_t value_count = size_t{run.results} * run.unit_count;
      recorder_.AddRepetitions(
          {.name = NameOf(run),
           .units = std::span(batch.unit_lists).subspan(run.first_unit, run.unit_count),
           .iterations = rest.iterations.first(run.results),
           .values = rest.values.first(value_count),
           .first_line = lines_seen_ + 1 + run.line});
      rest.iterations = rest.iterations.subspan(run.results);
      rest.values = rest.values.subspan(value_count);
    }
  }

  // Later rounds, commits and files mostly have the names in the order of the first.
  NameId NameOf(const Batch::Run& run) {
    StringTable& names = recorder_.catalog().names;
    const bool as_expected = next_name_ < names.size() && names[next_name_] == run.name;
    const NameId name = as_expected ? next_name_ : names.Intern(run.name);
    next_name_ = name + 1;
    return name;
  }

  void InternUnits(Batch& batch) {
    UnitTable& table = recorder_.catalog().units;
    units_.clear();
    for (const std::string_view unit : batch.units) units_.push_back(table.Intern(unit));
    for (uint32_t& unit : batch.unit_lists) unit = units_[unit];
  }

  Recorder& recorder_;
  const LineHandler& handler_;
  NameId next_name_ = 0;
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
