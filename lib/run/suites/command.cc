// A plain command as a suite of one benchmark, for `--paired`. Its target is the command line.

#include "run/suites/kinds.h"

namespace benchsieve::run {
namespace {

class CommandSuite final : public Suite {
 public:
  explicit CommandSuite(SuiteSide side) : side_(std::move(side)) {}

  SuiteTraits traits() const override {
    return {.is_timed_from_outside = true, .can_run_set_up_alone = false};
  }

  absl::StatusOr<std::vector<SuiteProgram>> Build() override {
    RETURN_IF_ERROR(RunUserBuild(side_));
    return std::vector<SuiteProgram>{{"command"}};
  }

  absl::StatusOr<std::vector<SuiteBenchmark>> List(const SuiteProgram& /*program*/,
                                                   bool /*runs_nothing*/) override {
    return std::vector<SuiteBenchmark>{{.name = "Command"}};
  }

  // Both sides get a shell, so that both pay for one. A profile may need several runs.
  Invocation Invoke(const SuiteProgram& /*program*/, const SuiteBenchmark& /*benchmark*/,
                    const SampleOrder& order) const override {
    const std::string script = "exec >/dev/null\n" + side_.target;
    if (order.iterations == 1)
      return {{"/bin/sh", "-c", script}, side_.directory, side_.environment};
    return {{"/bin/sh", "-c",
             R"(n=$1; while [ $((n -= 1)) -ge 0 ]; do (eval "set --; $0") || exit; done)", script,
             std::to_string(order.iterations)},
            side_.directory,
            side_.environment};
  }

  absl::StatusOr<std::optional<HarnessFigures>> Read(const SuiteBenchmark& /*benchmark*/,
                                                     const SampleOrder& /*order*/,
                                                     std::string_view /*output*/) const override {
    return HarnessFigures();
  }

 private:
  SuiteSide side_;
};

}  // namespace

std::unique_ptr<Suite> MakeCommandSuite(SuiteSide side) {
  return std::make_unique<CommandSuite>(std::move(side));
}

}  // namespace benchsieve::run
