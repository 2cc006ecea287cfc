#pragma once

#include "cmd/flags.h"
#include "input/read.h"

namespace benchsieve {

// The flags that choose and tune the reader of a format. They set `options`.
void DeclareFormatFlags(Flags& flags, ReadOptions& options);

}  // namespace benchsieve
