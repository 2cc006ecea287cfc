#include "benchsieve/input.h"

#include "api/adapt.h"
#include "bench/name.h"
#include "query/filter_sink.h"

namespace benchsieve::api {
namespace {

class ResultsSink final : public Sink {
 public:
  ResultsSink(const Catalog& catalog, input::Results& results)
      : catalog_(catalog), results_(results) {}

  void BeginInput(const Input& input) override {
    path_ = input.path;
    earlier_benchmarks_ = results_.benchmarks.size();
    earlier_failures_ = results_.failures.size();
  }

  void OnResult(const Result& result) override {
    bench::Benchmark& benchmark = results_.benchmarks.emplace_back();
    benchmark.iterations = result.iterations;
    for (const Setting setting : catalog_.configs[result.config]) {
      benchmark.config[std::string(catalog_.texts[setting.key])] = {
          .raw_value = std::string(catalog_.texts[setting.value]), .in_block = true};
    }
    bench::ParseName(catalog_.names[result.name], benchmark);
    for (const Measurement& measurement : result.measurements) {
      benchmark.result[std::string(catalog_.units[measurement.unit])] = measurement.value;
    }
  }

  void OnFailure(const Failure& failure) override {
    results_.failures.push_back(FailureOf(failure, path_));
  }

  void RestartInput() override {
    results_.benchmarks.resize(earlier_benchmarks_);
    results_.failures.resize(earlier_failures_);
  }

 private:
  const Catalog& catalog_;
  input::Results& results_;
  std::string path_;
  size_t earlier_benchmarks_ = 0;
  size_t earlier_failures_ = 0;
};

absl::StatusOr<input::Results> ReadResults(const input::Source& source,
                                           const input::Options& options) {
  ReadOptions reading = {.failures_are_enough = true};
  Query query;
  RETURN_IF_ERROR(ApplyInputOptions(options, reading, query));
  ASSIGN_OR_RETURN(const InputPool pool, PoolOf(source));
  input::Results results;
  Catalog catalog;
  WarningList warnings;
  ResultsSink sink(catalog, results);
  FilterSink filter(query, catalog, sink);
  RETURN_IF_ERROR(ReadPools({&pool, 1}, reading, catalog, filter, warnings));
  results.warnings = WarningsOf(warnings);
  return results;
}

}  // namespace
}  // namespace benchsieve::api

namespace benchsieve::input {

Source File(std::string path, std::string label) {
  return {.path = std::move(path), .label = std::move(label)};
}

Source Text(std::string text, std::string label) {
  return {.path = std::move(label), .text = std::move(text)};
}

StatusOr<Results> Read(const Source& source, const Options& options) {
  return api::ToPublic(api::ReadResults(source, options));
}

}  // namespace benchsieve::input
