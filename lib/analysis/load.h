// Loads the results that an analysis works on: reads the inputs, keeps what a query matches, and
// drops the configuration keys that were only lines of a log.
//
//   ResultLoader loader(query, warnings);
//   RETURN_IF_ERROR(loader.Read(pools, reading));
//   const SampleStore& store = loader.Finish(ignored_keys);
#pragma once

#include <span>
#include <string>
#include <vector>

#include "input/read.h"
#include "query/filter_sink.h"
#include "query/query.h"
#include "table/sample_store.h"

namespace benchsieve {

// The warnings must outlive the loader, and the loader all that points into its store.
class ResultLoader {
 public:
  ResultLoader(const Query& query, Warnings& warnings)
      : query_keys_(KeysOf(query)),
        warnings_(warnings),
        store_(catalog_, warnings),
        filter_(query, catalog_, store_) {}

  // May be called again, for inputs that need other options.
  absl::Status Read(std::span<const InputPool> pools, const ReadOptions& options) {
    return ReadPools(pools, options, catalog_, filter_, warnings_);
  }

  size_t input_count() const { return store_.inputs().size(); }
  // For each input, whether the query left out any of its results whole.
  const std::vector<bool>& filtered_inputs() const { return filter_.has_dropped(); }

  // Call it once, after the last input. `named_keys` are those that the user's flags name, besides
  // the query. They are never taken for log lines, and one that seems mistyped gets a warning.
  // `possible_keys` are words that may stand for something else, so they get no such warning.
  const SampleStore& Finish(std::span<const std::string> named_keys,
                            std::span<const std::string> possible_keys = {});

 private:
  std::vector<std::string> query_keys_;
  Warnings& warnings_;
  Catalog catalog_;
  SampleStore store_;
  FilterSink filter_;
};

}  // namespace benchsieve
