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

// Returns `name` so that its end is not taken for a count of cores: `Sha-256` becomes `Sha_256`.
std::string AvoidingGomaxprocs(std::string name);

// Builds a name from the groups and parameters that a harness gives a benchmark.
class NameBuilder {
 public:
  NameBuilder() = default;
  explicit NameBuilder(std::string_view path) { Path(path); }

  // A name that Go's harness printed, less the prefix. It is built as it stands.
  // REQUIRES: `name` has no white space.
  static NameBuilder OfGo(std::string_view name);

  // Adds parts, separated by `/`. After the first of the name, `key:value` is `key=value`.
  NameBuilder& Path(std::string_view path);
  // Adds the one part `key=value`.
  NameBuilder& Parameter(std::string_view key, std::string_view value);
  // Keeps this benchmark apart from another that has the same parts but another `identity`.
  NameBuilder& TellApartBy(std::string_view identity);
  // Replaces the identity so far, for a harness whose own id is steadier than the parts are.
  NameBuilder& IdentifyBy(std::string_view id);
  // Gives the part `key=value` that ends the name where another benchmark has the same parts, as
  // one in another program may. It does not join the identity.
  NameBuilder& Qualify(std::string_view key, std::string_view value, bool always = false);

  // This is equal for the samples of one benchmark, and only for them.
  const std::string& identity() const { return identity_; }

  // Returns the name without the `Benchmark` prefix. Two identities may give the same name.
  std::string Build() const;
  std::string BuildQualified() const;
  // The same name as release 0.1.0 spelled it, with `/key:value` left as it was written.
  std::string BuildWithColons() const;

  // Empty if there is none.
  const std::string& qualifier() const { return qualifier_; }
  bool is_always_qualified() const { return is_always_qualified_; }

 private:
  std::string Spell(bool with_colons) const;

  std::string parts_;  // Each part follows a `/`.
  std::string identity_;
  std::string qualifier_;
  bool is_always_qualified_ = false;
  bool is_of_go_ = false;
};

}  // namespace benchsieve
