#include "render/cause/flame_graph.h"

#include <algorithm>
#include <cmath>

#include "render/common/scale.h"
#include "text/escape/markup.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr size_t kFrameHeight = 20;

// `share` is the frame's growth as a part of the whole change.
std::string_view ShadeOf(double share) {
  if (std::abs(share) < 0.2) return "muted";
  if (share < 0) return share > -0.6 ? "better" : "better strong";
  return share < 0.6 ? "worse" : "worse strong";
}

std::string TipOf(const FunctionCost& call, std::string_view unit) {
  return Concat(call.function, call.file.empty() ? "" : "  ", PlaceOf(call),
                call.changed ? "  changed" : "", '\n', FormatScaled(call.cost[kBase], unit, {}),
                " → ", FormatScaled(call.cost[kNew], unit, {}), ' ', unit, " (",
                FormatGrowth(call.Growth(), unit, {}), ')');
}

}  // namespace

std::string FormatGrowth(double growth, std::string_view unit, const Style& style) {
  return Concat(growth < 0 ? '-' : '+', FormatScaled(std::abs(growth), unit, style));
}

std::string PlaceOf(const FunctionCost& function) {
  const std::string& file = function.file;
  return Concat(file.starts_with('/') ? file.substr(file.rfind('/') + 1) : file,
                function.line > 0 && !file.empty() ? ":" + std::to_string(function.line) : "");
}

// Each frame is an <svg> of its own, which cuts its name off at its edge.
std::string FlameGraph(const Explanation& why, std::string_view unit) {
  double total = 0;
  size_t deepest = 0;
  for (const auto& [call, depth] : why.tree) {
    if (depth == 0) total += call.cost[kNew];
    deepest = std::max(deepest, depth);
  }
  if (total <= 0) return "";
  // Without a least scale, the noise of two equal sides would get strong colours.
  const double scale = std::max(std::abs(why.total_growth), total / 20);
  std::vector<double> starts(deepest + 2), ends(deepest + 2, 100);  // By depth, in percent.
  std::string frames;
  for (const auto& [call, depth] : why.tree) {
    // Taking the set-up away may leave callees a little wider than their caller.
    const double start = starts[depth + 1] = starts[depth];
    ends[depth + 1] = starts[depth] = std::min(ends[depth], start + 100 * call.cost[kNew] / total);
    absl::StrAppendFormat(
        &frames,
        R"(<svg class="frame %s%s" x="%.3f%%" y="%d" width="%.3f%%" height="%d" tabindex="0" role="button">)"
        R"(<title>%s</title><rect width="100%%" height="100%%"/><text x="4" y="14">%s</text></svg>)",
        ShadeOf(call.Growth() / scale), call.changed ? " touched" : "", start, depth * kFrameHeight,
        starts[depth] - start, kFrameHeight, EscapeMarkup(TipOf(call, unit)),
        EscapeMarkup(call.function));
  }
  return absl::StrFormat(
      R"(<div class="flame"><div class="tools scripted"><input type="search" placeholder="Find a function" )"
      R"(aria-label="Find a function"><button type="button" aria-disabled="true">Zoom out</button></div>)"
      R"(<p class="status scripted"><span role="status"></span> <button type="button" hidden>Clear</button></p>)"
      R"(<p class="hint">Callers are above their callees, and a width is the cost on the new side. )"
      R"(<b class="worse">Orange</b> grew, <b class="better">blue</b> shrank, and an <u>underlined</u> )"
      R"(function was changed.<span class="scripted"> Choose one to zoom in.</span></p>)"
      R"(<svg width="100%%" height="%d">%s</svg><output class="scripted"></output></div>)",
      (deepest + 1) * kFrameHeight, frames);
}

}  // namespace benchsieve
