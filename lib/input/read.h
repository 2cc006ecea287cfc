// The one way in for every command: any input to records.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "exchange/exchange.h"
#include "formats/formats.h"
#include "input/progress.h"
#include "io/source.h"
#include "record/recorder.h"
#include "text/diagnostic.h"

namespace benchsieve {

struct ReadOptions {
  formats::Options formats;
  exchange::ReadOptions exchange;

  // If set, this reads each input in place of the usual readers.
  std::function<absl::Status(Recorder&)> custom_reader;

  std::shared_ptr<ReadObserver> observer;  // May be null.

  // An input that holds nothing is an error, but for these two cases.
  bool first_may_be_empty = false;   // The first argument: only a warning.
  bool failures_are_enough = false;  // It holds a failure, though no result.
  std::string hint_if_empty;         // Ends the message of that error.
};

// Reads the inputs that command-line arguments name (see ResolveArguments) into `sink`.
absl::Status ReadInputs(std::span<const std::string> arguments, const ReadOptions& options,
                        Catalog& catalog, Sink& sink, Warnings& warnings);

}  // namespace benchsieve
