// The roles of the columns of generic tables.

#include <algorithm>
#include <array>
#include <cctype>
#include <random>

#include "tests/formats/reading.h"

namespace benchsieve::formats {
namespace {

using ChosenRole = ColumnChoice::Role;

// The result line that a table with these two columns gives for the number 2.
std::string LineUnder(std::string_view header) {
  const std::string records = Converted(Concat("name,", header, "\na,2\n"));
  return records.substr(std::min(records.find("BenchmarkA 1 "), records.size()));
}

TEST(TableUnitTest, IsFoundInAnySpellingOfAHeader) {
  const std::pair<std::string_view, std::vector<const char*>> spellings[] = {
      {"2000 ns/op",
       {"time (us)", "TIME (US)", "Time [µs]", "time_us", "TIME_US", "Time Us", "time-us", "timeUs",
        "time/us", "Time / US", "time (in us)", "time_(us)", "timeMicros", "us_per_op", "US/OP",
        "time（us）"}},
      {"2000000 latency-ns/op", {"latency/ms", "Latency MS", "latency.ms"}},
      {"2000000000 elapsed-ns/op", {"elapsed/s", "Elapsed Seconds", "elapsed_secs"}},
      {"2 peak-B", {"peak_bytes", "Peak Bytes", "PEAK (BYTES)", "peakBytes", "peak/bytes"}},
      {"2097152 memory-B", {"memory (MiB)", "MEMORY (MIB)", "memory_mib", "memory/MiB"}},
      {"2 ops/s",
       {"ops/s", "OPS/S", "ops / s", "ops_per_sec", "Ops per second", "ops_s", "opsPerSec"}},
      {"2000 ops/s", {"ops/ms", "ops_per_ms"}},
      {"2000000 read-B/s",
       {"read (MB/s)", "READ (MB/S)", "read MB/s", "read_mb_s", "read_mb_per_s"}},
      {"2 t/s", {"t/s"}},
      {"2 time_min", {"time_min"}},
  };
  for (const auto& [value, headers] : spellings) {
    for (const char* header : headers) {
      EXPECT_EQ(LineUnder(header), Concat("BenchmarkA 1 ", value, '\n')) << header;
    }
  }
}

TEST(TableUnitTest, MayStandInTheCellsOrInAColumn) {
  const std::string wanted = "BenchmarkA 1 1500000 ns/op\nBenchmarkA 1 900000 ns/op\n";
  EXPECT_EQ(Converted("name,time\na,1.5 ms\na,900us\n"), wanted);
  EXPECT_EQ(Converted("name,time (ms)\na,1.5 ± 0.1\na,900 +/- 20 us\n"), wanted);
  EXPECT_EQ(Converted("name,time,unit\na,1.5,ms\na,900,us\n"), wanted);
  EXPECT_EQ(Converted("name,time_ns,mem\na,2,1.5 mb\n"), "BenchmarkA 1 2 ns/op 1500000 mem-B\n");
  EXPECT_THAT(Read("name,time_ms,mem\na,1,1.5 gigs\n").error,
              testing::HasSubstr("--csv-ignore mem"));
  EXPECT_THAT(Read("name,time\na,1.5 ms\na,900\n").error,
              testing::StartsWith(R"(in:3: "900" in the column "time" has no unit)"));
  EXPECT_THAT(Read("name,time_ms\na,1\na,9 MB\n").error,
              testing::StartsWith(R"(in:3: "9 MB" does not fit the unit of the column "time_ms")"));
}

TEST(TableRoleTest, SpreadsAndCountersAreNeitherMeasuredNorNamed) {
  for (const char* header : {"stddev",
                             "StdDev (ms)",
                             "std_ms",
                             "Standard Deviation",
                             "time_stddev_ms",
                             "Time (stddev)",
                             "MIN",
                             "max_ms",
                             "min time (ms)",
                             "Error (99.9%)",
                             "± (ms)",
                             "+/-",
                             "ci95",
                             "lower_bound",
                             "iteration",
                             "Run #",
                             "trial_no",
                             "runId",
                             "runs",
                             "num_samples",
                             "start_timestamp",
                             "Margin of Error",
                             "Standard Error of the Mean"}) {
    EXPECT_EQ(Converted(Concat("name,time_ns,", header, "\na,5,11\na,6,12\n")),
              "BenchmarkA 1 5 ns/op\nBenchmarkA 1 6 ns/op\n")
        << header;
  }
  EXPECT_EQ(Converted("name,sort_time_ns,sort_std_ns\na,5,1\n"),
            "BenchmarkA 1 5 sort_time-ns/op\n");
  EXPECT_EQ(Converted("name,mean (ns),time (min),time (max)\na,5,4,7\n"),
            "BenchmarkA 1 5 mean-ns/op\n");
  EXPECT_EQ(Converted("name,metric,value,unit\na,time,5,ns\na,stddev,1,ns\n"),
            "BenchmarkA 1 5 ns/op\n");
}

TEST(TableRoleTest, AnExtremeThatDescribesNoOtherColumnCounts) {
  EXPECT_EQ(Converted("name,max_threads,time_ns,max_rss_bytes\na,4,5,700\n"),
            "BenchmarkA/max_threads=4 1 5 ns/op 700 max_rss-B\n");
  EXPECT_EQ(Converted("name,best_ns,peak_bytes\na,5,700\n"),
            "BenchmarkA 1 5 best-ns/op 700 peak-B\n");
  EXPECT_EQ(Converted("name,time (min)\na,1\n"), "BenchmarkA 1 60000000000 ns/op\n");
}

TEST(TableRoleTest, CountsOfProcessorsAndSizesAreParametersIfAMeasurementRemains) {
  for (const std::string word : {"nodes", "ranks", "procs", "tasks", "threads", "cores", "gpus",
                                 "n", "size", "num_threads", "batch_size"}) {
    EXPECT_EQ(Converted(word + ",time\n1,412\n2,211.5\n"),
              Concat("Unit value better=lower\nBenchmarkRow/", word,
                     "=1 1 412 value\nBenchmarkRow/", word, "=2 1 211.5 value\n"));
  }
  EXPECT_EQ(Converted("name,size,threads\na,48120,2\n"), "BenchmarkA/threads=2 1 48120 size\n");
  EXPECT_EQ(Converted("name,size_bytes,time_ns\na,48120,2\n"),
            "BenchmarkA 1 48120 size-B 2 ns/op\n");
}

TEST(TableRoleTest, KnownResultsCountBesideUnits) {
  EXPECT_EQ(Converted("name,depth,time_ns,gflops,allocs\na,13,5,41.5,3\n"),
            "BenchmarkA/depth=13 1 5 ns/op 41.5 gflops 3 allocs\n");
  EXPECT_EQ(Converted("name,time_ns,level\na,5,1\na,9,3\n"),
            "BenchmarkA/level=1 1 5 ns/op\nBenchmarkA/level=3 1 9 ns/op\n");
  EXPECT_EQ(Converted(",os/arch,time_ns\nsort,linux,5\n"),
            "BenchmarkSort/os_arch=linux 1 5 ns/op\n");
}

TEST(TableRoleTest, AnUnclearColumnIsRefusedWithTheFlagsThatDecide) {
  EXPECT_EQ(
      Read("name,time_ms,L1 hits,Stalls\na,1,1234,7.25\n").error,
      "in:1: the column \"L1 hits\" may be a parameter or a measurement; pass --csv-param 'L1 "
      "hits', --csv-measure 'L1 hits' or --csv-ignore 'L1 hits'. Also unclear: \"Stalls\"");
  const std::pair<const char*, const char*> tables[] = {
      {"name,depth,time\na,1,1.5\na,2,2.5\n", "--csv-param depth"},
      {"edges,time\n1234,1.5\n5678,2.5\n", "--csv-param edges"},
      {"name,gain,time_ms\na,1.234,1\na,1.241,1\n", "--csv-measure gain"},
      {"name,size_bytes,time_ms\na,1000,1\na,2000,2\n", "--csv-param size_bytes"},
      {"name,memory_mb,time_ms\na,128,1\na,256,2\n", "--csv-param memory_mb"},
      {"name,run,time_ms\na,before,1\na,after,2\n", "--csv-param run"},
      {"name,iter,time_ms\na,100,1\na,1000,2\n", "--csv-param iter"},
      {"name,samples,time_ms\na,100,1\na,1000,2\n", "--csv-param samples"},
      {",time_ms,cpu_ms\n8,1,1\n512,2,2\n", "--csv-param 1"},
      {"name,day,time_ms\na,2026-01-02,1\n", "--csv-ignore day"},
      {"name,time,peak_bytes\na,1767225600,1\n", "--csv-ignore time"},
      {"name,time_ms,time_ms\na,1,2\n", "--csv-ignore 3"},
      {"name,min_ms,max_ms\na,1,2\n", "--csv-ignore max_ms"},
      {"name,tokens_s\na,1\n", "--csv-measure tokens_s=s or --csv-measure tokens_s=ops/s"},
      {"n,QuickSort,StdSort\n8,1.25,1.75\n", "--csv-measure StdSort"},
      {"n,pairing_heap_ms,min_heap_queue_ms,big_heap_queue_ms\n8,1,2,3\n",
       "--csv-measure min_heap_queue_ms"},
      {"n,std_ms,boost_ms\n8,1.25,1.75\n", "--csv-measure std_ms"},
      {"name,cells,time\na,10000,1.5\n", "--csv-param cells"},
      {"n,tree,heap (ms)\n1,1.182 ms,1.3\n2,2.141 ms,2.7\n", "--csv-measure tree"},
      {"name,size,time_ms\na,913.3 KiB,1\nb,670.7 KiB,2\n", "--csv-measure size"},
      {"name,exact,quick\na,0.01013,1.37\nb,N/A,2.91\nc,N/A,3.17\n", "--csv-measure exact"},
      {"n,dauer\n10,0.25 Sekunden\n20,0.75 Sekunden\n", "--csv-ignore dauer"},
      {"name,n,stddev\na,1,2\n", "--csv-measure COLUMN"},
  };
  for (const auto& [table, flag] : tables) {
    const Recording recording = Read(table);
    EXPECT_THAT(recording.error,
                testing::AllOf(testing::StartsWith("in:1: "), testing::HasSubstr(flag)))
        << table;
    EXPECT_EQ(recording.text, "");
  }
}

TEST(TableRoleTest, WhatARunCountedDoesNotSlipIntoItsName) {
  const std::pair<const char*, const char*> tables[] = {
      {"clients,success,mean_ms\n1,50,0.5\n5,250,2.5\n", "success"},
      {"name,failed_requests,mean_ms\na,0,0.5\nb,20,2.5\n", "failed_requests"},
      {"name,count,p50_ns\na,70431,5\nb,70431,6\n", "count"},
      {"name,visited_nodes,time_ms\na,4183,5\nb,977,6\n", "visited_nodes"},
      {"name,rows_scanned,time_ms\na,24,5\nb,200,6\n", "rows_scanned"},
      {"name,time_ms,nodes\na,5,4183\nb,6,977\n", "nodes"},
  };
  for (const auto& [table, column] : tables) {
    EXPECT_THAT(Read(table).error, testing::HasSubstr(Concat("--csv-measure ", column))) << table;
  }
  EXPECT_EQ(Converted("name,count,num_nodes,success,time_ns\na,100,4183,1,5\n"),
            "BenchmarkA/count=100/num_nodes=4183/success=1 1 5 ns/op\n");
}

TEST(TableRoleTest, ACountAFlagOrASettingIsNotMeasuredForWantOfUnits) {
  const std::pair<const char*, const char*> tables[] = {
      {"name,seconds,valid\na,0.731,1\nb,0.412,1\n", "valid"},
      {"name,mean,pause\na,7.31,0.05\nb,4.12,0.05\n", "pause"},
      {"name,sent,qps\na,4183,97.5\nb,977,41.25\n", "sent"},
      {"lines,threads,ours,theirs\n400,2,137,291\n", "lines"},
      {"name,time_ms,size\na,1.5,48121\nb,2.5,977\n", "size"},
      {"name,time,share_size\na,1.5,6.771\nb,2.5,3.414\n", "share_size"},
      {"name,median,q1\na,1.537,1.491\n", "q1"},
      {"cells,ours,theirs\n11000,4,5\n12000,13,9\n13000,11,17\n", "cells"},
      {"name,cells,ours\na,1100,41\na,1200,53\nb,1100,47\nb,1200,59\n", "cells"},
      {"name,size_bytes,time_us\na,1024,23.5\nb,1024,16\n", "size_bytes"},
      {"place,name,ours,theirs\n1,a,1.37,2.91\n2,b,4.13,5.77\n", "place"},
  };
  for (const auto& [table, column] : tables) {
    EXPECT_THAT(Read(table).error, testing::HasSubstr(Concat("--csv-ignore ", column))) << table;
  }
  EXPECT_EQ(Converted("name,ours,theirs\na,137,291\n"), "BenchmarkA 1 137 ours 291 theirs\n");
}

TEST(TableRoleTest, ASettingWithAUnitDoesNotPoolItsSweep) {
  for (const char* table :
       {"stiffness (N/m),time (ms)\n0.5,11.48\n2,10.93\n",
        "job size (n),time (s)\n130,1.37\n170,2.91\n",
        "delay (ms),time (ms)\n10,11.48\n100,103.9\n",
        "pause (s),query,time (s)\n0.1,a,3.52\n1.5,a,3.13\n0.1,b,4.17\n1.5,b,4.81\n"}) {
    EXPECT_THAT(Read(table).error, testing::HasSubstr("may be a parameter or a measurement"))
        << table;
  }
  EXPECT_EQ(
      Converted("insert (ns),find (ns)\n2,1\n3,1\n"),
      "BenchmarkRow 1 2 insert-ns/op 1 find-ns/op\nBenchmarkRow 1 3 insert-ns/op 1 find-ns/op\n");
}

TEST(TableRoleTest, WhatPrecedesAHeaderThatIsAUnitIsAParameter) {
  EXPECT_EQ(
      Converted("tile,depth,gflops\n64,2,8.96\n64,4,12.23\n"),
      "BenchmarkRow/tile=64/depth=2 1 8.96 gflops\nBenchmarkRow/tile=64/depth=4 1 12.23 gflops\n");
  EXPECT_THAT(Read("name,residual,ms\na,0.01234,5\n").error,
              testing::HasSubstr("--csv-measure residual"));
}

TEST(TableRoleTest, TextAfterTheMeasurementsMustTellRowsApart) {
  EXPECT_EQ(Read("query,old_ms,new_ms,winner\n1,5,6,old\n2,8,7,new\n").error,
            "in:1: the column \"winner\" may tell benchmarks apart or say how a run went; pass "
            "--csv-param winner or --csv-ignore winner");
  // Where the race is close, each wins some runs.
  EXPECT_THAT(Read("n,a_ms,b_ms,win\n1,5,6,a\n1,6,5,b\n2,7,9,a\n2,7,9,a\n").error,
              testing::HasSubstr("--csv-ignore win"));
  EXPECT_EQ(Converted("n,time_ns,engine,host\n1,5,a,x\n1,6,b,x\n"),
            "BenchmarkA/n=1/host=x 1 5 ns/op\nBenchmarkB/n=1/host=x 1 6 ns/op\n");
}

TEST(TableUnitTest, AHeaderWithoutOneMayStillSayWhatIsBetter) {
  const auto first_line = [](std::string_view header) {
    const std::string records = Converted(Concat("name,", header, "\na,2.37\n"));
    return records.substr(0, records.find('\n'));
  };
  EXPECT_EQ(first_line("read_qps"), "Unit read_qps better=higher");
  EXPECT_EQ(first_line("throughput"), "Unit throughput better=higher");
  EXPECT_EQ(first_line("copy_MBps"), "Unit copy_mbps better=higher");
  EXPECT_EQ(first_line("build_time"), "Unit build_time better=lower");
  EXPECT_EQ(first_line("latency_p99"), "Unit latency_p99 better=lower");
  for (const char* header : {"mean", "time_saved", "jobs per time", "score", "errors_qps"}) {
    EXPECT_THAT(first_line(header), testing::StartsWith("BenchmarkA")) << header;
  }
}

TEST(TableTest, AnUnmeasuredFirstRowWithAPathIsNoHeader) {
  const Recording read = Read("file,mode,time\nsrc/a.c,fast,\nsrc/b.c,fast,2 ns\n");
  EXPECT_EQ(read.text, "BenchmarkSrc/b.c/mode=fast 1 2 ns/op\n");
  EXPECT_THAT(read.warnings,
              testing::ElementsAre("in:2: BenchmarkSrc/a.c/mode=fast has no value in this row"));
}

TEST(TableTest, SkipsCommentsAboveTheHeader) {
  EXPECT_EQ(Converted("# host\tbox\n# runs\t9\nname\ttime_ns\na\t5\n"), "BenchmarkA 1 5 ns/op\n");
}

TEST(TableTest, SaysWhatToSaveInPlaceOfAConsoleTable) {
  const std::pair<const char*, const char*> headers[] = {
      {"benchmark   time/iter (avg)   iter/s   (min … max)   p75", "deno bench --json"},
      {"benchmark   avg (min … max) p75 / p99", "format: 'json'"},
      {"Name     ips    average  deviation    median", "Benchee.Formatters.JSON"},
      {"│ (index) │ Task name │ Latency avg (ns) │", "bench.tasks"},
      {"    name   hz   min   max   mean   p75   rme  samples", "--outputJson"},
  };
  for (const auto& [header, advice] : headers) {
    EXPECT_THAT(Read(Concat("cpu: some\n", header, "\nsort  1.5 ms\n")).error,
                testing::AllOf(testing::StartsWith("in:2: "), testing::HasSubstr(advice)));
  }
}

TEST(TableRoleTest, AnIdentifierIsNeverMeasured) {
  for (const std::string header : {"index", "id", "case_no", "set_number"}) {
    EXPECT_EQ(Converted(header + ",name,duration\n37,a,1.25\n"),
              Concat("Unit duration better=lower\nBenchmarkA/", header, "=37 1 1.25 duration\n"));
  }
}

TEST(TableRoleTest, AnIdentifierThatMayNumberRepetitionsIsRefused) {
  EXPECT_THAT(Read("id,name,time_ns\n1,a,5\n2,a,6\n3,b,7\n").error,
              testing::HasSubstr("--csv-ignore id"));
  EXPECT_EQ(Converted("id,time_ns\n1,5\n2,6\n"),
            "BenchmarkRow/id=1 1 5 ns/op\nBenchmarkRow/id=2 1 6 ns/op\n");
}

TEST(TableTest, SaysWhyRowsOfNumbersAreNoTable) {
  EXPECT_THAT(Read("sort,10.5,3.25\nsort,10.75,3.5\n").error,
              testing::StartsWith("in:1: this table has no header"));
  EXPECT_THAT(Read("Monday\nsort,10.5,3.25\nsort,10.75,3.5\n").error,
              testing::StartsWith("in:2: this table has no header"));
  // The decimal commas are not quoted.
  EXPECT_THAT(Read("n,time_ms\n10,0,25\n100,3,5\n").error,
              testing::StartsWith("in:2: this row has 3 fields, but the header in line 1 has 2"));
  EXPECT_EQ(Read("Hello, world\nno table, here\n").error, "unknown");
}

TEST(TableTest, MayStandInAMarkdownFence) {
  EXPECT_EQ(Converted("```csv\nname,time_ns\na,5\n```\n"), "BenchmarkA 1 5 ns/op\n");
}

TEST(TableTest, ATotalOverDifferentUnitsIsLeftOut) {
  const Recording recording = Read("name,value,unit\na,2,ms\nb,300,ns\nTotal,302,\n");
  EXPECT_EQ(recording.text, "BenchmarkA 1 2000000 ns/op\nBenchmarkB 1 300 ns/op\n");
  EXPECT_THAT(recording.warnings, testing::ElementsAre(testing::HasSubstr("is the total")));
}

TEST(TableRoleTest, FlagsDecide) {
  const Options options = {.columns = {{ChosenRole::kName, "Algo"},
                                       {ChosenRole::kParameter, "run"},
                                       {ChosenRole::kMeasurement, "time=us"},
                                       {ChosenRole::kMeasurement, "max"},
                                       {ChosenRole::kIgnored, "6"}}};
  EXPECT_EQ(Converted("name,algo,run,time,max,foo\nx,a,old,2,3,1.234\n", options),
            "BenchmarkA/name=x/run=old 1 2000 ns/op 3 max\n");
  EXPECT_THAT(
      Read("name,time_ns\na,1\n", {.columns = {{ChosenRole::kIgnored, "time_sn"}}}).warnings,
      testing::ElementsAre(testing::StartsWith("in:1: this table has no column \"time_sn\"")));
}

TEST(TableRoleTest, TheOrderOfColumnsAndTheCaseOfHeadersChangeNoValue) {
  std::vector<std::array<std::string, 3>> columns = {
      {"name", "a", "a"},          {"threads", "1", "4"},       {"run", "1", "1"},
      {"time (ms)", "1.5", "2.5"}, {"stddev_ms", "0.1", "0.3"}, {"peak_bytes", "700", "900"}};
  const auto table = [&] {
    std::string text;
    for (size_t row = 0; row < 3; ++row) {
      for (const auto& column : columns) Append(text, column[row], ',');
      text.back() = '\n';
    }
    return text;
  };
  const auto wanted = ValuesIn(Converted(table()));
  ASSERT_EQ(wanted.size(), 4);
  std::mt19937 random(1);
  for (int round = 0; round < 50; ++round) {
    std::ranges::shuffle(columns, random);
    for (char& c : columns[0][0])
      c = static_cast<char>(round % 2 == 0 ? std::toupper(c) : std::tolower(c));
    EXPECT_EQ(ValuesIn(Converted(table())), wanted) << table();
  }
}

TEST(TableTest, AKeyWithAColonInANameIsAParameter) {
  EXPECT_EQ(Converted("name,time_ns\na:b/threads:4/std::sort/Given: x,1\n"),
            "BenchmarkA:b/threads=4/std::sort/Given:_x 1 1 ns/op\n");
}

TEST(TableTest, RowsKeepTheirOrderAndLinesWhereBenchmarksRepeat) {
  const std::string table =
      "name,iterations,a_ns,b_ns\nx,1,1,2\ny,2,3,4\nx,3,5,6\nx,4,7,\ny,5,nan,8\ny,6,9,10\nx,7,11,"
      "12\n";
  const Recording recording = Read(table);
  EXPECT_EQ(recording.text,
            "BenchmarkX 1 1 a-ns/op 2 b-ns/op\nBenchmarkY 2 3 a-ns/op 4 b-ns/op\n"
            "BenchmarkX 3 5 a-ns/op 6 b-ns/op\nBenchmarkX 4 7 a-ns/op\nBenchmarkY 5 8 b-ns/op\n"
            "BenchmarkY 6 9 a-ns/op 10 b-ns/op\nBenchmarkX 7 11 a-ns/op 12 b-ns/op\n");
  EXPECT_THAT(recording.warnings, testing::ElementsAre(testing::StartsWith("in:6: ")));
  EXPECT_THAT(Read(table, {.samples = Samples::kFile}).text,
              testing::StartsWith("BenchmarkX 1 6 a-ns/op "));
}

TEST(TableTest, ReadsOneMarkdownTable) {
  const std::string table = "| Case | size | **time** |\n|---|--:|--:|\n| `a` | 8 | 1,250.5 us |\n";
  EXPECT_EQ(Converted("# Results, 2026\n\n" + table), "BenchmarkA/size=8 1 1250500 ns/op\n");
  EXPECT_THAT(Read(table + "\nAfter:\n\n" + table).error,
              testing::StartsWith("in:7: this is another Markdown table than that of line 1"));
  EXPECT_THAT(Read("| a | 48,210 | 12,288 |\n| b | 1,250,300 | 640 |\n").error,
              testing::HasSubstr("drawn with bars"));
}

TEST(TableTest, RefusesWhatBenchstatPrints) {
  for (const char* summary :
       {"     │ old.txt │\n     │ sec/op  │\nJoin-8 2.396µ ± 2%\n",
        "     │ a │ b │\n     │ hits │ hits  vs base │\nJoin-8 2 ± 2% 3 ± 2% ~ (p=0.1 n=8)\n",
        ",old.txt,\n,sec/op,CI\nJoin-8,2.39e-06,2%\n",
        "pkg: a\nname    old time/op  new time/op  delta\nJoin-8  2.40µs ± 2%  3.14µs ± 2%  "
        "+31%\n"}) {
    EXPECT_THAT(Read(summary).error, testing::StartsWith("in:2: this is a summary table"))
        << summary;
  }
}

}  // namespace
}  // namespace benchsieve::formats
