// What every match of a pattern must hold, in a form that is quick to look for.
#pragma once

#include <bitset>
#include <vector>

#include "expr/pattern.h"

namespace benchsieve::extract {

// A run of bytes, each from its own set.
using ByteSet = std::bitset<256>;
using Needle = std::vector<ByteSet>;

// Every match holds one of the needles. Empty if none are known that a log would seldom hold.
std::vector<Needle> NeedlesOf(const expr::Pattern& pattern);

}  // namespace benchsieve::extract
