// Works out where values lie along one side of a plot, and which of them get a labelled tick.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace benchsieve::plot {

// How ticks are spelled.
enum class Notation : uint8_t {
  kScaled,  // With the prefixes of the tables: `250µ`, `1.5k`.
  kBytes,   // In powers of 1024: `512`, `64Ki`.
  kPlain,   // With no prefix, for a unit that has one: `2500`.
  kWhole,   // Like kScaled, but only whole numbers get a tick.
  kChange,  // A ratio as a percentage: 1.05 is `+5%`.
  kFactor,  // With no prefix, and on a log axis in powers of two: `0.5`, `2`, `1024`.
};

// The least and the greatest of some values.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  // Ignores what is not finite.
  void Include(double value);
  bool empty() const { return low > high; }
};

struct Axis {
  std::string title;
  Notation notation = Notation::kScaled;
  bool log = false;  // It has no place for values that are not above zero.
  // If there are any, value i is called labels[i], and the axis covers them all. Those that would
  // collide are left out, and long ones are cut. For commits and other categories.
  std::vector<std::string> labels;
  // The code points of the longest label, if known. It spares each of many plots the search.
  std::optional<size_t> longest_label;
  std::vector<double> includes;  // Values to cover besides those of the marks, such as zero.
  std::optional<Extent> fixed;   // Covers just this. Marks beyond it are drawn at the edge.
  bool hidden = false;           // No ticks and no grid.
  bool labelled = true;          // If not, an x axis has only its grid.
};

// The code points of the longest of `labels`.
size_t LongestOf(const std::vector<std::string>& labels);

struct Tick {
  double value = 0;
  std::string label;
};

// An axis fitted to values, with a little room at each end. `axis` must outlive it.
class Ruler {
 public:
  // REQUIRES: on a log axis, `values` is empty or above zero.
  Ruler(const Axis& axis, Extent values);

  // From 0 at the low end to 1 at the high end, and no further. REQUIRES: `value` is not NaN.
  double Position(double value) const;

  // Round values in ascending order: at most `most`, which is 2 or more, and at least one.
  std::vector<Tick> Ticks(int most) const;

 private:
  double Warp(double value) const;

  const Axis* axis_;
  double low_ = 0;  // Both after Warp.
  double high_ = 1;
};

}  // namespace benchsieve::plot
