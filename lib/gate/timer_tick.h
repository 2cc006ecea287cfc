// Finds out if the values of a unit were rounded to a timer's tick, such as whole milliseconds.
// Such values look perfectly steady, though 5.49 and 5.51 read as 5 and 6.
#pragma once

#include <span>
#include <string_view>

#include "gate/rule.h"

namespace benchsieve {

// The size of a millisecond in this tidy unit, or 0 if the unit is no time.
double MillisecondIn(std::string_view unit);

// True if `value` is a whole number of ticks, to a hundredth of a tick.
bool IsWholeTicks(double value, double tick);

// Sets the least variances of each comparison whose values are all whole ticks. `signs` has the
// sign that each comparison's logs were given, and `name` is the tidy unit.
//
// The tick is the smallest step between two values of one sample, or else a millisecond or a
// nanosecond for a comparison whose samples do not vary. In rounds, only a step of a millisecond or
// more is believed.
void AllowForTimerTick(std::span<LogSamples> unit, std::span<const double> signs,
                       std::string_view name, bool interleaved);

}  // namespace benchsieve
