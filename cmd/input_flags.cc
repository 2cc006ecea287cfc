#include "cmd/input_flags.h"

#include "cmd/format_flags.h"

namespace benchsieve {

void InputFlags::Declare(Flags& flags) {
  flags.Section("Reading");
  DeclareFormatFlags(flags, options_);
}

absl::StatusOr<ReadOptions> InputFlags::Options() const { return options_; }

}  // namespace benchsieve
