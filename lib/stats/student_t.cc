#include "stats/student_t.h"

#include <boost/math/distributions/students_t.hpp>

namespace benchsieve {

double StudentT::Exceeded(double chance, double freedom) {
  namespace policies = boost::math::policies;
  using Policy = policies::policy<policies::promote_double<false>,
                                  policies::overflow_error<policies::ignore_error>,
                                  policies::domain_error<policies::ignore_error>,
                                  policies::evaluation_error<policies::ignore_error>>;
  const auto [entry, is_new] = known_.try_emplace({chance, freedom});
  if (is_new) {
    const boost::math::students_t_distribution<double, Policy> distribution(freedom);
    entry->second = quantile(complement(distribution, chance));
  }
  return entry->second;
}

}  // namespace benchsieve
