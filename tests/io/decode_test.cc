#include "io/decode.h"

#include "gmock/gmock.h"
#include "io/unpack.h"
#include "tests/support/saving.h"

namespace benchsieve {
namespace {

using std::string_literals::operator""s;
using testing::HasSubstr;

// The text, which must be the same after a rewind, or the error.
std::string Decoded(std::string_view bytes) {
  const auto source = Decode(std::make_unique<TextSource>(bytes), "in");
  if (!source.ok()) return MessageOf(source.status());
  const absl::StatusOr<std::string> text = ReadAll(**source);
  if (!text.ok()) return MessageOf(text.status());
  EXPECT_TRUE((*source)->Rewind().ok());
  EXPECT_EQ(ReadAll(**source), text);
  return *text;
}

TEST(Decode, UnpacksEveryMember) {
  const std::string large(300000, 'x');
  EXPECT_EQ(Decoded(Gzip(large) + Gzip("") + Gzip("b") + "\0\0"s), large + "b");
  EXPECT_EQ(Decoded("P*M\x18\0\0\0\0"s + Zstd(large) + Zstd("b")), large + "b");
  EXPECT_EQ(Decoded(Gzip(Zstd("\xEF\xBB\xBFtext"))), "text");
}

TEST(Decode, RefusesEveryCutAndTrailingText) {
  for (const std::string& packed : {Gzip("some text"), Zstd("some text")}) {
    for (size_t size = 4; size < packed.size(); ++size) {
      EXPECT_THAT(Decoded(packed.substr(0, size)), HasSubstr("data is cut short"));
    }
    EXPECT_THAT(Decoded(packed + "more text"), HasSubstr("in: cannot unpack"));
  }
}

TEST(Decode, RefusesWhatIsPastBothLimits) {
  const std::string packed = Gzip(std::string(100000, 'x'));
  const auto read = [&](UnpackLimit limit) {
    return ReadAll(*Unpack(std::make_unique<TextSource>(packed), Packing::kGzip, "in", limit));
  };
  EXPECT_TRUE(read({100000, 2}).ok());
  EXPECT_TRUE(read({10, 2000}).ok());
  EXPECT_THAT(MessageOf(read({99999, 2}).status()), HasSubstr("in: unpacks past the limit"));
  EXPECT_THAT(Decoded(Gzip(Gzip(Gzip("x")))), HasSubstr("packed more than 2 times"));
}

TEST(Decode, HoldsTwoLayersToOneLimit) {
  std::string members;
  for (int i = 0; i < 2000; ++i) members += Gzip(std::string(500, 'x'));
  const UnpackLimit limit = {.bytes = 100'000, .times_packed_size = 100};
  const std::string packed = Gzip(members);
  auto outer = Unpack(std::make_unique<TextSource>(packed), Packing::kGzip, "in", limit);
  EXPECT_THAT(MessageOf(ReadAll(*Unpack(std::move(outer), Packing::kGzip, "in", limit)).status()),
              HasSubstr("in: unpacks past the limit"));
}

TEST(Decode, GoesOnFromTheSameByteAfterLookingAhead) {
  std::string text;
  for (char c = 'a'; c <= 'z'; ++c) text.append(33'333, c);
  while (text.size() < size_t{12} << 20) text += text;
  EXPECT_TRUE(Decoded(Zstd(text)) == text);
}

TEST(Decode, NamesWhatItDoesNotRead) {
  EXPECT_EQ(Decoded("\xFD\x37zXZ\0\0"s),
            "in: the file is packed with xz, which is not read; pipe it through 'xz -dc'");
  EXPECT_THAT(Decoded("BZh91AY&SY"), HasSubstr("bzip2"));
  EXPECT_EQ(Decoded("b: 11AY&SY\n"), "b: 11AY&SY\n");
  EXPECT_THAT(Decoded("PK\3\4"), HasSubstr("a zip archive"));
  EXPECT_THAT(Decoded(Gzip(std::string(257, '\0') + "ustar\0"s)), HasSubstr("a tar archive"));
  EXPECT_THAT(Decoded("\xFF\xFE\0\0"s), HasSubstr("UTF-32"));
}

TEST(Decode, ReadsUtf16AcrossChunks) {
  std::u16string wide;
  std::string narrow;
  for (int i = 0; i < 20000; ++i) {
    wide += u"abcé\n😀";
    narrow += "abcé\n😀";
  }
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    EXPECT_EQ(Decoded(Utf16(wide, order)), narrow);
    EXPECT_EQ(Decoded(Utf16(u"\uFEFF語\xD800x", order) + "y"), "語\uFFFDx");
  }
}

TEST(Decode, ReplacesEachHalfOfASurrogatePairWhereverAChunkEnds) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    for (size_t size = 16'365; size < 16'390; ++size) {
      const std::u16string wide =
          u"\uFEFF" + std::u16string(size, u'x') + u"\xD800😀\xDC00\uFFFE\uFEFF\xD800";
      const std::string narrow = std::string(size, 'x') + "\uFFFD😀\uFFFD\uFFFE\uFEFF\uFFFD";
      EXPECT_TRUE(Decoded(Utf16(wide, order)) == narrow) << size;
      EXPECT_TRUE(Decoded(Utf16(wide, order) + "y") == narrow) << size;
    }
  }
}

TEST(Decode, NamesTheLineWhereUtf8FollowsUtf16) {
  const std::string wide = Utf16(u"\uFEFF" + std::u16string(20'000, u'\n'), std::endian::little);
  EXPECT_THAT(Decoded(wide + "BenchmarkA 1 1 u\n"), HasSubstr("in:20001: the file mixes"));
}

TEST(Decode, LeavesOtherBytesAlone) {
  for (const std::string& bytes : {""s, "a"s, "\0\0\0text"s, "SDDFBa\0b\0c\0d\0e\0f\0g\0h\0"s}) {
    EXPECT_EQ(Decoded(bytes), bytes);
  }
}

}  // namespace
}  // namespace benchsieve
