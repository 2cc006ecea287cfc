// Every command reads its inputs through these functions. Each input is opened, unpacked and
// decoded here, and detect.h then chooses its reader.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "exchange/exchange.h"
#include "formats/formats.h"
#include "input/arguments.h"
#include "input/progress.h"
#include "io/source.h"
#include "record/recorder.h"
#include "text/diagnostic.h"

namespace benchsieve {

class ReadAhead;

struct ReadOptions {
  formats::Options formats;
  exchange::ReadOptions exchange;

  // If set, this reads each input in place of the usual readers. See InputPool for `text`.
  std::function<absl::Status(std::optional<std::string_view> text, Recorder&)> custom_reader;

  std::shared_ptr<ReadObserver> observer;  // May be null.

  // For a caller that reads its pools in several calls, and has listed them all in this.
  ReadAhead* read_ahead = nullptr;

  // An input that holds nothing is an error, but for these cases.
  bool first_may_be_empty = false;   // An empty first argument only gives a warning.
  bool failures_are_enough = false;  // An input with a failure needs no result.
  // `custom_reader` gives an OutOfRange error for a log without results. This makes it a warning.
  bool logs_may_be_empty = false;
  std::string hint_if_empty;  // Ends the message of that error.
};

absl::Status ReadPools(std::span<const InputPool> pools, const ReadOptions& options,
                       Catalog& catalog, Sink& sink, Warnings& warnings);

// ResolveArguments, then ReadPools.
absl::Status ReadInputs(std::span<const std::string> arguments, const ReadOptions& options,
                        Catalog& catalog, Sink& sink, Warnings& warnings);

}  // namespace benchsieve
