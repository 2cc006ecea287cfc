// Defines Output, the stream that results and messages are written to, for a file or for memory.
#pragma once

#include <string>
#include <string_view>

#include "io/appender.h"
#include "text/status.h"

namespace benchsieve {

// Writing never fails on the spot: the first failure is kept for Flush.
class Output {
 public:
  virtual ~Output() = default;

  virtual void Write(std::string_view bytes) = 0;
  virtual absl::Status Flush() { return status_; }

  // Records that what was written is not whole.
  void Fail(const absl::Status& cause) { status_.Update(cause); }
  bool failed() const { return !status_.ok(); }

 private:
  absl::Status status_;
};

class TextOutput final : public Output {
 public:
  void Write(std::string_view bytes) override { text_ += bytes; }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

// Buffered output to a descriptor that someone else closes. A closed pipe is no failure: its reader
// has seen enough, and the rest is dropped. A terminal gets only what is SafeForTerminal.
// If a regular file runs out of room, it is put back as it was at the last Flush.
class FileOutput final : public Output {
 public:
  // `name` is for messages.
  FileOutput(int fd, std::string name);

  void Write(std::string_view bytes) override;
  absl::Status Flush() override;

  bool is_terminal() const { return is_terminal_; }

 private:
  void Send(std::string_view bytes);

  Appender appender_;
  std::string name_;
  std::string buffer_;
  bool is_terminal_;
  bool stopped_ = false;
};

}  // namespace benchsieve
