// Derives needles from a regular expression: short strings that every match must contain. Looking
// for them is far quicker than running the expression on every line.
#pragma once

#include <bitset>
#include <vector>

#include "expr/pattern.h"

namespace benchsieve::extract {

// A needle matches consecutive bytes, each of which is in the set at its position.
using ByteSet = std::bitset<256>;
using Needle = std::vector<ByteSet>;

// Every match of the pattern contains one of these needles. The result is empty if no needle is
// known that would be rare in a log.
std::vector<Needle> NeedlesOf(const expr::Pattern& pattern);

}  // namespace benchsieve::extract
