// `cargo bench` runs a program for each target of each crate, and their benchmarks may have the
// same names. This follows a log, to tell which program a line is from.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "record/name_builder.h"

namespace benchsieve::formats {

class CargoTargets {
 public:
  // Takes each line in turn. The lines must outlive this.
  void Follow(std::string_view line);

  // The name of the current program's benchmark called `written`.
  NameBuilder NameOf(std::string_view written) const;

 private:
  void Start(std::string_view target, std::string program);

  bool has_cargo_lines_ = false;
  std::string_view test_count_;  // Of a program whose first test is still to come.
  // The programs of each target's name, with their numbers in order of appearance.
  std::map<std::string_view, std::map<std::string, size_t>> programs_;
  std::string_view target_;
  size_t number_ = 0;
};

}  // namespace benchsieve::formats
