// What the readers of JMH's formats share.
#pragma once

#include <string_view>

namespace benchsieve::formats {

// The parts of `org.demo.Text.split:gc.time`.
struct JmhLabel {
  std::string_view package;    // `org.demo`
  std::string_view method;     // `Text.split`
  std::string_view secondary;  // `gc.time`. It is empty for the benchmark's own score.
};

inline JmhLabel SplitJmhLabel(std::string_view text) {
  JmhLabel label = {.method = text.substr(0, text.find(':'))};
  if (label.method.size() < text.size()) label.secondary = text.substr(label.method.size() + 1);
  const size_t dot = label.method.substr(0, label.method.rfind('.')).rfind('.');
  if (dot != std::string_view::npos) {
    label.package = label.method.substr(0, dot);
    label.method.remove_prefix(dot + 1);
  }
  return label;
}

// True for the one secondary result that is read. Older releases put a middle dot before it.
inline bool IsJmhAllocation(std::string_view secondary) {
  return secondary.ends_with("gc.alloc.rate.norm");
}

}  // namespace benchsieve::formats
