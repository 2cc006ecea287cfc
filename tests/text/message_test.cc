#include <cmath>

#include "gtest/gtest.h"
#include "text/csv/writer.h"
#include "text/diagnostic.h"
#include "text/escape/terminal.h"
#include "text/json/writer.h"
#include "text/unicode.h"

namespace benchsieve {
namespace {

TEST(Unicode, EveryCodePointSurvivesEncoding) {
  for (char32_t value = 0; value <= 0x10FFFF; value += value < 0x900 ? 1 : 97) {
    std::string text;
    AppendUtf8(text, value);
    const bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    ASSERT_EQ(FirstCodePoint(text).value, surrogate ? kReplacementCharacter : value);
    ASSERT_EQ(CountCodePoints(text), surrogate ? 3 : 1);
  }
}

TEST(Unicode, EachInvalidByteIsOneCodePoint) {
  EXPECT_EQ(CountCodePoints("\xC0\xAF"), 2);          // Overlong.
  EXPECT_EQ(CountCodePoints("\xF4\x90\x80\x80"), 4);  // Past U+10FFFF.
  EXPECT_EQ(ToValidUtf8("a\xE2\x82"), "a\uFFFD\uFFFD");
}

TEST(Unicode, WhiteSpaceIsTheStandardsList) {
  std::u32string spaces;
  for (char32_t value = 0; value <= 0x10FFFF; ++value) {
    if (IsUnicodeSpace(value)) spaces += value;
  }
  EXPECT_EQ(spaces,
            U"\t\n\v\f\r \x85\xA0\x1680\x2000\x2001\x2002\x2003\x2004\x2005\x2006\x2007\x2008\x2009"
            U"\x200A\x2028\x2029\x202F\x205F\x3000");
}

TEST(Unicode, FieldsEndAtAnyWhiteSpace) {
  std::string_view text = "\u00A0é\u3000x\ty ";
  for (const char* field : {"é", "x", "y", ""}) EXPECT_EQ(TakeField(text), field);
  EXPECT_TRUE(IsLowerCase(U'ß'));
  EXPECT_TRUE(IsUpperCase(U'Ж'));
  EXPECT_FALSE(IsLowerCase(U'語'));
}

TEST(Messages, ShowControlCharactersAndCutLongText) {
  EXPECT_EQ(Quoted("a\x1b[2J\xff\n\tµ"), "\"a\\x1b[2J\\xff\\x0a\tµ\"");
  EXPECT_EQ(Quoted(std::string(1000, 'x')), '"' + std::string(160, 'x') + "...\"");
  EXPECT_EQ(SafeForTerminal("\x1b[31mx\x1b[0m\x1b]0;title\a\n"),
            "\x1b[31mx\x1b[0m\\x1b]0;title\\x07\n");
}

TEST(Messages, SuggestOnlyNearWords) {
  const std::string_view words[] = {"compare", "filter", "confidence"};
  EXPECT_EQ(NearestWord("fitler", words), "filter");
  EXPECT_EQ(NearestWord("conf", words), "confidence");
  EXPECT_EQ(DidYouMean("COMPARE", words), "; did you mean compare?");
  EXPECT_EQ(DidYouMean("sideways", words), "");
  EXPECT_EQ(ListAlternatives(words), "compare, filter or confidence");
}

TEST(Csv, QuotesOnlyWhereNeeded) {
  std::string out;
  for (const char* field : {"a b", "", "a,\"b\"", " a", "\\.", "a\nb"}) {
    AppendCsvField(out, field);
    out += ';';
  }
  EXPECT_EQ(out, "a b;;\"a,\"\"b\"\"\";\" a\";\"\\.\";\"a\nb\";");
}

TEST(JsonWriter, WritesOnlyWhatEveryParserTakes) {
  JsonWriter json(JsonWriter::Layout::kOneLine);
  json.BeginArray().String("\"\xff\x01").Number(NAN).Number(0.1).Integer(INT64_MAX).EndArray();
  EXPECT_EQ(json.Finish(), "[\"\\\"\uFFFD\\u0001\",null,0.1,9223372036854775807]\n");
}

}  // namespace
}  // namespace benchsieve
