#pragma once

#include <span>
#include <string>
#include <string_view>

#include "text/diagnostic.h"
#include "text/status.h"
#include "text/strings.h"
#include "text/yaml.h"

namespace benchsieve::kernel {

// `unknown NOUN "WORD"`, and the nearest of the known words or else all of them.
absl::Status Unknown(std::string_view noun, std::string_view word,
                     std::span<const std::string_view> known);

// Where in an experiment something is, for errors of the form `FILE:LINE: dgemm: m: cause`.
struct Place {
  std::string file;
  int line = 0;
  std::string within;  // Empty, or ends in `: `.

  Place In(std::string_view name, int at) const { return {file, at, Concat(within, name, ": ")}; }
  Place In(const YamlNode& member) const { return In(Printable(member.key), member.key_line); }

  // Each puts this place in front of an error.
  absl::Status Blame(const absl::Status& status) const;
  template <typename T>
  absl::StatusOr<T> Blame(absl::StatusOr<T> outcome) const {
    if (outcome.ok()) return outcome;
    return Blame(outcome.status());
  }

  // An empty node counts as an empty map.
  absl::Status ExpectMap(const YamlNode& node) const;
  absl::Status ExpectKeys(const YamlNode& node, std::span<const std::string_view> known,
                          std::string_view noun = "key") const;
  absl::StatusOr<std::string_view> TextOf(const YamlNode& node) const;
};

}  // namespace benchsieve::kernel
