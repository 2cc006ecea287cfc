// What libFuzzer calls. One program serves all targets; libFuzzer skips flags with two dashes.
//
//   fuzzer --target=NAME [--seeds-to=FOLDER] [LIBFUZZER_FLAG]... [FOLDER | FILE]...

#include <cstdio>
#include <cstdlib>
#include <span>

#include "io/save.h"
#include "os/parallel.h"
#include "tests/fuzz/targets.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::fuzz {
namespace {

Target chosen;

absl::Status Choose(std::span<char*> arguments) {
  std::string_view name, folder;
  for (std::string_view argument : arguments) {
    if (ConsumePrefix(argument, "--target=")) name = argument;
    if (ConsumePrefix(argument, "--seeds-to=")) folder = argument;
  }
  const std::vector<Target> targets = AllTargets();
  const Target* target = FindByName(targets, name);
  if (target == nullptr) return Error("--target= takes %s", ListAlternatives(NamesOf(targets)));
  chosen = *target;
  int count = 0;
  for (const std::string& seed : folder.empty() ? Seeds() : chosen.seeds()) {
    RETURN_IF_ERROR(SaveFile(Concat(folder, "/seed-", std::to_string(++count)), seed));
  }
  return absl::OkStatus();
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  SetJobs(1);
  const absl::Status status = Choose({*arguments, static_cast<size_t>(*count)});
  if (status.ok()) return 0;
  absl::FPrintF(stderr, "fuzzer: %s\n", MessageOf(status));
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  const absl::Status status = chosen.check({bytes, size}).status();
  if (status.ok()) return 0;
  absl::FPrintF(stderr, "broken promise: %s\n", MessageOf(status));
  std::abort();
}

}  // namespace benchsieve::fuzz
