// The names of BenchmarkDotNet's benchmarks, which are the same in each of its formats.
#pragma once

#include <string_view>

#include "record/name_builder.h"

namespace benchsieve::formats {

// `type` is empty if it is not known. In a table, `method` may be a description in single quotes.
NameBuilder DotnetMethodName(std::string_view type, std::string_view method);

// Adds the parameters of `N=100&Text=a&b`.
void AddParameterList(std::string_view list, NameBuilder& name);

}  // namespace benchsieve::formats
