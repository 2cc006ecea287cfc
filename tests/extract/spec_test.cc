// From a spec and a log to results and benchmark lines.
#include "extract/spec.h"

#include <filesystem>

#include "extract/report.h"
#include "gmock/gmock.h"
#include "tests/support/recording.h"
#include "tests/support/scratch.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

constexpr std::string_view kLog = R"(solver 3.10
mesh: 128 x 64
step 1 took 30 ms
step 2 took 10 ms
step 3 took 25.5 ms
step 4 took 10 ms
Kernel   Time(s)  2x  n  n
------   -------
Setup    0.25     1   2  3  spare
Dot      4.5
dot      1

{"runs": [{"ms": 12.5, "id": "a/b c"}, {"id": "d"}],
 "host": {"cores": "8", "os": NaN, "up": true}}
END
)";

class SpecTest : public testing::Test {
 protected:
  SpecTest() { Log(kLog); }

  void Log(std::string_view text) { run_.log = folder_.Write("run.txt", text); }

  absl::StatusOr<Results> Apply(std::string_view yaml) {
    ASSIGN_OR_RETURN(spec_, ParseSpec(yaml, "a.yaml", options_));
    return Extract(spec_, run_);
  }

  // The members of the JSON with ' for ", less the parts that a run without trouble has.
  std::string Json(std::string_view yaml) {
    const absl::StatusOr<Results> results = Apply(yaml);
    if (!results.ok()) return MessageOf(results.status());
    std::string json = WithoutFolder(ToJson(spec_, *results));
    std::ranges::replace(json, '"', '\'');
    for (const std::string_view usual : {",'result':'PASS'", ",'pav_result_errors':[]"}) {
      if (const size_t at = json.find(usual); at != json.npos) json.erase(at, usual.size());
    }
    return json.substr(1, json.size() - 3);
  }

  // The value of the key k, which has these options, and any errors.
  void ExpectKeys(std::string_view parser, Cases cases) {
    for (const auto& [options, value] : cases) {
      EXPECT_EQ(Json(Concat("result_parse: {", parser, ": {k: {", options, "}}}")),
                Concat("'k':", value))
          << options;
    }
  }

  // Benchmark lines, then each warning after `! `. Checks that `sound` is what is reported.
  std::string Lines(std::string_view yaml, bool sound = true) {
    const Recording recording = Record([&](Recorder& recorder) -> absl::Status {
      ASSIGN_OR_RETURN(const Results results, Apply(yaml));
      EXPECT_EQ(RecordResults(spec_, results, recorder), sound) << yaml;
      return absl::OkStatus();
    });
    std::string text = recording.text + recording.error;
    for (const std::string& warning : recording.warnings)
      Append(text, "! ", warning.substr(4), '\n');
    return WithoutFolder(text);
  }

  std::string Entry(std::string_view entry, bool sound = true) {
    return Lines(Concat(R"(
result_parse:
  regex:
    version: {regex: 'solver (\S+)', action: store_str}
    mesh: {regex: '(?P<nx>\d+) x (?P<ny>\d+)'}
    steps: {regex: 'step (?P<step>\d) took (?P<took>\S+)', match_select: all}
    ms: {regex: 'took (?P<took>\S+)', match_select: all}
    absent: {regex: nowhere}
  table: {kernels: {for_lines_matching: ^Kernel}}
  json: {_report: {for_lines_matching: '^\{', stop_at: END}}
benchmarks: {lines: [{)",
                        entry, "}]}"),
                 sound);
  }

  std::string WithoutFolder(std::string text) const {
    const std::string prefix = folder_.path() + "/";
    for (size_t at = 0; (at = text.find(prefix)) != text.npos;) text.erase(at, prefix.size());
    return text;
  }

  ScratchFolder folder_;
  SpecOptions options_;
  RunFiles run_;
  Spec spec_;
};

// clang-format off
TEST_F(SpecTest, RegexAndMatchSelect) {
  ExpectKeys("regex", {
      {R"(regex: '\d+ x')", "'128 x'"}, {R"(regex: '(\d+) x (\d+)(k)?')", "[128,64,null]"},
      {R"(regex: 'took (\S+)', match_select: last)", "10"},
      {R"(regex: 'took (\S+)', match_select: -2)", "25.5"},
      {R"(regex: 'took (\S+)', match_select: 4)", "null"},
      {R"(regex: 'took (\S+)', match_select: -9223372036854775808)", "null"},
      {R"(regex: 'took (\S+)', match_select: uniq)", "[30,10,25.5]"},
      {R"(regex: 'took (\S+) (m)', match_select: uniq, action: count)", "3"},
      {"regex: nowhere, match_select: all", "[]"},
      {R"(regex: 'END(\s)', action: store_str)", R"('\n')"},
  });
}

TEST_F(SpecTest, UnderPutsTheGroupsOfTheLatestHeadingFirst) {
  Log("t=0\n[a]\nt=1\nx\nt=2\n[b]\nt=3\n[c]\n");
  ExpectKeys("regex", {
      {R"(regex: 't=(\d)', under: '^\[(\w)', match_select: all)", "[['a',1],['a',2],['b',3]]"},
      {R"(regex: 't=\d', under: '^\[(\w)', match_select: last)", "['b','t=3']"},
      {R"(regex: 't=(\d)', under: '\[b', match_select: all)", "[3]"},
      {R"(regex: 't=(\d)', under: '^\[(\w)', preceded_by: x)", "['a',2]"},
  });
}

TEST_F(SpecTest, Actions) {
  for (const auto& [action, values] : Cases{
           {"store_str", "['30','10','25.5','10'] '30' []"}, {"store_true", "true true false"},
           {"store_false", "false false true"}, {"count", "4 1 0"}, {"store_sum", "75.5 null null"},
           {"store_min", "10 null null"}, {"store_max", "30 null null"},
           {"store_mean", "18.875 null null"}, {"store_median", "17.75 null null"}}) {
    const std::vector<std::string_view> each = Split(values, ' ');
    ExpectKeys("regex", {
        {Concat(R"(regex: 'took (\S+)', match_select: all, action: )", action), each[0]},
        {Concat(R"(regex: 'took (\S+)', action: )", action), each[1]},
        {Concat("regex: nowhere, match_select: all, action: ", action), each[2]}});
  }
  ExpectKeys("split", {{"for_lines_matching: mesh, action: store_sum", "192"},
                       {"for_lines_matching: ^Setup, action: store_median", "1.5"}});
  ExpectKeys("regex", {{R"(regex: 'took (\S+)', match_select: uniq, action: store_median)", "25.5"}});
}

TEST_F(SpecTest, Split) {
  ExpectKeys("split", {{"", "['solver',3.1]"}, {"sep: ' x', preceded_by: solver", "['mesh: 128',64]"}});
}

TEST_F(SpecTest, Table) {
  ExpectKeys("table", {
      {"for_lines_matching: ^Kernel",
       "{'setup':{'time_s_':0.25,'c_2x':1,'n':2,'n_2':3},"
       "'dot':{'time_s_':4.5,'c_2x':null,'n':null,'n_2':null},"
       "'dot_2':{'time_s_':1,'c_2x':null,'n':null,'n_2':null}}"},
      {"preceded_by: ^Kernel, col_names: ['', T], has_row_labels: no, by_column: ON",
       "{'t':{'row_0':0.25,'row_1':4.5,'row_2':1}}"},
      {R"(for_lines_matching: ^Setup, col_names: t, delimiter_re: '\s*', table_end_re: ^Dot)",
       "{'setup':{'t':0.25}}"},
      {"for_lines_matching: ^$",
       "null,'pav_result_errors':['k: the table at line 12 has no lines']"},
  });
  Log("T\n  a 1\n\nT\n  a 2\n  b 3");
  ExpectKeys("table", {
      {"preceded_by: T, col_names: x, lstrip: true, match_select: uniq",
       "[{'a':{'x':1}},{'a':{'x':2},'b':{'x':3}}]"},
      {"preceded_by: T, col_names: x, match_select: 1", "{'row_0':{'x':'a'},'row_1':{'x':'b'}}"}});
}

TEST_F(SpecTest, Json) {
  const std::string at = R"(for_lines_matching: '^\{', )";
  ExpectKeys("json", {
      {at + "stop_at: END, exclude: runs", "{'host':{'cores':8,'os':'NaN','up':true}}"},
      {at + "stop_at: END, exclude: host.os, include_only: [host.up, host.cores], action: store_str",
       "{'host':{'up':true,'cores':'8'}}"},
      {at + "stop_at: END, include_only: host.cores.x",
       R"(null,'pav_result_errors':['k: include_only: the JSON at line 13 has no member \'host.cores.x\''])"},
      {at, "null,'pav_result_errors':['k: invalid JSON at line 15: more follows the value; say "
           "where it ends with stop_at']"},
  });
}

TEST_F(SpecTest, PerFile) {
  folder_.Write("a.out", "idle\n");
  folder_.Write("b.1.out", "load 3\nload 0\n");
  folder_.Write("b_1.out", "load 4\n");
  folder_.Write("folder.out/c", "");
  const std::string key = R"(regex: 'load (\d)', files: ['*.out', ./a.out], per_file: )";
  ExpectKeys("regex", {
      {key + "first", "3"}, {key + "last", "4"}, {key + "list, match_select: all", "[3,0,4]"},
      {key + "list", "[3,4]"}, {key + "name_list, action: store_false", "['b_1','b_1_2']"},
      {key + "all", "false"}, {key + "any", "true"}, {"regex: ., files: '*.out', per_file: all", "true"},
      {"regex: ., files: [../run.log, '*.txt'], per_file: name_list", "['run']"}});
  EXPECT_EQ(Json("result_parse: {regex: {k: {" + key + "name}, _h: {" + key + "name}}}"),
            "'result':'PASS','per_file':{'a':{'k':null},'b_1':{'k':3},'b_1_2':{'k':4}}");
  EXPECT_THAT(Json("result_parse: {regex: {k: {regex: ., files: [a.out, '*.err'], per_file: all}}}"),
              StartsWith("'k':false,'pav_result_errors':['k: *.err: no file matches in"));
  ExpectKeys("filecheck", {{"files: a.out", "true"}, {"files: core", "false"},
                           {"files: ['*.out', core], per_file: list", "[true,true,true,true,false]"}});
}
// clang-format on

TEST_F(SpecTest, GlobsStartInTheFolderOfTheLogWhateverItIsCalled) {
  run_.log = folder_.Write("n[1]*/run.txt", "");
  folder_.Write("n[1]*/a.out", "7\n");
  ExpectKeys("regex", {{"regex: ., files: '*.out'", "7"}});
}

TEST_F(SpecTest, AnUnreadableFileIsNotedButAnUnreadableLogIsAnError) {
  std::filesystem::create_symlink("nowhere", folder_.path() + "/a.out");
  EXPECT_THAT(Json("result_parse: {regex: {k: {regex: ., files: '*.out'}}}"),
              StartsWith("'k':null,'pav_result_errors':['k: a.out: cannot open"));
  run_.log = "absent.log";
  EXPECT_THAT(Json("result_parse: {regex: {k: {regex: .}}}"),
              StartsWith("absent.log: cannot open"));
  EXPECT_THAT(Json("result_evaluate: {k: 1}"), StartsWith("absent.log: cannot open"));
  run_.directory = "absent";
  EXPECT_EQ(Json("result_evaluate: {k: 1}"), "--dir: \"absent\" is no folder");
}

TEST_F(SpecTest, TablesThatStartOnEveryLineAreCutOff) {
  std::string log;
  for (int i = 0; i < 400; ++i) Append(log, std::string(100, 'x'), " 1\n");
  Log(log);
  EXPECT_THAT(Json("result_parse: {table: {k: {match_select: last}}}"), HasSubstr("overlap"));
}

TEST_F(SpecTest, ColoursGoUnlessAPatternAsksForThem) {
  Log("rate \x1B[31m12\x1B[0m\n");
  ExpectKeys("regex", {{R"(regex: 'rate (\d+)')", "12"}, {R"(regex: '\x1b\[(\d+)')", "31"}});
}

TEST_F(SpecTest, Commands) {
  EXPECT_THAT(Json("result_parse: {command: {k: {command: ls}}}"), HasSubstr("--allow-commands"));
  options_.allow_commands = true;
  ExpectKeys("command",
             {
                 {"command: 'echo a; exit 3'", "3"},
                 {"command: 'kill -PIPE $$'", "141"},
                 {"command: 'cat; ls; echo b >&2', output_type: stdout", R"('run.txt\nb')"},
                 {"command: 'echo 1; echo b >&2', output_type: stdout, stderr_dest: 'null'", "1"},
             });
}

TEST_F(SpecTest, MultipleKeysAndDefaults) {
  EXPECT_EQ(Json(R"(result_parse:
  split:
    _defaults: {for_lines_matching: ^mesh}
    '_, nx, _, ny':
    'a, b': {for_lines_matching: nowhere}
    'c, d, e': {for_lines_matching: ^solver}
  regex: {'_, f, g': {regex: END}})"),
            "'nx':128,'ny':64,'a':null,'b':null,'c':'solver','d':3.1,'e':null,'f':'END','g':null,"
            R"('pav_result_errors':['c, d, e: no value is left for e in [\'solver\', 3.1]',)"
            R"('_, f, g: expected a list, but got \'END\''])");
}

TEST_F(SpecTest, Verdicts) {
  EXPECT_EQ(Json("result_parse: {regex: {result: {regex: END, action: count}}}"),
            "'result':'PASS'");
  EXPECT_EQ(Json("result_evaluate: {result: 1 > 2}"), "'result':'FAIL'");
  EXPECT_THAT(Json("result_evaluate: {result: 1}"), StartsWith("'result':'ERROR'"));
  EXPECT_EQ(Json("result_evaluate: {a: b + 1, b: _c * 2, _c: 3}"), "'a':7,'b':6");
  EXPECT_EQ(Json("result_evaluate: {a: b, b: 1 / 0, c: 2}"),
            "'c':2,'result':'ERROR','pav_result_errors':['b: 1 / 0: division by zero',"
            "'a: needs b, which failed']");
  options_.variables = {"return_value=1"};
  EXPECT_EQ(Json("variables: {}"), "'result':'FAIL'");
}

TEST_F(SpecTest, SuitesInheritOptionsAndVariables) {
  constexpr std::string_view kSuite = R"(
_base:
  run: {cmds: '[~ {{sched.x}} ~]'}
  variables:
    word?: mesh
    cc?: {name: cc, flags: -O2, both: '{{cc.name}} {{cc.flags}}', unused: '{{sys.os}}'}
    ranks: [4, 8]
  result_parse:
    regex: {k: {regex: '{{word}} (\S+)', match_select: last}}
benchmarks:
  inherits_from: _base
  variables: {ranks+: 16, word: took, cc: {name: gcc}}
  result_parse:
    regex: {k: {action: store_str, match_select: ~}}
    constant: {c: {const: '{{cc.both}} {{var.ranks}} {{ranks.2}} {{len(ranks.*):02d}} \{{ \~ [~a]'}}
  result_evaluate: {e: ranks * 2, t: tRUE})";
  EXPECT_EQ(Json(kSuite), "'k':'10','c':'gcc -O2 4 16 03 {{ ~ [~a]','e':8,'t':true");
  options_.variables = {"cc.flags=-g", "ranks.0=1", "word=step"};
  EXPECT_EQ(Json(kSuite), "'k':'4','c':'gcc -g 1 16 03 {{ ~ [~a]','e':2,'t':true");
  options_.variables = {"sched.nodes=3", "n=1", "n=2"};
  EXPECT_EQ(Json("result_evaluate: {a: sched.nodes * nodes * n}"), "'a':18");
  options_.variables = {"n"};
  EXPECT_THAT(Json(kSuite), StartsWith("--var: expected NAME=VALUE"));
}

TEST_F(SpecTest, ATestIsPickedByName) {
  constexpr std::string_view kSuite = "one: {result_evaluate: {k: 1}, benchmark: 1}\ntwo: 2\n_x:";
  EXPECT_EQ(Json(kSuite), "a.yaml:1: this is a suite; pick a test with --test: one or two");
  options_.test = "one";
  EXPECT_EQ(Json(kSuite), "'k':1");
  ASSERT_EQ(spec_.warnings.size(), 1);
  EXPECT_EQ(spec_.warnings[0].ToString(),
            "a.yaml:1: the section benchmark is skipped; did you mean benchmarks?");
  EXPECT_THAT(Json("variables: {}"), HasSubstr("this is a plain spec"));
  options_.test = "ome";
  EXPECT_THAT(Json(kSuite), HasSubstr("did you mean one?"));
}

// clang-format off
TEST_F(SpecTest, ABadSpecIsRefusedWithItsLineKeyAndTheWayOut) {
  run_.log = "never-opened.log";
  for (const auto& [yaml, error] : Cases{
      {"", "1: expected a spec"},
      {"result_prase:\n  regex:", "1: unknown section \"result_prase\"; did you mean result_parse?"},
      {"result_parse: [a]", "1: result_parse: expected a map, not a list"},
      {"result_parse:\n  regexp:", "2: result_parse: unknown parser \"regexp\"; did you mean regex?"},
      {"result_parse:\n regex:\n  k:\n   regex: x\n   perfile: a",
       "5: result_parse.regex.k: unknown option \"perfile\"; did you mean per_file?"},
      {"result_parse:\n split:\n  _defaults:\n   action: stor",
       "4: result_parse.split._defaults: unknown action \"stor\"; did you mean store?"},
      {"result_parse:\n regex:\n  k:\n   files: a", "3: result_parse.regex.k: the option regex is required"},
      {"result_parse: {regex: {k: x}}", "1: result_parse.regex.k: expected a map of options, as in"},
      {"result_parse: {regex: {k: {regex: [0-9]}}}", "1: result_parse.regex.k.regex: expected text"},
      {"result_parse: {split: {k: {match_select: frist}}}", "1: result_parse.split.k: unknown match_select \"frist\"; did you mean first?"},
      {"result_parse:\n split:\n  k:\n   preceded_by:\n   - a\n   - (", "6: result_parse.split.k: bad pattern \"(\""},
      {"result_parse: {constant: {k: {const: 1, files: a}}}", "1: result_parse.constant.k: unknown option \"files\"; use const or action"},
      {"result_parse: {split: {2k: }}", "1: result_parse.split.2k: bad key \"2k\""},
      {"result_parse: {split: {per_file: }}", "1: result_parse.split.per_file: the key per_file is reserved"},
      {"result_parse:\n split: {a: }\n json: {'b, a': }", "3: result_parse.json.b, a: the key a is already set on line 2"},
      {"result_parse: {split: {result: {per_file: list}}}", "1: result_parse.split.result: per_file list gives no verdict"},
      {"result_evaluate:\n a: 1\n b: c\n c: b + a", "3: result_evaluate.b: a loop: b needs c needs b"},
      {"result_evaluate: {speed: 1, b: sped}", "1: result_evaluate.b: unknown name \"sped\"; did you mean speed?"},
      {"result_evaluate: {b: sched.nodes}", "1: result_evaluate.b: unknown name \"sched\"; it is no result key, and the variable sched.nodes has no value; give it one with --var sched.nodes=VALUE"},
      {"result_parse: {split: {k: {per_file: name}}}\nresult_evaluate: {b: k}", "2: result_evaluate.b: unknown name \"k\"; with per_file: name it is per_file.*.k"},
      {"variables: {v: {a: 1}}\nresult_evaluate: {b: v.c}", "2: result_evaluate.b: the variable v.c has no value"},
      {"variables:\n v?:\nresult_evaluate: {b: '{{v}}'}", "3: result_evaluate.b: the variable v has no value"},
      {"variables: {v: 1}\nresult_evaluate: {b: '{{v.1}}'}", "2: result_evaluate.b: the variable v has no item 1"},
      {"variables: {v: '{{w}}', w: '{{v}}'}\nresult_evaluate: {b: '{{v}}'}", "2: result_evaluate.b: in the variable v: a loop"},
      {"result_evaluate: {b: '[~{{v}}~,]'}", "1: result_evaluate.b: Pavilion's [~ ... ~] loops are not supported"},
      {"t: {inherits_from: u}", "1: t.inherits_from: unknown test \"u\""},
      {"t: {inherits_from: _u}\n_u: {inherits_from: t}", "2: _u.inherits_from: a loop"},
      {"benchmarks: {config: {Os: x}}", "1: benchmarks.config: bad configuration key \"Os\""},
      {"benchmarks: {config: {os: '{x}'}}", "1: benchmarks.config.os: unknown name \"x\""},
      {"benchmarks: {units: {s: higher}}", "1: benchmarks.units.s: expected key=value pairs"},
      {"benchmarks: {units: {s: better=high}}", "1: benchmarks.units.s: unknown direction \"high\"; did you mean higher?"},
      {"benchmarks: {lines: {values: {s: 1}}}", "1: benchmarks.lines.0: the field name is required"},
      {"benchmarks: {lines: {name: A}}", "1: benchmarks.lines.0: the field values is required"},
      {"benchmarks: {lines: {name: 'A{', values: {s: 1}}}", "1: benchmarks.lines.0.name: syntax error"},
      {"benchmarks: {lines: {name: A, values: {a b: 1}}}", "1: benchmarks.lines.0.values: bad unit \"a b\""},
      {"benchmarks: {lines: {name: A, values: {s: 1}, optional_values: {s: 2}}}", "1: benchmarks.lines.0.optional_values: the unit s already"},
  }) {
    EXPECT_THAT(Json(yaml), StartsWith(Concat("a.yaml:", error))) << yaml;
  }
}

TEST_F(SpecTest, EntriesMakeLines) {
  for (const auto& [entry, lines] : Cases{
      {"name: 'é b/v={version}/{2.0}/{7:02d}', values: {s: 1 / 4}", "BenchmarkÉ_b/v=3.10/2/07 1 0.25 s\n"},
      {"name: BenchmarkA, values: {ms: 'ms[2:]', n: mesh.0}", "BenchmarkA 1 25.5 ms 128 n\nBenchmarkA 1 10 ms\n"},
      {"name: 'A/{steps[:2].0}', values: {ms: 'ms[:2]'}", "BenchmarkA/1 1 30 ms\nBenchmarkA/2 1 10 ms\n"},
      {"name: 'A/{step}', each: steps, where: took > 20, values: {ms: took, i: _key, r: _row.0}",
       "BenchmarkA/1 1 30 ms 0 i 1 r\nBenchmarkA/3 1 25.5 ms 2 i 3 r\n"},
      {"name: A, each: ms, where: _key == 0, values: {ms: took}", "BenchmarkA 1 30 ms\n"},
      {"name: 'A/{nx}', each: mesh, values: {n: ny}", "BenchmarkA/128 1 64 n\n"},
      {"name: '{_key}', each: kernels, values: {n: n}", "BenchmarkSetup 1 2 n\n"},
      // The second run has no ms, and must not get that of the result key.
      {"name: 'A/{id}', each: _report.runs, values: {ms: ms}", "BenchmarkA/a_b_c 1 12.5 ms\n"},
      {"name: A, values: {n: 1}, optional_values: {s: absent * 2, t: _report.x, u: 2}", "BenchmarkA 1 1 n 2 u\n"},
  }) {
    EXPECT_EQ(Entry(entry), lines) << entry;
  }
}

TEST_F(SpecTest, AnEntryThatLacksSomethingSaysWhat) {
  EXPECT_EQ(Entry("name: A, values: {n: 1, s: absent}", false),
            "BenchmarkA 1 1 n\n! benchmark \"A\": no value for s (the key absent: no line matches "
            "regex \"nowhere\")\n");
  for (const auto& [entry, problem] : Cases{
      {"values: {s: absent * 2}", "s: absent * 2: null is no number (the key absent: no line"},
      {"values: {s: '[1, \"3ms\"]'}", "s: \"3ms\" is no number; quantity() reads"},
      {"optional_values: {s: 'True'}", "s: True is no number"},
      {"each: ms, values: {s: 1 / (took - 10)}", "row 1: s: 1 / (took - 10): division by zero"},
      {"each: steps, values: {s: tok}", "row 0: s: tok: unknown name \"tok\"; did you mean took?"},
      {"each: absent, values: {s: 1}", "no value for s (the key absent"},
      {"each: version, values: {s: 1}", "each: version: expected a map or a list"},
      {"where: ms > 1, values: {s: 1}", "where: ms > 1: this is a list"},
  }) {
    EXPECT_THAT(Entry(Concat("name: A, ", entry), false), StartsWith(Concat("! benchmark \"A\": ", problem)));
  }
  EXPECT_THAT(Entry("name: '{absent}', values: {s: 1}", false), HasSubstr("name: absent: the value is null"));
  EXPECT_THAT(Entry("name: '{ms}', values: {s: 1}", false), HasSubstr("uneven lists: 4 names for 1 value of s"));
  EXPECT_THAT(Entry("name: '{ms}{mesh}', values: {s: ms}", false), HasSubstr("differ in length"));
  EXPECT_THAT(Entry("name: '{kernels}', values: {s: 1}", false), HasSubstr("cannot be put into text"));
  EXPECT_THAT(Entry("name: A, each: _report.x, optional_values: {s: 1}", false), StartsWith("! no key gives"));
}
// clang-format on

TEST_F(SpecTest, WithoutLinesTheKeysSayWhatToWrite) {
  EXPECT_EQ(Lines(R"(
result_parse:
  constant: {Compiler: {const: "gcc\n12"}, _hidden: {const: 1}}
  regex:
    ms_per_step: {regex: 'step [12] took (\S+)', match_select: all}
    word: {regex: solver}
    absent: {regex: nowhere}
    mixed: {regex: '^(?:Kernel|Dot) +(\S+)', match_select: all}
    n: {regex: 'mesh: (\d+)', per_file: name}
  table: {kernel: {preceded_by: ^Kernel, col_names: sec, table_end_re: ^Dot}}
  json: {report: {for_lines_matching: '^\{', stop_at: END, exclude: runs}}
result_evaluate: {totals: report.host}
benchmarks: {units: {sec: better=lower assume=exact}, config: {v: 'a {word}', gone: '{absent}'}})"),
            "Unit sec better=lower\nUnit sec assume=exact\ncompiler: gcc 12\nv: a solver\n"
            "BenchmarkA 1 30 ms/step\nBenchmarkA 1 10 ms/step\nBenchmarkA/kernel=setup 1 0.25 sec\n"
            "BenchmarkA/report=host 1 8 cores\nBenchmarkA/totals 1 8 cores\n"
            "BenchmarkA/file=run 1 128 n\n"
            "! no value for absent (the key absent: no line matches regex \"nowhere\")\n"
            "! the key mixed is left out: \"Time(s)\" is no number\n");
}

TEST_F(SpecTest, AFailedRunGivesOnlyAFailure) {
  EXPECT_THAT(
      Lines("result_parse: {regex: {result: {regex: ^ok}, n: {regex: '\\d+'}}}", false),
      StartsWith("--- FAIL: BenchmarkA\n! result is FAIL: no line matches regex \"^ok\"\n"));
  EXPECT_THAT(Lines("result_parse: {regex: {result: {regex: END, action: store_false}}}", false),
              HasSubstr("result is FAIL: because of line 15 of run.txt"));
  EXPECT_THAT(Lines("result_evaluate: {n: 1}\nbenchmarks: {config: {c: '{1 / 0}'}}", false),
              HasSubstr("! config c: division by zero"));
}

TEST_F(SpecTest, ExplainShowsATablesRowsAndDoubtsAShortHeader) {
  Log("    mean[sd] max\nTotal: 5 0.3 13\n");
  EXPECT_THAT(WithoutFolder(Explain(*Apply("result_parse: {table: {t: }}"))),
              StartsWith(R"(  t = a map
      run.txt:1: the header has 3 cells but the first row has 4; if the names have shifted, give col_names
        total_ = {"mean_sd_": 5, "max": 0.3}
)"));
}

TEST_F(SpecTest, ExplainGivesTheLineOrTheStepThatFailed) {
  EXPECT_EQ(WithoutFolder(Explain(*Apply(R"(
result_parse:
  regex:
    _defaults: {regex: 'took (\S+)'}
    a: {match_select: last}
    b: {match_select: all, action: count}
    c: {match_select: 7}
    d: {for_lines_matching: ^Kernel}
    e: {preceded_by: [^solver, ^nowhere]}
    f: {preceded_by: END}
    g: {for_lines_matching: nowhere}
    h: {under: nowhere}
result_evaluate: {result: a > 5})"))),
            R"x(  a = 10
      run.txt:6
  b = 4
      run.txt:3: 4 values, from lines 3, 4, 5, 6
  c = null
      run.txt: match_select 7 is out of range: the parser gave 4 values
  d = null
      run.txt: regex "took (\S+)" gives no value on the lines that it is called on, such as line 7
  e = null
      run.txt: preceded_by "^solver" matches line 1, but no line after such a one matches preceded_by "^nowhere"
  f = null
      run.txt: preceded_by "END" matches line 15, but the file ends there
  g = null
      run.txt: no line matches for_lines_matching "nowhere"
  h = null
      run.txt: no line matches under "nowhere"
  result = "PASS"
      from a > 5
)x");
}

}  // namespace
}  // namespace benchsieve::extract
