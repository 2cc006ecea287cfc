// Accepts the flags that benchstat had before 2023, which scripts still pass.
#pragma once

#include "cmd/flags.h"
#include "render/compare/formats.h"
#include "table/layout.h"

namespace benchsieve {

// The help does not list them. Declare them before today's flags, so that those win. The targets
// must outlive the parse.
void DeclareOldFlags(Flags& flags, Layout& layout, const CompareFormat*& format);

}  // namespace benchsieve
