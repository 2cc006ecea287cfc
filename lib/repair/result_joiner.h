// Joins a benchmark's name to its numbers, where the benchmark printed something between them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "repair/clean_text.h"
#include "repair/line_search.h"
#include "repair/lines.h"

namespace benchsieve::repair {

// Returns false if a ResultJoiner would leave `line` as it is, provided that the same held for all
// lines before it. REQUIRES: the line is not a result.
bool NeedsJoining(std::string_view line);

// The warning for a line that has a result's numbers, and gives no sample.
std::string UnusedNumbersWarning(std::string_view line);

// `go test` prints the name, runs the benchmark, and then prints the numbers. So whatever the
// benchmark prints lands between them:
//
//   BenchmarkCheckout-8     opened 3 carts
//   rounds: 512
//        571       2099197 ns/op
//
// It takes scrubbed lines. Failures pass, whatever text they are glued to.
class ResultJoiner final : public LineSink {
 public:
  explicit ResultJoiner(CleanText& out) : out_(out) {}

  void Add(const TextLine& raw) override;
  void Flush() override;

  // True if a whole result started a line of the file.
  bool saw_plain_result() const { return saw_plain_result_; }

 private:
  // A line after an open name. It is dropped as the benchmark's output if the numbers follow it.
  struct HeldLine {
    std::string text;
    int64_t number = 0;
    bool unterminated = false;
    bool is_warning = false;  // Then `text` is the message.
  };
  // A name whose numbers have not come yet.
  struct OpenResult {
    HeldLine name_line;
    std::vector<HeldLine> held;
    int candidates = 0;  // How many lines end in numbers. The members below are of the last.
    HeldLine numbers;
    size_t held_before_numbers = 0;  // With that line itself.
    size_t own_warning = SIZE_MAX;   // The index in `held` of that line's warning.
  };

  bool IsAnnounced(const SplitLine& result) const;
  void TakeName(const TextLine& line, bool ends_in_result);
  void TakeOutput(const TextLine& line, const std::optional<SplitLine>& result);
  void TakeEvent(const TextLine& line);
  void WatchForPanic(const TextLine& line);
  // The panic that follows the name at once, if there is one.
  static std::optional<std::string_view> PanicOf(const OpenResult& open);
  void OfferNumbers(const TextLine& line, std::string_view numbers);
  // While a result is open, these two hold their line back.
  void Pass(const TextLine& line);
  void Warn(int64_t number, std::string message);
  void Close();
  void Join(const OpenResult& open);
  void Release(const HeldLine& held);

  CleanText& out_;
  std::optional<OpenResult> open_;
  std::string announced_;
  std::optional<HeldLine>
      glued_panic_;                 // A line with `panic: ` in it; it is one if a trace follows.
  int64_t last_panic_ = INT32_MIN;  // The line of the last certain one.
  bool saw_plain_result_ = false;
};

}  // namespace benchsieve::repair
