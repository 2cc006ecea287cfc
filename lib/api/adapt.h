// Between the types of the public headers and the library's own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "benchsieve/input.h"
#include "benchsieve/status.h"
#include "input/read.h"
#include "query/query.h"
#include "render/common/style.h"
#include "text/diagnostic.h"
#include "text/status.h"
#include "text/unknown_word.h"

namespace benchsieve::api {

template <typename Value>
StatusOr<Value> ToPublic(absl::StatusOr<Value> outcome) {
  if (!outcome.ok()) return Status(MessageOf(outcome.status()));
  return *std::move(outcome);
}

// `status`, with the name of the option at fault in front of its message.
absl::Status InOption(std::string_view name, const absl::Status& status);

template <typename Value>
absl::StatusOr<Value> InOption(std::string_view name, absl::StatusOr<Value> outcome) {
  if (outcome.ok()) return outcome;
  return InOption(name, outcome.status());
}

absl::Status ApplyInputOptions(const input::Options& options, ReadOptions& reading, Query& query);

// They point into the sources.
absl::StatusOr<InputPool> PoolOf(const input::Source& source);
absl::StatusOr<std::vector<InputPool>> PoolsOf(const std::vector<input::Source>& sources);

std::vector<input::Warning> WarningsOf(const WarningList& warnings);

input::Failure FailureOf(const Failure& failure, std::string_view path);

// The rows of a table of output formats that have these names.
template <typename Format, size_t kCount>
absl::StatusOr<std::vector<const Format*>> FindFormats(const Format (&table)[kCount],
                                                       const std::vector<std::string>& names) {
  std::vector<const Format*> found;
  for (const std::string& name : names) {
    if (found.emplace_back(FindByName(table, name)) != nullptr) continue;
    return InOption("formats", UnknownWord("value", name, NamesOf(table)));
  }
  return found;
}

// What `write` puts on a canvas without colour. Its notes are dropped, as a report has them as
// data.
template <typename Write>
std::string Rendered(Write write) {
  TextOutput text, notes;
  Canvas canvas = {text, notes, {}};
  write(canvas);
  return text.text();
}

}  // namespace benchsieve::api
