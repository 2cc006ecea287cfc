// Defines the interface of a command. To add one, write a file with its class and add a row in
// main.cc.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "analysis/outcome.h"
#include "cmd/flags.h"
#include "io/output.h"
#include "text/diagnostic.h"
#include "text/status.h"

namespace benchsieve {

enum class Exit {
  kDone = 0,
  kMeasuredBad = 1,  // A regression, or a failed benchmark.
  kBadCall = 2,      // The call or the input is bad. Every error status ends in this.
  kNoVerdict = 3,
};

constexpr Exit ExitFor(Outcome outcome) {
  constexpr Exit kExits[] = {Exit::kDone, Exit::kMeasuredBad, Exit::kNoVerdict};
  return kExits[static_cast<size_t>(outcome)];
}

struct Console {
  FileOutput& out;     // Results.
  FileOutput& err;     // Messages that have a form of their own.
  Warnings& warnings;  // All other messages.
};

class Command {
 public:
  virtual ~Command() = default;

  // Says what the command takes, and binds its flags to members.
  virtual void Declare(Flags& flags) = 0;

  // `arguments` are those that are no flags.
  virtual absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) = 0;
};

std::unique_ptr<Command> MakeCompareCommand();
std::unique_ptr<Command> MakeGateCommand();
std::unique_ptr<Command> MakeFitCommand();
std::unique_ptr<Command> MakeConvertCommand();
std::unique_ptr<Command> MakeExtractCommand();
std::unique_ptr<Command> MakeRunCommand();
std::unique_ptr<Command> MakeBisectCommand();
std::unique_ptr<Command> MakeFilterCommand();
std::unique_ptr<Command> MakeTrendCommand();
std::unique_ptr<Command> MakeHistoryCommand();
std::unique_ptr<Command> MakeOutliersCommand();

}  // namespace benchsieve
