// Tests the reader on several threads. These tests also run under ThreadSanitizer.

#include <set>
#include <thread>

#include "benchfmt/reader.h"
#include "gmock/gmock.h"
#include "os/parallel.h"
#include "tests/support/recording.h"

namespace benchsieve {
namespace {

constexpr size_t kThreads = 4;

// Makes up lines of every kind until all threads have read some, however the system schedules them.
class SourceForAllThreads final : public Source {
 public:
  absl::StatusOr<size_t> Read(std::span<char> buffer) override {
    readers_.insert(std::this_thread::get_id());
    if (offset_ == text_.size() && (readers_.size() < kThreads || rounds_ < 500)) AddRound();
    const size_t count = text_.copy(buffer.data(), buffer.size(), offset_);
    offset_ += count;
    return count;
  }

  absl::Status Rewind() override { return Error("cannot rewind"); }

  const std::string& text() const { return text_; }

 private:
  void AddRound() {
    const int round = rounds_++;
    absl::StrAppendFormat(&text_, "commit: %d\nBenchmarkBad x\nBenchmarkÉ 1 0x1p4 µs\n", round);
    for (int line = 0; line < 10; ++line) {
      absl::StrAppendFormat(&text_, "BenchmarkA/n=%d \t%6d\t%5d ns/op\t%3d u%d\n", round % 50, 1000,
                            round + line, line, round % 7);
    }
  }

  std::set<std::thread::id> readers_;
  std::string text_;
  size_t offset_ = 0;
  int rounds_ = 0;
};

Recording ReadOnThreads(Source& source, size_t threads) {
  SetJobs(threads);
  Recording recording = Record(
      [&](Recorder& recorder) { return ReadBenchFormat(source, recorder, /*block_size=*/300); });
  SetJobs(0);
  return recording;
}

TEST(Reader, GivesTheSameOnFourThreadsAsOnOne) {
  SourceForAllThreads source;
  const Recording threaded = ReadOnThreads(source, kThreads);
  TextSource again(source.text());
  const Recording alone = ReadOnThreads(again, 1);
  EXPECT_EQ(threaded.error, "");
  EXPECT_THAT(threaded.text, testing::HasSubstr("BenchmarkA/n=49 1000 508 ns/op 9 u2\n"));
  EXPECT_TRUE(threaded.text == alone.text);
  EXPECT_EQ(threaded.warnings, alone.warnings);
}

}  // namespace
}  // namespace benchsieve
