#include "input/read.h"

#include "input/detect.h"
#include "input/first_warnings.h"
#include "input/read_ahead.h"
#include "input/stored.h"
#include "io/decode.h"

namespace benchsieve {
namespace {

absl::Status ReadInput(std::optional<std::string_view> text, const ReadOptions& options,
                       ReadAhead& ahead, ReadProgress& progress, Recorder& recorder) {
  if (options.custom_reader) return options.custom_reader(text, recorder);
  if (!text) {
    const std::optional<ParsedSource> parsed = ahead.Take(recorder.input(), options, progress);
    if (parsed) return parsed->RecordInto(options, recorder);
    ASSIGN_OR_RETURN(const bool was_directory, formats::ReadDirectory(options.formats, recorder));
    if (was_directory) return absl::OkStatus();
  }
  const std::string& path = recorder.input().path;
  ASSIGN_OR_RETURN(std::unique_ptr<Source> file,
                   text ? std::make_unique<TextSource>(*text) : OpenFile(path));
  ASSIGN_OR_RETURN(const std::unique_ptr<Source> source,
                   Decode(progress.Watch(std::move(file)), path));
  return ReadSource(*source, options, recorder);
}

absl::Status CheckNotEmpty(const ReadOptions& options, bool may_be_empty, Recorder& recorder) {
  const RecordCounts& counts = recorder.counts();
  if (counts.results > 0) return absl::OkStatus();
  if (counts.failures > 0 ? options.failures_are_enough : counts.unit_properties > 0) {
    return absl::OkStatus();
  }
  const std::string cause =
      counts.failures > 0 ? "no benchmark results, because the run failed"
                          : "no benchmark results; expected lines such as \"BenchmarkName 100 12.5 "
                            "ns/op\", a format of 'benchsieve convert --list', or --spec for a log";
  if (!may_be_empty) return Error("%s: %s%s", recorder.input().path, cause, options.hint_if_empty);
  recorder.Warn(0, cause);
  return absl::OkStatus();
}

absl::Status ReadAsvHistory(InputPool pool, ReadOptions options, Catalog& catalog, Sink& sink,
                            Warnings& warnings) {
  pool.is_asv_history = false;
  options.formats.context = true;
  options.read_ahead = nullptr;       // That one parses without context.
  options.first_may_be_empty = true;  // At some commits asv skips every benchmark.
  FirstWarnings first(warnings);
  RETURN_IF_ERROR(ReadPools({&pool, 1}, options, catalog, sink, first));
  first.CountTheRest();
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadPools(std::span<const InputPool> pools, const ReadOptions& options,
                       Catalog& catalog, Sink& sink, Warnings& warnings) {
  ReadProgress progress(pools, options.observer.get());
  ReadAhead own_pools;
  if (options.read_ahead == nullptr) own_pools.Expect(pools);
  ReadAhead& ahead = options.read_ahead != nullptr ? *options.read_ahead : own_pools;
  bool may_be_empty = options.first_may_be_empty;
  for (const InputPool& pool : pools) {
    if (pool.stored) {
      RETURN_IF_ERROR(
          ReadStored(pool, options, std::exchange(may_be_empty, false), catalog, sink, warnings));
      continue;
    }
    catalog.given_names.plain_versions.insert(pool.latest_versions.begin(),
                                              pool.latest_versions.end());
    if (pool.is_asv_history) {
      RETURN_IF_ERROR(ReadAsvHistory(pool, options, catalog, sink, warnings));
      may_be_empty = false;
      continue;
    }
    // A run that failed does not spoil the others of its pool.
    absl::Status failed_run;
    bool has_results = false;
    for (const Input& input : pool.inputs) {
      Recorder recorder(input, catalog, sink, warnings);
      const absl::Status read = ReadInput(pool.text, options, ahead, progress, recorder);
      progress.EndInput(input);
      const bool is_empty_log =
          options.logs_may_be_empty && options.custom_reader && absl::IsOutOfRange(read);
      if (is_empty_log) {
        warnings.Add({.message = MessageOf(read)});
        RETURN_IF_ERROR(recorder.Finish());
        continue;
      }
      RETURN_IF_ERROR(read);
      const absl::Status not_empty = CheckNotEmpty(options, may_be_empty, recorder);
      if (recorder.counts().failures == 0 || pool.inputs.size() == 1) RETURN_IF_ERROR(not_empty);
      failed_run.Update(not_empty);
      has_results |= recorder.counts().results > 0;
      RETURN_IF_ERROR(recorder.Finish());
    }
    if (!has_results) RETURN_IF_ERROR(failed_run);
    may_be_empty = false;
  }
  return absl::OkStatus();
}

absl::Status ReadInputs(std::span<const std::string> arguments, const ReadOptions& options,
                        Catalog& catalog, Sink& sink, Warnings& warnings) {
  ASSIGN_OR_RETURN(const std::vector<InputPool> pools, ResolveArguments(arguments));
  return ReadPools(pools, options, catalog, sink, warnings);
}

}  // namespace benchsieve
