// Seeds are taken from the project's files, so each new test or sample is a new seed.
#pragma once

#include <initializer_list>
#include <string_view>

#include "tests/fuzz/targets.h"

namespace benchsieve::fuzz {

// The bytes of each file that one of the globs matches.
Seeds FilesAt(std::initializer_list<std::string_view> globs);

// The string literals of C++ sources, with neighbours joined.
Seeds LiteralsIn(std::initializer_list<std::string_view> globs);

Seeds Joined(std::initializer_list<Seeds> lists);

}  // namespace benchsieve::fuzz
