#include "cmd/input_flags.h"

namespace benchsieve {

void InputFlags::Declare(Flags& flags) { flags.Section("Reading"); }

absl::StatusOr<ReadOptions> InputFlags::Options() const { return ReadOptions(); }

}  // namespace benchsieve
