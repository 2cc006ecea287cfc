#include <fcntl.h>
#include <unistd.h>

#include "gmock/gmock.h"
#include "io/block_reader.h"
#include "io/spool.h"
#include "tests/support/scratch.h"

namespace benchsieve {
namespace {

TEST(BlockReader, CutsOnlyAtLineEndsWhateverTheBlockSize) {
  const std::string text = "one\n\na much longer line\nx\nno line feed";
  for (size_t size = 1; size < 50; ++size) {
    TextSource source(text);
    BlockReader reader(source, size);
    std::string joined;
    bool unterminated = false;
    for (Block block; reader.Next(block); unterminated = block.unterminated()) {
      EXPECT_TRUE(block.text().ends_with('\n'));
      joined += block.text();
    }
    EXPECT_EQ(joined, text + '\n') << size;
    EXPECT_TRUE(unterminated);
    EXPECT_TRUE(reader.Finish("in", 5).ok());
  }
}

TEST(BlockReader, RefusesALineWithNoEnd) {
  const std::string text(kMaxLineBytes + 1, 'x');
  TextSource source(text);
  BlockReader reader(source);
  Block block;
  EXPECT_FALSE(reader.Next(block));
  EXPECT_EQ(MessageOf(reader.Finish("in", 2)),
            "in:3: the line is longer than the limit of 64 MiB; is this a text file?");
}

TEST(Spool, KeepsTheOrderAcrossItsFile) {
  Spool spool(/*most_in_memory=*/10);
  std::string all;
  for (int i = 0; i < 100; ++i) {
    spool.Append(std::to_string(i));
    all += std::to_string(i);
  }
  TextOutput out;
  spool.MoveTo(out);
  spool.MoveTo(out);
  EXPECT_EQ(out.text(), all);
  EXPECT_TRUE(out.Flush().ok());
}

TEST(Source, RewindsAPipe) {
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  const Descriptor read_end(ends[0]);
  ASSERT_TRUE(WriteAll(ends[1], "0123456789"));
  const auto source = OpenFile("/dev/fd/" + std::to_string(ends[0]));
  close(ends[1]);
  ASSERT_TRUE(source.ok());
  char start[4];
  EXPECT_EQ((*source)->Read(start).value_or(0), 4);
  for (int pass = 0; pass < 2; ++pass) {
    EXPECT_TRUE((*source)->Rewind().ok());
    EXPECT_EQ(ReadAll(**source).value_or(""), "0123456789");
  }
}

TEST(Source, ErrorsNameThePath) {
  const ScratchFolder folder;
  EXPECT_THAT(MessageOf(ReadFile(folder.path()).status()),
              testing::StartsWith(folder.path() + ": is a directory"));
  EXPECT_EQ(MessageOf(ReadFile("absent").status()),
            "absent: cannot open: No such file or directory");
}

}  // namespace
}  // namespace benchsieve
