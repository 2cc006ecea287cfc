// Reports how many bytes of the inputs have been read, so that a command can show its progress.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "input/arguments.h"
#include "io/source.h"
#include "record/record.h"

namespace benchsieve {

// Hears how far the reading of inputs has come, from one thread at a time.
class ReadObserver {
 public:
  virtual ~ReadObserver() = default;

  // Bytes count as they are stored, before unpacking. There is no total if an input is a pipe.
  virtual void Advance(size_t bytes, std::optional<size_t> total) = 0;

  // An input has ended, so its warnings and output may follow.
  virtual void Pause() = 0;
};

// Counts the bytes of a list of inputs for an observer, if there is one.
class ReadProgress {
 public:
  ReadProgress(std::span<const InputPool> pools, ReadObserver* observer);

  // `file`, which must not outlive this, with its reads counted.
  std::unique_ptr<Source> Watch(std::unique_ptr<Source> file);

  // Shows that this many bytes past the inputs that have ended are read.
  void Advance(size_t bytes) const;

  void EndInput(const Input& input);

 private:
  class Watched;

  ReadObserver* observer_;
  size_t of_ended_inputs_ = 0;
  std::optional<size_t> total_ = 0;
};

}  // namespace benchsieve
