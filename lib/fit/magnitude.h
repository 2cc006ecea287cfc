// Reads the values of a parameter, such as `4KiB` or `10ms`, as numbers.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace benchsieve::fit {

// A finite number, or a size as people write it: `1e6`, `10k`, `4KiB`, `1.5_MB`, `8Bytes`, `2^20`.
// The letters have any case. As everywhere in benchsieve, `K` is 1000 and `Ki` 1024.
std::optional<double> ParseSize(std::string_view text);

// A duration such as `10ms`, in nanoseconds.
std::optional<double> ParseNanoseconds(std::string_view text);

struct Magnitudes {
  std::vector<double> values;
  bool are_durations = false;  // Then the values are nanoseconds.
};

// Types all values of a parameter alike: by the ordered value parsers, and after those as sizes.
// So `1m` is a minute beside `30s`, and a million beside `10k`. Nothing if no type fits them all.
std::optional<Magnitudes> TypeMagnitudes(std::span<const std::string_view> texts);

// True for a number, a size or a duration. `10_000` is one, but `64_128` is taken for two.
bool IsMagnitude(std::string_view text);

}  // namespace benchsieve::fit
