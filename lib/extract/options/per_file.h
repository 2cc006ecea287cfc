// The option `per_file` of a key, which says how to combine the values from several files.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "expr/value.h"

namespace benchsieve::extract {

// What one file gave for one key.
struct FileValue {
  std::string name;      // The NAME in `per_file.NAME`.
  expr::Value value;     // The action has been applied to it.
  bool matched = false;  // Whether the file gave a match, before the action.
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
