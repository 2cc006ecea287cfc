#pragma once

#include <map>

namespace benchsieve {

// Quantiles of Student's t. It remembers its answers, which are slow to find and often the same.
// One thread at a time.
class StudentT {
 public:
  // The value that t exceeds with this chance. REQUIRES: 0 < chance < 1 and freedom > 0.
  double Exceeded(double chance, double freedom);

 private:
  std::map<std::pair<double, double>, double> known_;
};

}  // namespace benchsieve
