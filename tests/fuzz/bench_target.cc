// The Go benchmark format, with its packings, encodings and repairs.

#include "benchfmt/line.h"
#include "benchfmt/reader.h"
#include "tests/fuzz/reading.h"
#include "tests/fuzz/seeds.h"
#include "tests/support/saving.h"
#include "text/strings.h"

namespace benchsieve::fuzz {
namespace {

absl::Status CheckFastEqualsPlain(std::string_view text) {
  const Reading plain = Read([&](Recorder& recorder) {
    int64_t number = 0;
    for (std::string_view line : Split(text, '\n')) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      RecordLine(line, ++number, recorder);
    }
    return absl::OkStatus();
  });
  // With the small size, lines end near the end of a block's storage.
  const size_t block_size = text.size() % 2 == 0 ? text.size() + 1 : text.size() % 97 + 1;
  const Reading fast = Read([&](Recorder& recorder) {
    TextSource source(text);
    return ReadBenchFormat(source, recorder, block_size);
  });
  RETURN_IF_ERROR(fast.status);
  RETURN_IF_ERROR(ExpectSame("the fast path reads as the plain one", plain.results, fast.results));
  return ExpectSame("the fast path counts lines and warns as the plain one", plain.places,
                    fast.places);
}

absl::StatusOr<Reply> CheckBench(std::string_view bytes) {
  RETURN_IF_ERROR(CheckFastEqualsPlain(bytes));
  return CheckRoundTrip(ReaderOf(bytes, "bench"), "bench");
}

Seeds BenchSeeds() {
  const std::string_view line = "goos: linux\nBenchmarkA-8 \t 100\t 1.5 ns/op\n";
  return Joined({FilesAt({"testdata/*.txt", "testdata/compare/*.txt", "testdata/input/*"}),
                 LiteralsIn({"tests/benchfmt/*.cc", "tests/repair/*.cc"}),
                 {Gzip(std::string(line)), Zstd(line),
                  Utf16(u"\uFEFFBenchmarkA 1 2 µs\r\n", std::endian::little)}});
}

}  // namespace

Target BenchTarget() { return {"bench", CheckBench, BenchSeeds}; }

}  // namespace benchsieve::fuzz
