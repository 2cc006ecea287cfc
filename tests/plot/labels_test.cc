#include "plot/labels.h"

#include <random>
#include <set>

#include "gmock/gmock.h"
#include "text/unicode.h"

namespace benchsieve::plot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(LabelsTest, OneLabelLosesItsMiddle) {
  EXPECT_EQ(Shorten("abcdefghij", 10), "abcdefghij");
  EXPECT_EQ(Shorten("abcdefghijkµ", 10), "abcde…ijkµ");
}

TEST(LabelsTest, WhatDiffersIsKept) {
  EXPECT_THAT(
      ShortenDistinctly({"results/monday/machine.txt", "results/friday/machine.txt", "a"}, 12),
      ElementsAre(HasSubstr("monday"), HasSubstr("friday"), "a"));
  EXPECT_THAT(ShortenDistinctly({"2026-03-01T06:00:00Z", "2026-03-01T18:00:00Z"}, 12),
              ElementsAre(HasSubstr("T06"), HasSubstr("T18")));
  EXPECT_THAT(
      ShortenDistinctly({"Encode/format=json/size=100", "Encode/format=json/size=1000"}, 12),
      ElementsAre(testing::EndsWith("=100"), testing::EndsWith("=1000")));
}

TEST(LabelsTest, ALongWordIsCutRatherThanDropped) {
  const std::string word(40, 'a');
  EXPECT_THAT(ShortenDistinctly({word + "/1", word + "/2"}, 10),
              ElementsAre("…aaaaaaa/1", "…aaaaaaa/2"));
}

TEST(LabelsTest, DifferentLabelsStayDifferentAndFit) {
  std::minstd_rand lots(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const size_t most = 10 + lots() % 8;
    std::vector<std::string> labels(2 + lots() % 12);
    for (std::string& label : labels) {
      label.assign(8 + lots() % 30, 'a');
      for (size_t i = lots() % 3; i > 0; --i) label[lots() % label.size()] = "b1/"[lots() % 3];
    }
    const std::vector<std::string> shortened = ShortenDistinctly(labels, most);
    ASSERT_EQ(std::set(shortened.begin(), shortened.end()).size(),
              std::set(labels.begin(), labels.end()).size())
        << testing::PrintToString(labels) << testing::PrintToString(shortened);
    for (const std::string& label : shortened) ASSERT_LE(CountCodePoints(label), most) << label;
  }
}

}  // namespace
}  // namespace benchsieve::plot
