// Reads Go's output from a log in which every line has a prefix. A first pass finds the prefix, and
// a second cuts it.
#pragma once

#include <optional>
#include <string>

#include "repair/clean_text.h"
#include "repair/line_search.h"
#include "repair/lines.h"
#include "repair/prefix.h"

namespace benchsieve::repair {

class PrefixFinder {
 public:
  void Add(const TextLine& line);

  // Returns the prefix of the whole results. There may be none, if the benchmarks printed into all
  // of them or the run failed early. Then the names decide, or else the header, or else a failure.
  const CommonPrefix& prefix() const;

  // True if Go's header stands behind a prefix, and no line of it starts its line.
  bool header_is_prefixed() const { return of_header_.get() && !saw_plain_header_; }

 private:
  void AddResult(const SplitLine& result, int64_t number);
  void AddName(const SplitLine& name, int64_t number);

  CommonPrefix of_results_, of_names_, of_header_, of_failure_;
  std::string announced_;
  std::optional<Prefix> before_announced_;
  bool saw_numbers_ = false;
  bool saw_plain_header_ = false;
};

// Passes on what follows the prefix. Of the other lines, which are other programs', it takes only
// the failures of this run, and warns of numbers.
class PrefixCutter final : public LineSink {
 public:
  PrefixCutter(Prefix prefix, LineSink& next, CleanText& out)
      : prefix_(std::move(prefix)), next_(next), out_(out) {}

  void Add(const TextLine& line) override;
  void Flush() override { next_.Flush(); }

 private:
  void Skip(const TextLine& line);

  Prefix prefix_;
  LineSink& next_;
  CleanText& out_;
  bool last_had_prefix_ = false;
};

}  // namespace benchsieve::repair
