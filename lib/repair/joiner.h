#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "repair/clean_text.h"
#include "repair/lines.h"
#include "repair/shapes.h"

namespace benchsieve::repair {

// False if a Joiner passes `line` on as it is, whatever stood before it in a file of such lines.
// REQUIRES: it is no result.
bool NeedsJoining(std::string_view line);

// The warning for a line that has a result's numbers, and gives no sample.
std::string StrayWarning(std::string_view line);

// Takes a program's own output out of its results. `go test` prints the name, runs the benchmark,
// then prints the numbers, so whatever the benchmark prints lands between:
//
//   BenchmarkCheckout-8     opened 3 carts
//   rounds: 512
//        571       2099197 ns/op
//
// It takes scrubbed lines. Failures pass, whatever text they are glued to.
class Joiner final : public LineSink {
 public:
  explicit Joiner(CleanText& out) : out_(out) {}

  void Add(const TextLine& raw) override;
  void Flush() override;

  // True if a whole result started a line of the file.
  bool saw_plain_result() const { return saw_plain_result_; }

 private:
  // A line whose fate depends on whether the open result is joined.
  struct Held {
    std::string text;
    int64_t number = 0;
    bool unterminated = false;
    bool is_warning = false;  // Then `text` is the message.
  };
  // A name whose numbers are awaited.
  struct Open {
    Held name_line;
    std::vector<Held> held;
    int candidates = 0;  // How many lines end in numbers. The members below are of the last.
    Held numbers;
    size_t held_before_numbers = 0;  // With that line itself.
    size_t own_warning = SIZE_MAX;   // The index in `held` of that line's warning.
  };

  bool IsAnnounced(const Found& result) const;
  void TakeName(const TextLine& line, bool ends_in_result);
  void TakeOutput(const TextLine& line, const std::optional<Found>& result);
  void TakeEvent(const TextLine& line);
  void WatchForPanic(const TextLine& line);
  // The panic that follows the name at once, if there is one.
  static std::optional<std::string_view> PanicOf(const Open& open);
  void OfferNumbers(const TextLine& line, std::string_view numbers);
  // These two wait while a result is open.
  void Pass(const TextLine& line);
  void Warn(int64_t number, std::string message);
  void Close();
  void Join(const Open& open);
  void Release(const Held& held);

  CleanText& out_;
  std::optional<Open> open_;
  std::string announced_;
  std::optional<Held> glued_panic_;  // A line with `panic: ` in it; it is one if a trace follows.
  int64_t last_panic_ = INT32_MIN;   // The line of the last certain one.
  bool saw_plain_result_ = false;
};

}  // namespace benchsieve::repair
