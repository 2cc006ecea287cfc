// The one kind of record that every input becomes, and the sink that takes it.
// The ids in a record index the tables of a Catalog.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "absl/status/status.h"

namespace benchsieve {

using NameId = uint32_t;
using UnitId = uint32_t;
using ConfigId = uint32_t;
using TextId = uint32_t;  // A configuration key or value.

// One `key: value` of a configuration.
struct Setting {
  TextId key = 0;
  TextId value = 0;

  bool operator==(const Setting&) const = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Setting setting) {
    return Hash::combine(std::move(hash), setting.key, setting.value);
  }
};

// A value in its unit as written.
struct Measurement {
  UnitId unit = 0;
  double value = 0;
};

struct Result {
  NameId name = 0;
  ConfigId config = 0;
  int64_t iterations = 0;
  std::span<const Measurement> measurements;  // Valid during the call that is given the result.
  int64_t line = 0;
};

// Results on lines in a row, with the same name, configuration and units. They come together
// because a sink can then take them for much less. The spans are valid during the call.
struct Repetitions {
  NameId name = 0;
  ConfigId config = 0;
  std::span<const UnitId> units;
  std::span<const int64_t> iterations;  // One for each result.
  std::span<const double> values;       // For each result, one for each unit.
  int64_t first_line = 0;
};

// One `key=value` of a `Unit` line.
struct UnitProperty {
  UnitId unit = 0;  // As written.
  std::string key;
  std::string value;
  ConfigId config = 0;  // In force at its line; it has no bearing on the property.
};

// A benchmark, a test or a whole package that failed. A skipped benchmark is not one.
struct Failure {
  std::string name;  // As printed, `Benchmark` included. Empty for a panic or a package.
  std::string text;  // The line or message that tells of it.
  ConfigId config = 0;
  int64_t line = 0;
};

struct Input {
  std::string path;   // As typed, for messages; `-` is standard input.
  std::string label;  // The value of the key `.file`.
};

// Takes the records of any number of inputs, in order.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void BeginInput(const Input& input) = 0;
  virtual void OnResult(const Result& result) = 0;
  // Unless it is overridden, this calls OnResult for each.
  virtual void OnRepetitions(const Repetitions& repetitions);
  // Called once for each key of a unit, over all inputs.
  virtual void OnUnitProperty(const UnitProperty& /*property*/) {}
  virtual void OnFailure(const Failure& /*failure*/) {}
  // Forget everything since BeginInput: the input is going to be read again.
  virtual void RestartInput() = 0;
  virtual void EndInput() {}
};

// A sink that writes a file.
class Writer : public Sink {
 public:
  // Call it once, after the last input.
  virtual absl::Status Finish() { return absl::OkStatus(); }
};

}  // namespace benchsieve
