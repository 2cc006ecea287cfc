// A spec after it has been read and checked. extract/spec.h loads one.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "expr/expression.h"
#include "expr/template.h"
#include "extract/spec/key.h"
#include "extract/spec/variables.h"
#include "text/diagnostic.h"

namespace benchsieve::extract {

// The names that have a meaning of their own among the results.
constexpr const char* kResultKey = "result";
constexpr const char* kPerFileKey = "per_file";
constexpr const char* kErrorsKey = "pav_result_errors";

// A key of `result_evaluate`.
struct Evaluation {
  std::string name;
  expr::Expression expression;
};

struct UnitValue {
  std::string unit;
  expr::Expression expression;
  bool optional = false;  // If set, a log may lack the value.
  // If set, it gives the unit that the log wrote beside the value, which takes the place of `unit`.
  std::optional<expr::Expression> written_unit;
};

// An item of `benchmarks.lines`.
struct LinesEntry {
  expr::Template name;
  std::optional<expr::Expression> each;
  std::optional<expr::Expression> where;
  std::vector<UnitValue> values;
  // The fields that come from headings. A row that lacks one is left out, with a warning.
  std::vector<std::string> heading_fields;
};

struct Benchmarks {
  struct Config {
    std::string key;
    expr::Template value;
  };
  struct UnitProperty {
    std::string unit;
    std::string key;
    std::string value;
  };

  std::vector<Config> config;
  std::vector<UnitProperty> units;
  std::vector<LinesEntry> lines;  // If there are none, the result keys say what to write.
};

struct Spec {
  std::string name;  // The test's name, or the file's without its extension.
  std::shared_ptr<const Variables> variables = std::make_shared<const Variables>();
  std::vector<Key> keys;
  std::vector<Evaluation> evaluations;   // In the order of the file.
  std::vector<size_t> evaluation_order;  // Each comes after those that it uses.
  Benchmarks benchmarks;
  std::vector<Diagnostic> warnings;
  bool is_of_patterns = false;  // It stands for `-e`, and has no file.

  // Returns the key that sets this name. It is null if none does, or if an evaluation replaces its
  // value.
  const Key* KeyOf(std::string_view result_name) const {
    if (FindByName(evaluations, result_name)) return nullptr;
    const auto found = std::ranges::find_if(
        keys, [&](const Key& key) { return std::ranges::count(key.names, result_name) > 0; });
    return found == keys.end() ? nullptr : &*found;
  }
};

}  // namespace benchsieve::extract
