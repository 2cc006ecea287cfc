#pragma once

namespace benchsieve {

// The binomial coefficient: exact up to n = 50, and 0 for a k outside 0...n.
double Choose(int n, int k);

// The chance that a standard normal value is at most z.
double NormalCdf(double z);

}  // namespace benchsieve
