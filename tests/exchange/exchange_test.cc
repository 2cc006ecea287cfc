#include "exchange/exchange.h"

#include <bit>
#include <random>
#include <set>

#include "benchfmt/reader.h"
#include "gmock/gmock.h"
#include "tests/support/scratch.h"
#include "text/csv/reader.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::exchange {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const Format& FormatNamed(std::string_view name) { return *FindByName(AllFormats(), name); }

absl::Status Feed(const Format& format, std::string_view bytes, Recorder& recorder,
                  const ReadOptions& options = {}) {
  TextSource source(bytes);
  if (format.read == nullptr) return ReadBenchFormat(source, recorder);
  if (!format.recognizes(bytes.substr(0, kHeadBytes))) return Error("not recognized");
  return format.read(bytes, options, recorder);
}

// The converted file, or the error.
std::string Convert(std::string_view bytes, std::string_view from, std::string_view to,
                    const ReadOptions& options = {}) {
  Catalog catalog;
  TextOutput out;
  WarningList warnings;
  const std::unique_ptr<Writer> writer = FormatNamed(to).make_writer(catalog, out);
  Recorder recorder({"in", "in"}, catalog, *writer, warnings);
  absl::Status status = Feed(FormatNamed(from), bytes, recorder, options);
  status.Update(recorder.Finish());
  status.Update(writer->Finish());
  return status.ok() ? out.text() : MessageOf(status);
}

// Every record in full. Records of one kind keep their order, and the keys of a record have none.
class Describer final : public Sink {
 public:
  static std::string Describe(const Format& format, std::string_view bytes) {
    Describer sink;
    WarningList warnings;
    Recorder recorder({"in", "in"}, sink.catalog_, sink, warnings);
    const std::string error = MessageOf(Feed(format, bytes, recorder));
    return Concat(error, sink.results_, Join(sink.properties_, "\n"), sink.failures_);
  }

  void BeginInput(const Input& /*input*/) override {}
  void RestartInput() override {}
  void OnResult(const Result& result) override {
    Append(results_, catalog_.names[result.name], ' ', std::to_string(result.iterations));
    for (const auto& [unit, value] : result.measurements)
      Append(results_, ' ', FormatShortest(value), ' ', catalog_.units[unit]);
    results_ += Keys(result.config);
  }
  void OnUnitProperty(const UnitProperty& property) override {
    properties_.insert(Join({catalog_.units[property.unit], property.key, property.value}, " "));
  }
  void OnFailure(const Failure& failure) override {
    Append(failures_, failure.name, ' ', failure.text, Keys(failure.config));
  }

 private:
  std::string Keys(ConfigId config) const {
    std::set<std::string> keys;
    for (const auto& [key, value] : catalog_.configs[config])
      keys.insert(Concat(catalog_.texts[key], ": ", catalog_.texts[value]));
    return Concat(" {", Join(keys, "; "), "}\n");
  }

  Catalog catalog_;
  std::string results_, failures_;
  std::set<std::string> properties_;
};

std::string RandomFile(std::mt19937_64& random) {
  const auto pick = [&](const std::vector<std::string>& texts) {
    return texts[random() % texts.size()];
  };
  const auto word = [&] {
    std::string text;
    for (auto n = 1 + random() % 3; n > 0; --n) {
      text += pick({"A", "é", "1", "\"", "'", "%41", "\\", ",", ";", "=", "-8", "+", "@",
                    "/k=", "};;", "//"});
    }
    return text;
  };
  const auto number = [&] {
    return pick({"0", "-0", "1.5", "NaN", "+Inf", "-Inf", "5e-324",
                 FormatShortest(std::bit_cast<double>(random()))});
  };
  std::string file;
  for (int line = 0; line < 25; ++line) {
    const auto kind = random() % 10;
    if (kind < 3) {
      Append(file, pick({"name", "n", "é", "a\"b"}), ": ",
             pick({word() + " " + word(), "", "007", "5", "1.50", "90ms", "NaN", "true"}));
    } else if (kind == 3) {
      Append(file, "Unit ", pick({"ns/op", word()}), " k", std::to_string(line), '=', word());
    } else if (kind == 4) {
      Append(file, "--- FAIL: Benchmark", word());
    } else {
      Append(file, "Benchmark", pick({"", word()}), ' ', pick({"1", "-3", "9007199254740992"}));
      for (auto n = 1 + random() % 3; n > 0; --n)
        Append(file, ' ', number(), ' ', pick({"ns/op", word()}));
    }
    file += '\n';
  }
  return file;
}

TEST(Exchange, RandomRecordsComeBackFromEveryFormat) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const std::string file = RandomFile(random);
    const std::string records = Describer::Describe(FormatNamed("bench"), file);
    for (const Format& format : AllFormats()) {
      const std::string stored = Convert(file, "bench", format.name);
      ASSERT_EQ(Describer::Describe(format, stored), records) << format.name << '\n' << file;
    }
  }
}

TEST(Exchange, FilesThatWereAppendedKeepTheirOwnConfiguration) {
  for (const Format& format : AllFormats().subspan(1)) {
    const std::string both = Convert("a: 1\nBenchmarkA 1 2 u\n", "bench", format.name) +
                             Convert("BenchmarkA 1 3 u\n", "bench", format.name);
    EXPECT_EQ(Convert(both, format.name, "bench"), "a: 1\nBenchmarkA 1 2 u\na:\nBenchmarkA 1 3 u\n")
        << format.name;
  }
}

TEST(Exchange, ACutFileIsRefusedOrGivesOnlyWholeResults) {
  const std::string file = "BenchmarkA 10 125 ns/op\nBenchmarkB 10 250 ns/op\n";
  for (const Format& format : AllFormats().subspan(1)) {
    const std::string stored = Convert(file, "bench", format.name);
    for (size_t size = 0; size < stored.size(); ++size) {
      const std::string read = Convert(stored.substr(0, size), format.name, "bench");
      const bool whole = file.starts_with(read) && (read.empty() || read.ends_with('\n'));
      ASSERT_TRUE(whole || read.starts_with("in:") || read == "not recognized")
          << format.name << ": " << read;
    }
  }
}

TEST(Json, TypesEachKeyByAllItsValues) {
  std::string json =
      Convert("wait: 1.5s\nid: 007\nBenchmarkA/n=1/x=1-8 1 1 u\nBenchmarkA/n=2.5/x=y 1 1 u\n",
              "bench", "json");
  std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
  EXPECT_THAT(
      json,
      HasSubstr(
          R"("types":{"/gomaxprocs":"integer","/n":"float","/x":"text","id":"integer","wait":"duration"})"));
  EXPECT_THAT(
      json,
      HasSubstr(
          R"("config":{"wait":1.5,"id":7,"/n":1,"/x":"1","/gomaxprocs":8},"raw":{"wait":"1.5s","id":"007"})"));
}

TEST(Json, RefusesWhatWasEditedOutOfShape) {
  const std::string json = Convert("k: v\nBenchmarkA 1 2 u\n", "bench", "json");
  const std::array<std::string, 3> cases[] = {
      {"\"version\": 1", "\"version\": 2",
       "in:1: version 2 of this format needs a later benchsieve"},
      {"\"A\"", "\"A b\"", "in:10: the name \"A b\" has white space in it"},
      {"\"value\": 2", "\"value\": []", "in:10: the \"value\" in \"u\" should be a number"},
      {"\"k\": \"v\"", "\"K\": \"v\"", "\"K\" is no configuration key"},
      {"\"iterations\": 1", "\"iterations\": 1.5", "whole number"}};
  for (const auto& [before, after, error] : cases) {
    EXPECT_THAT(Convert(std::string(json).replace(json.find(before), before.size(), after), "json",
                        "bench"),
                HasSubstr(error));
  }
}

TEST(Csv, IsOneRectangleWithNoFormula) {
  EXPECT_EQ(
      Convert("name: @x\nUnit u better=higher\nUnit v a=b\nBenchmark=1+1/n=-2.5 5 -1.5 u +Inf "
              "-w\n--- FAIL: BenchmarkB\n",
              "bench", "csv"),
      "benchsieve_record,file,name,iterations,value,unit,unit_properties,failure,config.name,"
      "name.n\n"
      "1,in,'=1+1/n=-2.5,5,-1.5,u,better=higher,,'@x,-2.5\n"
      "1,in,'=1+1/n=-2.5,5,Inf,'-w,,,'@x,-2.5\n"
      "2,in,BenchmarkB,,,,,'--- FAIL: BenchmarkB,'@x,\n"
      "3,,,,,v,a=b,,,\n");
}

TEST(Csv, ReadsWhatASpreadsheetSaved) {
  EXPECT_EQ(Convert("\xEF\xBB\xBFMy results;;;;;\r\n\r\nNotes;Unit; Value "
                    ";NAME;benchsieve_record;iterations\r\n"
                    "\"a\r\nb\";ns/op;1,250;\"A\";1;1E+03\r\n;;;;;\r\n;B/op;8;A;1;1000\r\n",
                    "csv", "bench"),
            "BenchmarkA 1000 1.25 ns/op 8 B/op\n");
  const std::pair<const char*, const char*> cases[] = {
      {"1,A,\"1,250\",u\n", "in:2: the comma in \"1,250\" could group digits or mark decimals"},
      {"1,A,,u\n", "in:2: value: \"\" is no number"},
      {"1,A,1,\n", "in:2: the unit is missing"},
      {"1,A,1\n", "in:2: this row has 3 fields, and the header 4"},
      {"1,A,1,\"u\n", "in:2: a quote is not closed"},
      {"benchsieve_record,name\n", "in:2: the column \"value\" is missing"}};
  for (const auto& [rows, error] : cases) {
    EXPECT_THAT(Convert(Concat("benchsieve_record,name,value,unit\n", rows), "csv", "bench"),
                HasSubstr(error));
  }
}

TEST(Csv, IsKnownWithoutItsFirstColumn) {
  EXPECT_EQ(
      Convert("name,value,unit,Unit Properties,CONFIG.K\nA,1,u,,v\nA,2,u,,v\n", "csv", "bench"),
      "k: v\nBenchmarkA 1 1 u\nBenchmarkA 1 2 u\n");
}

TEST(Csv, TakesNoResultForAHeader) {
  for (const std::string file :
       {"BenchmarkA 1 2 unit_properties\n", "Benchmarkbenchsieve_record 1 2 name\n",
        "a: name\nb: value\nc: unit\nd: Unit Properties\nBenchmarkA 1 2 u\n--- FAIL: BenchmarkB\n",
        "Unit unit_properties a=b\n"}) {
    EXPECT_EQ(Convert(Convert(file, "bench", "csv"), "csv", "bench"),
              Convert(file, "bench", "bench"));
  }
  EXPECT_EQ(
      Convert("benchsieve_record;name;value;unit;config.k\n1;A;1,5;u;a,name,unit_properties\n",
              "csv", "bench"),
      "k: a,name,unit_properties\nBenchmarkA 1 1.5 u\n");
}

TEST(Csv, TakesALaterHeaderOfTheSameWidth) {
  EXPECT_EQ(Convert("benchsieve_record,name,value,unit\n1,A,1,u\n"
                    "unit,value,name,benchsieve_record\nv,2,B,1\n",
                    "csv", "bench"),
            "BenchmarkA 1 1 u\nBenchmarkB 1 2 v\n");
}

TEST(CsvReader, SplitsQuotedFieldsAndCountsLines) {
  CsvReader reader("a; \"b;\"\"\nc\" ;5\"\r\nlast", ';');
  CsvRow row;
  ASSERT_TRUE(reader.Next(row));
  EXPECT_THAT(row.fields, ElementsAre("a", "b;\"\nc", "5\""));
  ASSERT_TRUE(reader.Next(row));
  EXPECT_EQ(row.line, 3);
  EXPECT_FALSE(reader.Next(row));
}

TEST(Sddf, WritesTheDocumentedBytes) {
  const std::string file = FileText("testdata/sddf/small.txt");
  EXPECT_EQ(Convert(file, "bench", "sddf"), FileText("testdata/sddf/small.sddf"));
  EXPECT_EQ(Convert(file, "bench", "sddf-binary"), FileText("testdata/sddf/small.sddfb"));
  EXPECT_THAT(Convert("BenchmarkA 9007199254740993 1 u\n", "bench", "sddf"),
              HasSubstr("cannot hold the iteration count"));
}

TEST(Sddf, ReadsForeignTraces) {
  EXPECT_EQ(Convert(FileText("testdata/sddf/arrays.sddf"), "sddf", "bench", {{"Processor Number"}}),
            "system: sixteen nodes\n"
            "BenchmarkRead_call/Processor_Number=0/file=in_a_b.dat 1 0.0015 Seconds 1 load[0] 2.5 "
            "load[1] -3 load[2] 4 load[3]\n"
            "BenchmarkRead_call/Processor_Number=3 1 0.25 Seconds 7 load[0] 8 load[1]\n");
  EXPECT_THAT(Convert(FileText("testdata/sddf/big-endian.sddfb"), "sddf-binary", "bench"),
              HasSubstr("BenchmarkRead_call/file=a.dat 1 3 Node 0.125 Seconds 1 Clock[0] 70000 "));
  EXPECT_EQ(
      Convert(
          R"(/* * "Made on:" "x" */ ;; #1: "+a" { char "s"[]; char "r"[][]; char "c"; char "l"[]; long "n"; };; %3:;;
                       "+a" { [9] { "say "hi"" }, [2][9] { "p", "q" }, 'z', [2] { 'o', 'k' }, 4268653156 };;)",
          "sddf", "bench"),
      "made-on: x\nBenchmark_+a/s=say_\"hi\"/r=p,q/c=z/l=ok 1 4268653156 n\n");
}

TEST(Sddf, DamageIsRefusedWithItsPlace) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("b" { 1 };;)", "the record \"b\" has no descriptor"},
      {R"("a" { };;)", "fewer values than the 1"},
      {R"("a" { [0] { }, 1 };;)", "more values than the 1"},
      {R"("a" { [2000000000] { 1 } };;)", "has 1 cell, but its size calls for 2000000000"},
      {R"("a" { [1] { x } };;)", "expected a number"},
      {R"(#2: "b" { short "x"; };;)", "expected char, int"},
      {R"(/* * "benchsieve" "1" */ ;; "a" { [0] { } };;)", "none that benchsieve writes"}};
  for (const auto& [packet, error] : cases) {
    EXPECT_THAT(Convert(Concat("SDDFA\n#1: \"a\" { int \"x\"[]; };;\n", packet), "sddf", "bench"),
                AllOf(testing::StartsWith("in:3: "), HasSubstr(error)));
  }
}

TEST(Sddf, NoChangedByteOfABinaryFileGoesWithoutAPlace) {
  const std::string file = FileText("testdata/sddf/small.sddfb");
  int refused = 0;
  for (size_t i = 5; i < file.size(); ++i) {
    std::string damaged = file;
    damaged[i] = '\x7f';
    const std::string read = Convert(damaged, "sddf-binary", "bench");
    if (!read.starts_with("in: ")) continue;
    ++refused;
    EXPECT_THAT(read, HasSubstr(" at byte "));
  }
  EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace benchsieve::exchange
