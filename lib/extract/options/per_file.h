// The option `per_file`: how the values of a key's files become one.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "expr/value.h"

namespace benchsieve::extract {

struct FileValue {
  std::string name;      // A word, as in `per_file.NAME`.
  expr::Value value;     // After the action.
  bool matched = false;  // Before it.
};

struct FileValues {
  std::span<const FileValue> files;
  bool some_glob_is_empty = false;
  expr::Value without_files;  // The action applied to null.
};

struct PerFile {
  std::string_view name;
  std::string_view help;
  // Null for `name`, which keeps the files apart.
  expr::Value (*combine)(const FileValues&) = nullptr;
  bool suits_result = false;
};

std::span<const PerFile> PerFiles();

}  // namespace benchsieve::extract
