#pragma once

#include <string>

namespace benchsieve {

// True if standard error is a terminal that can redraw a line.
bool CanShowProgress();

// `[####......]`
std::string ProgressBar(double fraction);

// The last line of the terminal on standard error, which is drawn over and over.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { Clear(); }

  void Draw(const std::string& text);
  void Clear() { Draw(""); }
  bool is_clear() const { return text_.empty(); }

 private:
  std::string text_;
};

}  // namespace benchsieve
