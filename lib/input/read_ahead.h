// Parses several files of other harnesses at once, one on each thread. Go's text needs none of
// this, since the blocks of one file are parsed in parallel.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "input/arguments.h"
#include "input/detect.h"
#include "input/progress.h"

namespace benchsieve {

// Nothing is recorded here, so the records and messages keep the order of the inputs.
class ReadAhead {
 public:
  // Lists the pools that are going to be read, in order.
  void Expect(std::span<const InputPool> pools);

  // What `input`, the next one, holds. The files after it may be parsed too. It returns
  // nothing for an input that is to be read in the usual way, and so for any that has an error.
  std::optional<ParsedSource> Take(const Input& input, const ReadOptions& options,
                                   ReadProgress& progress);

 private:
  struct File {
    std::string path;
    size_t bytes = 0;
    std::optional<ParsedSource> parsed;
  };

  void ParseFrom(size_t first, const ReadOptions& options, ReadProgress& progress);

  std::vector<File> files_;
  size_t next_ = 0;
  size_t parsed_end_ = 0;
};

}  // namespace benchsieve
