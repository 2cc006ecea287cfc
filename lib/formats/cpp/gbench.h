// Google Benchmark writes the same rows as JSON, as CSV and on the console. This turns such rows
// into samples, and tells repetitions from the statistics that follow them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "formats/common/collector.h"

namespace benchsieve::formats {

struct GbenchRow {
  enum class Kind : uint8_t { kRepetition, kAggregate, kFailure, kSkip };

  Kind kind = Kind::kRepetition;
  std::string name;
  std::string detail;  // The statistic of an aggregate, or the message of a failure or skip.
  int64_t line = 0;
  int64_t family = 0;  // It tells apart two functions that were registered under one name.
  Sample sample;

  // REQUIRES: IsTimeUnit(unit).
  void AddTimes(double real, double cpu, std::string_view unit);
  void AddCounter(std::string_view counter, double number);
};

// Turns a name as the harness writes it, such as `BM_Sort/64/threads:2`, into ours.
NameBuilder GbenchNameOf(std::string_view written);

// For outputs that do not mark aggregates: finds them by their names and counts, and splits those
// names into benchmark and statistic.
void MarkAggregates(std::span<GbenchRow> rows);

// For outputs that do not number families: tells them apart as far as their rows show them.
// REQUIRES: aggregates are marked.
void MarkFamilies(std::span<GbenchRow> rows);

// Adds the rows of one run of a program.
void AddGbenchRun(std::span<GbenchRow> rows, Collector& out);

}  // namespace benchsieve::formats
