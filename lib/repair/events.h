// Unwraps the output of `go test -json`. Each line is an event, and the `Output` strings of the
// events make up the plain text.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "io/spool.h"
#include "repair/clean_text.h"
#include "repair/lines.h"
#include "repair/prefix.h"
#include "text/json/value.h"

namespace benchsieve::repair {

// True for an event, behind any prefix, and for most of what is left of a damaged one.
bool LooksLikeEvent(std::string_view line);

// The first line of the output of this event, if that tells of a failure.
std::optional<std::string> FailureInEvent(std::string_view line);

// Gathers the text of each package. Packages run side by side, so their events alternate.
class EventLog {
 public:
  // `out` gets the warnings of damaged events, and failures that stand outside any event.
  explicit EventLog(CleanText& out) : out_(out) {}

  void Add(const TextLine& line);

  bool saw_event() const { return saw_event_; }

  // Gives the packages' lines to `sink`, one package after another, each line under the number of
  // the event that started it. Fails if results stood behind different prefixes.
  absl::Status Replay(std::string_view path, LineSink& sink);

 private:
  struct Package {
    Spool lines{size_t{1} << 20};  // Each is its number, a space and its text.
    std::string partial;           // The text after the last line feed.
    int64_t partial_number = 0;
    bool told_of_failure = false;
  };

  // Returns false if `value` is no event.
  bool AddEvent(const JsonValue& value, std::string_view front, int64_t number);
  void AddDamaged(const TextLine& line, std::string_view cause);
  void AddOutput(Package& package, std::string_view output, int64_t number);
  Package& PackageNamed(std::string_view name);

  CleanText& out_;
  std::deque<Package> packages_;  // In order of first output.
  std::map<std::string, Package*, std::less<>> by_name_;
  CommonPrefix prefix_;
  int64_t last_unplaced_damage_ = 0;  // The line of the last damaged event of no known package.
  bool saw_event_ = false;
};

}  // namespace benchsieve::repair
