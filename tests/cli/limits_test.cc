// The limits of docs/reference/limits.md, through each way in, under caps on memory and time.

#include "absl/strings/str_format.h"
#include "gmock/gmock.h"
#include "tests/support/cli.h"
#include "tests/support/saving.h"
#include "text/strings.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define BENCHSIEVE_HAS_SHADOW_MEMORY
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define BENCHSIEVE_HAS_SHADOW_MEMORY
#endif
#endif

namespace benchsieve {
namespace {

class Limits : public CliTest {
 protected:
  Limits() { Write("good", "BenchmarkA 1 1 ns/op\n"); }

  static std::string Times(size_t count, std::string_view text) {
    std::string all;
    for (size_t i = 0; i < count; ++i) all += text;
    return all;
  }

  CliResult Capped(const std::string& line) const {
#ifdef BENCHSIEVE_HAS_SHADOW_MEMORY
    return Shell("ulimit -t 60; " + line);  // ASan maps terabytes for itself.
#else
    return Shell("ulimit -t 20 -d 400000; " + line);
#endif
  }

  void ExpectRefused(const std::string& line, const std::string& message) const {
    const CliResult outcome = Capped(line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_EQ(outcome.out, "") << line;
    EXPECT_THAT(outcome.err.substr(0, 1000), testing::HasSubstr(message)) << line;
  }

  void ExpectResultsRefused(const std::string& bytes, const std::string& message) const {
    Write("bad", bytes);
    for (const char* call :
         {"bad", "gate good bad", "fit bad", "trend bad", "convert bad", "filter '*' bad"}) {
      ExpectRefused(Concat("benchsieve ", call), "bad" + message);
    }
    ExpectRefused("cat bad | benchsieve convert", "-" + message);
  }

  void ExpectYamlRefused(const std::string& path, const std::string& message) const {
    for (const char* call :
         {"extract $f good", "--spec $f good", "gate --policy $f good good", "run --check -f $f"}) {
      ExpectRefused(Concat("f=", path, "; benchsieve ", call), path + message);
    }
  }
};

TEST_F(Limits, DeepJsonAndXml) {
  const std::string deep(20'000, '[');
  const std::string message = "nested deeper than the limit of 200";
  ExpectResultsRefused(R"({"context":)" + deep, ":1: invalid JSON: " + message);
  ExpectResultsRefused(R"({"benchsieve":"results","results":)" + deep,
                       ":1: damaged JSON: " + message);
  ExpectResultsRefused(
      Concat("<Catch2TestRun>", Times(20'000, "<a>"), Times(20'000, "</a>"), "</Catch2TestRun>"),
      ":1: invalid XML: " + message);
}

TEST_F(Limits, ANewKeyBeforeEveryResult) {
  std::string growing, wide;
  for (int key = 0; key < 20'000; ++key) {
    absl::StrAppendFormat(&growing, "k%d: v\nBenchmarkA 1 1 ns/op\n", key);
    absl::StrAppendFormat(&wide, "k%d: v\n", key);
  }
  // 1001 + 1002 + ... + 1096 is the first such sum above the limit.
  ExpectResultsRefused(growing, ":2191: configurations of over 1000 keys");
  Write("wide", wide + "BenchmarkA 1 1 ns/op\n");
  EXPECT_EQ(Capped("benchsieve wide").status, 0);
}

TEST_F(Limits, DeepYaml) {
  for (const std::string& text :
       {Times(101, "[") + Times(101, "]"), Times(5000, "- "), std::string(3 << 20, '[')}) {
    Write("deep.yaml", text);
    ExpectYamlRefused("deep.yaml", ":1: nested deeper than the limit of 100");
  }
}

TEST_F(Limits, AliasesThatMultiply) {
  std::string text = Concat("a0: &a0 ", Times(10'000, "x"), '\n');
  for (int i = 1; i < 40; ++i) {
    absl::StrAppendFormat(&text, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
  }
  Write("many.yaml", text);
  ExpectYamlRefused("many.yaml", ":11: aliases expand past the limit of 32 MiB");
}

TEST_F(Limits, YamlWithNoEnd) {
  ExpectYamlRefused("/dev/zero", ": larger than the limit of 8 MiB");
}

TEST_F(Limits, DeepQueries) {
  for (const char* opener : {"(", "-"}) {
    const std::string query = Times(20'000, opener) + "a:b";
    Write("query", query);
    Write("policy.yaml", Concat("rules:\n- match: '", query, "'\n"));
    for (const char* call : {"filter -- \"$(<query)\" good", "--filter=\"$(<query)\" good",
                             "gate --policy policy.yaml good good"}) {
      ExpectRefused(Concat("benchsieve ", call), "nested deeper than 200 levels");
    }
  }
}

TEST_F(Limits, DeepExpressions) {
  for (const char* opener : {"(", "-", "not ", "[", "a[", "len("}) {
    const std::string expression = Times(10'000, opener) + "1";
    Write("expression", expression);
    Write("spec.yaml", Concat("result_evaluate:\n  a: '", expression, "'\n"));
    for (const char* call : {"extract spec.yaml good", "run --check \"echo {{$(<expression)}}\""}) {
      ExpectRefused(Concat("benchsieve ", call), "nested deeper than the limit of 200");
    }
  }
}

TEST_F(Limits, VariablesThatMultiply) {
  std::string variables = Concat("  v0: ", Times(10'000, "x/"), '\n');
  for (int i = 1; i < 30; ++i) {
    absl::StrAppendFormat(&variables, "  v%d: '{{v%d}}{{v%d}}'\n", i, i - 1, i - 1);
  }
  Write("spec.yaml", Concat("variables:\n", variables,
                            "result_parse:\n  constant:\n    a: {const: '{{v29}}'}\n"));
  Write("run.yaml", Concat("vars:\n", variables, "calls: [{command: 'echo {{v29}}'}]\n"));
  for (const char* call : {"extract spec.yaml good", "run --check -f run.yaml"}) {
    ExpectRefused(Concat("benchsieve ", call), "the text grows past the limit of 16 MiB");
  }
}

TEST_F(Limits, SizesThatAFileOnlyClaims) {
  ExpectResultsRefused(
      "SDDFA\n#1: \"R\" { int \"a\"[][]; };;\n\"R\" { [2000000000][2000000000] { 1 } };;\n",
      ":3: \"a\" has 1 cell, but its size calls for 4000000000000000000");
  // The header of a zstd frame that asks for a window of 2 TiB.
  ExpectResultsRefused({"\x28\xB5\x2F\xFD\x00\xF8\x01\x00\x00", 9},
                       ": cannot unpack the zstd data (Frame requires too much memory");

  // Each four bytes of binary SDDF in turn claim the most that they can.
  const std::string sound = FileText("testdata/sddf/big-endian.sddfb");
  for (size_t at = sound.size() % 4; at < sound.size(); at += 4) {
    Write("claims/" + std::to_string(at), std::string(sound).replace(at, 4, "\x7F\xFF\xFF\xFF"));
  }
  const CliResult outcome =
      Capped("for f in claims/*; do benchsieve convert $f >/dev/null; echo $?; done | sort -u");
  EXPECT_EQ(outcome.out, "0\n2\n");  // Some of them are only values.
  EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("memory")));
}

TEST_F(Limits, PackedFilesThatExplode) {
  const std::string bomb = Times(1100, Zstd(Times(1024, Times(1023, "x") + '\n')));
  const std::string message = ": unpacks past the limit of 1024 MiB and 100 times its size";
  Write("bomb", bomb);
  ExpectRefused("cat bomb | benchsieve --spec wrk -", "-" + message);
  // Its samples would fill the memory long before the limit.
  Write("bomb", Gzip(Times(2000, Zstd(Times(50'000, "BenchmarkA 1 1 a 2 b 3 c 4 d\n")))));
  ExpectRefused("benchsieve bomb", "bomb" + message);
}

TEST_F(Limits, ALineWithNoEnd) {
  Write("line", Zstd("\n\n") + Times(200, Zstd(std::string(1 << 20, 'x'))));
  const std::string message = ":3: the line is longer than the limit of 64 MiB";
  ExpectRefused("cat line | benchsieve convert", "-" + message);
  ExpectRefused("benchsieve extract wrk line", "line" + message);
}

TEST_F(Limits, ThePointsOfAnExperiment) {
  const std::string run = "benchsieve run --check true ";
  ExpectRefused(run + "--range n=1:1e18", "--range n: this range has more than 100000 values");
  ExpectRefused(run + "--range a=1:1000 --range b=1:1000", "there are more than 100000 points");
  ExpectRefused(run + "--range a=1:1000 --range b=1:1000 --range c=2:1",
                "--range c: this range is empty at more than 100000 points");
  ExpectRefused(run + "$(seq -f '--range v%g=1' 101)", "there are more than 100 ranges");
  Write("sum.yaml", "range: {n: '1:1000'}\nsum: {i: '1:100000'}\ncalls: [{command: 'true'}]\n");
  ExpectRefused("benchsieve run --check -f sum.yaml", "more than 10000000 steps over all points");
}

}  // namespace
}  // namespace benchsieve
