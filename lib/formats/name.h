// The one way from a harness's name to a Go benchmark name.
//
//   Name("grid/8").Parameter("path", "a/b").Clean()  // Grid/arg=8/path=a_b
#pragma once

#include <string>
#include <string_view>

namespace benchsieve::formats {

class Name {
 public:
  Name() = default;
  explicit Name(std::string_view path) { Path(path); }

  // Adds parts, separated by `/`.
  Name& Path(std::string_view path);
  // Adds the one part `key=value`.
  Name& Parameter(std::string_view key, std::string_view value);
  // Keeps this benchmark apart from another that has the same parts but another `identity`.
  Name& TellApartBy(std::string_view identity);

  // Equal for the samples of one benchmark, and only for them.
  const std::string& identity() const { return identity_; }

  // Without the `Benchmark` prefix. Different names may give the same text.
  std::string Clean() const;

 private:
  std::string parts_;  // Each after a `/`.
  std::string identity_;
};

// `text`, trimmed, with `filler` for each run of white space or control characters.
std::string FillBlanks(std::string_view text, char filler);

std::string LowerCase(std::string_view text);

}  // namespace benchsieve::formats
