// Adjusting p-values for the number of tests. The results keep the order of the arguments, and are
// compared with alpha as usual.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace benchsieve {

// Holm's method: bounds the chance of even one false finding.
std::vector<double> AdjustHolm(std::span<const double> p_values);

// Benjamini and Hochberg's: bounds the expected share of findings that are false.
std::vector<double> AdjustBenjaminiHochberg(std::span<const double> p_values);

struct Correction {
  std::string_view name;
  std::vector<double> (*adjust)(std::span<const double>);  // Null for none.
};

inline constexpr Correction kCorrections[] = {
    {"none", nullptr}, {"holm", AdjustHolm}, {"bh", AdjustBenjaminiHochberg}};

}  // namespace benchsieve
