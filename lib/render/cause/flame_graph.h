// Draws the call tree of an explanation as a differential flame graph, for a page.
#pragma once

#include <string>
#include <string_view>

#include "analysis/explanation.h"
#include "render/common/style.h"

namespace benchsieve {

constexpr std::string_view kFlameStyleSheet = "flame";
constexpr std::string_view kFlameScript = "flame_zoom";

// Returns HTML, or nothing if the tree is empty.
std::string FlameGraph(const Explanation& why, std::string_view unit);

// `+1.610µ`.
std::string FormatGrowth(double growth, std::string_view unit, const Style& style);

// `src/merge.go:4`. A file outside the project has no folders.
std::string PlaceOf(const FunctionCost& function);

}  // namespace benchsieve
