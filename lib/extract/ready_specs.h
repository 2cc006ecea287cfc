// The specs that are built in. To add one, put NAME.yaml in ready/ and real output in testdata.
#pragma once

#include <span>
#include <string_view>

namespace benchsieve::extract {

struct ReadySpec {
  std::string_view name;
  std::string_view text;

  // The comment on its first line.
  std::string_view summary() const { return text.substr(2, text.find('\n') - 2); }
};

std::span<const ReadySpec> ReadySpecs();

}  // namespace benchsieve::extract
