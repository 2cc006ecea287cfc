#pragma once

#include "cmd/flags.h"
#include "render/compare/formats.h"
#include "table/layout.h"

namespace benchsieve {

// The flags that benchstat had before 2023, which scripts still pass. The help does not list them.
// Declare them before the flags of today, so that those win. The targets must outlive the parse.
void DeclareOldFlags(Flags& flags, Layout& layout, const CompareFormat*& format);

}  // namespace benchsieve
