// Makes the name of a Go benchmark out of any text. Such a name has no white space, starts with a
// capital, and has its parts between slashes. name.h takes names apart again.
//
//   NameBuilder("grid/8").Parameter("path", "a/b").Build()  // Grid/arg=8/path=a_b
//   NameFrom(NameSource::kExperiment, "7 zip")              // X7_zip
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace benchsieve {

// Where a text comes from. The sources spell odd texts a little differently. That has to stay,
// because a new result must have the same name as one that an earlier release stored.
enum class NameSource : uint8_t { kHarness, kExperiment, kLog, kSddfTrace };

// Returns `text` as one word, with `filler` in place of white space. It serves for units too.
std::string FillBlanks(std::string_view text, char filler,
                       NameSource source = NameSource::kHarness);

// Returns `text` as one part of a name, so with `_` for each slash.
std::string NamePartFrom(NameSource source, std::string_view text);

// Returns `text`, whose slashes separate parts, as a whole name without the `Benchmark` prefix.
std::string NameFrom(NameSource source, std::string_view text);

// Builds a name from the groups and parameters that a harness gives a benchmark.
class NameBuilder {
 public:
  NameBuilder() = default;
  explicit NameBuilder(std::string_view path) { Path(path); }

  // Adds parts, separated by `/`.
  NameBuilder& Path(std::string_view path);
  // Adds the one part `key=value`.
  NameBuilder& Parameter(std::string_view key, std::string_view value);
  // Keeps this benchmark apart from another that has the same parts but another `identity`.
  NameBuilder& TellApartBy(std::string_view identity);

  // This is equal for the samples of one benchmark, and only for them.
  const std::string& identity() const { return identity_; }

  // Returns the name without the `Benchmark` prefix. Two identities may give the same name.
  std::string Build() const;

 private:
  std::string parts_;  // Each part follows a `/`.
  std::string identity_;
};

}  // namespace benchsieve
