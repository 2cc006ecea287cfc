// The fast path, against obvious code.
#include "extract/results/scan.h"

#include <random>

#include "extract/spec.h"
#include "gmock/gmock.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

using Words = std::initializer_list<std::string_view>;

class Dice {
 public:
  size_t Below(size_t bound) { return random_() % bound; }
  std::string_view Pick(Words words) { return words.begin()[Below(words.size())]; }

  std::string Text(Words words, size_t most) {
    std::string text;
    for (size_t count = Below(most + 1); count > 0; --count) text += Pick(words);
    return text;
  }

 private:
  std::mt19937 random_{7};
};

std::string RandomPattern(Dice& dice, int depth = 0) {
  std::string pattern;
  for (size_t count = 1 + dice.Below(4); count > 0; --count) {
    if (depth < 2 && dice.Below(5) == 0) {
      Append(pattern, dice.Pick({"(", "(?:", "(?i:"}), RandomPattern(dice, depth + 1));
      if (dice.Below(2) == 0) Append(pattern, '|', RandomPattern(dice, depth + 1));
      pattern += ')';
    } else {
      pattern += dice.Pick({"ab", "ks", "K", "%", "1", " ", "É", "\\d", "\\s", "\\S", ".", "[A-K]",
                            "[%-]", "[^a]", "\\%", "\\x41", "[[:upper:]]"});
    }
    pattern += dice.Pick({"", "", "", "", "", "", "+", "*", "?", "{2}", "{1,2}", "{,2}", "+?"});
  }
  return Concat(dice.Pick({"", "", "", "^", "\\b"}), pattern, dice.Pick({"", "", "", "$"}));
}

TEST(LineFilterTest, OffersEveryLineThatAPatternMatches) {
  Dice dice;
  std::string text;
  for (int i = 0; i < 150; ++i) {
    text +=
        dice.Text({"ab", "AB", "ks", "\u212A\u017F", "K", "A", "%", "1", "11", " ", "É", "é"}, 9);
    text += '\n';
  }
  size_t matches = 0, offered = 0;
  for (int round = 0; round < 30; ++round) {
    std::vector<Trigger> triggers(1 + dice.Below(20));
    std::vector<std::span<const Trigger>> clients;
    for (Trigger& trigger : triggers) {
      trigger = Trigger::Of(*expr::Pattern::Compile(RandomPattern(dice)));
      clients.emplace_back(&trigger, 1);
    }
    LineFilter filter(clients);
    EXPECT_EQ(filter.Search(text, 1), 151);
    for (size_t i = 0; i < triggers.size(); ++i) {
      std::span<const NumberedLine> candidates = filter.CandidatesOf(i);
      offered += candidates.size();
      NumberedLine line = {.number = 1};
      for (size_t at = 0; at < text.size(); at += line.text.size(), ++line.number) {
        line.text = LineFrom(text, at);
        const bool is_offered = !candidates.empty() && candidates[0].number == line.number;
        const bool is_match = triggers[i].pattern.IsFoundIn(line.text);
        ASSERT_TRUE(is_offered ? candidates[0].text == line.text : !is_match)
            << triggers[i].pattern.text() << " on " << line.text;
        matches += is_match ? 1 : 0;
        candidates = candidates.subspan(is_offered ? 1 : 0);
      }
      EXPECT_TRUE(candidates.empty());
    }
  }
  EXPECT_GT(matches, 1000);
  EXPECT_LT(offered, 3 * matches);
}

TEST(NeedlesTest, UsualPatternsHaveThem) {
  const auto sizes = [](std::string_view pattern) {
    std::vector<size_t> found;
    for (const Needle& needle : NeedlesOf(*expr::Pattern::Compile(pattern))) {
      found.push_back(needle.size());
    }
    return found;
  };
  EXPECT_THAT(sizes(R"(^iteration \d+ took (\S+) ms)"), testing::ElementsAre(10));
  EXPECT_THAT(sizes("written|restored"), testing::ElementsAre(7, 8));
  EXPECT_THAT(sizes(R"((\d+)%)"), testing::ElementsAre(2));
  EXPECT_THAT(sizes(R"([A-Z]{3}\d[A-Z] +(\d+))"), testing::ElementsAre(6));
  EXPECT_THAT(sizes(R"((\S+) (\S+))"), testing::IsEmpty());
}

std::string Cleaned(std::string_view bytes, LogText::Options options) {
  TextSource source(bytes);
  LogText log(source, options);
  std::string text;
  while (log.Next()) text += log.text();
  return text;
}

TEST(LogTextTest, ReadsAsACleanLogAtAnyBlockSize) {
  const std::string long_line(70, 'x');
  const std::string bytes =
      Concat("\xEF\xBB\xBF", "a\r\nb\rc\r\r\n\x1B[1;32mok\x1B[0m\x1B(B \xFF é\n", '\0',
             "\xEF\xBB\xBF", long_line, "\x1B]0;title\a\x1B_bk\x1B\\!\n\x1B[\n\x1B]open\nend");
  for (size_t size = 1; size < 150; ++size) {
    EXPECT_EQ(Cleaned(bytes, {.block_size = size}),
              Concat("a\nb\nc\n\nok \uFFFD é\n", long_line, "!\n\x1B[\n\x1B]open\nend"));
  }
  EXPECT_EQ(Cleaned("\x1B[1mx", {.keeps_escapes = true}), "\x1B[1mx");
}

// The values of a key by the letter of the manual: one line at a time, going back after a false
// start.
std::vector<std::string> PlainScan(const Key& key, std::span<const std::string> lines) {
  std::vector<std::string> values;
  for (size_t start = 0; start + key.window.size() <= lines.size(); ++start) {
    size_t matched = 0;
    for (const std::optional<expr::Pattern>& pattern : key.window) {
      if (pattern && !pattern->IsFoundIn(lines[start + matched])) break;
      ++matched;
    }
    if (matched < key.window.size()) continue;
    start += matched - 1;
    const expr::Value value = std::get<LineParser>(key.parser).parse(lines[start]);
    if (!value.is_null()) values.push_back(ToText(Convert(value)));
  }
  return values;
}

std::string Selected(const MatchSelect& select, std::span<const std::string> values) {
  if (select.is_list()) return Concat("[", Join(values, ", "), "]");
  const int64_t index = select.index < 0 ? select.index + std::ssize(values) : select.index;
  return index >= 0 && index < std::ssize(values) ? values[index] : "null";
}

TEST(ScanTest, AgreesWithAPlainScanAtAnyBlockSize) {
  Dice dice;
  const Words conditions = {"''", "warm", "go", "'^\\w+ \\d$'", "'go|time'"};
  std::string yaml = "result_parse:\n regex:\n";
  for (int i = 0; i < 40; ++i) {
    std::vector<std::string_view> before(dice.Below(4));
    for (std::string_view& condition : before) condition = dice.Pick(conditions);
    absl::StrAppendFormat(
        &yaml, "  k%d: {regex: %s, preceded_by: [%s], for_lines_matching: %s, match_select: %s}\n",
        i, dice.Pick({"'time (\\d+)'", "'\\d+'"}), Join(before, ","), dice.Pick(conditions),
        dice.Pick({"all", "all", "first", "last", "2", "-2"}));
  }
  const Spec spec = *ParseSpec(yaml, "a.yaml", {});
  std::vector<const Key*> keys;
  keys.reserve(spec.keys.size());
  for (const Key& key : spec.keys) keys.push_back(&key);

  const std::pair<size_t, size_t> sizes[] = {{1, 0},    {20, 0},   {64, 0},     {100, 0},
                                             {4096, 0}, {20, 150}, {4096, 4096}};
  for (const auto& [block_size, unfiltered_bytes] : sizes) {
    std::vector<std::string> lines(60);
    for (size_t i = 0; i < lines.size(); ++i) {
      lines[i] = Concat(dice.Pick({"warm ", "go ", "time ", "x "}), std::to_string(i + 1), "\n");
    }
    lines.back().pop_back();
    const std::string log = Join(lines, "");
    TextSource source(log);
    const auto outcomes =
        *Scan(source, "log", keys,
              {.text = {.block_size = block_size}, .unfiltered_bytes = unfiltered_bytes});
    for (size_t i = 0; i < keys.size(); ++i) {
      const std::string expected = Selected(keys[i]->select, PlainScan(*keys[i], lines));
      EXPECT_EQ(ToText(outcomes[i].value), expected) << "k" << i << " of\n" << yaml;
      // Each line holds its own number.
      if (outcomes[i].value.integer()) {
        EXPECT_EQ(std::to_string(outcomes[i].line), expected);
      }
    }
  }
}

TEST(ScanTest, StopsReadingOnlyWhenItMay) {
  const Spec spec = *ParseSpec("result_parse: {regex: {k: {regex: a}}}", "a.yaml", {});
  const Key* const key = spec.keys.data();
  for (const bool may_stop : {false, true}) {
    TextSource source("a\nb\nc\n");
    ASSERT_TRUE(Scan(source, "", {&key, 1}, {{.block_size = 2}, may_stop}).ok());
    EXPECT_EQ(*ReadAll(source), may_stop ? "b\nc\n" : "");
  }
}

}  // namespace
}  // namespace benchsieve::extract
