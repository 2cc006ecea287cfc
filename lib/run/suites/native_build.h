// Builds a C or C++ program with the user's own command, in a way that takes the luck out of code
// layout.
//
// Any edit moves other code, and that alone can change a benchmark by tens of percent. So every
// function is aligned to a cache line, and the program is linked again behind a random amount of
// padding. The flags reach the build through wrappers of the compilers at the front of the PATH.
// CXXFLAGS would reach fewer builds, and would replace the -O2 of a Makefile or a configure script.
#pragma once

#include <optional>
#include <string>

#include "run/suites/suite.h"

namespace benchsieve::run {

// The base of the suites whose target is one program that `--build` makes.
class NativeSuite : public Suite {
 public:
  explicit NativeSuite(SuiteSide side) : side_(std::move(side)) {}

  absl::StatusOr<std::vector<SuiteProgram>> Build() final;
  std::optional<Invocation> NewLayout(const SuiteProgram& program, int layout, uint32_t seed) final;
  std::string WhyLayoutIsFixed() const final;

 protected:
  const SuiteSide& side() const { return side_; }
  std::string ProgramPath() const;

 private:
  absl::Status WrapCompilers();
  std::string PaddingCommand(uint32_t bytes) const;

  SuiteSide side_;
  Environment build_environment_;
  bool has_padding_ = false;
};

}  // namespace benchsieve::run
