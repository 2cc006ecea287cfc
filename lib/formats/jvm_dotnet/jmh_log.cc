// The log that JMH prints while it runs.

#include <utility>

#include "formats/common/package.h"
#include "formats/jvm_dotnet/jmh.h"
#include "formats/jvm_dotnet/jmh_console.h"
#include "text/diagnostic.h"
#include "text/number/commas.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr struct {
  std::string_view name;
  std::string_view mode;
} kJmhModes[] = {{"Throughput", "thrpt"},
                 {"Average time", "avgt"},
                 {"Sampling time", "sample"},
                 {"Single shot invocation time", "ss"}};

// `a = 1, b = x, y`. Nothing is escaped, so a piece without ` = ` is the rest of a value.
void AddLoggedParameters(std::string_view list, NameBuilder& name) {
  static const Pattern start(R"( ?([\w$]+) =(?: (.*))?)");
  std::vector<std::pair<std::string_view, std::string>> parameters;
  for (const std::string_view piece : Split(list, ',')) {
    if (const Groups found = start.Match(piece); !found.empty()) {
      parameters.emplace_back(found[1], found[2]);
    } else if (!parameters.empty()) {
      Append(parameters.back().second, ',', piece);
    }
  }
  for (const auto& [key, value] : parameters) {
    if (!value.empty()) name.Parameter(key, value);
  }
}

class JmhLogReader {
 public:
  explicit JmhLogReader(Collector& out) : out_(out) {}

  void Read(const Line& line) {
    // sbt, Maven and Ant put a tag before each line.
    static const Pattern tagged(R"(\s*\[\w+\] (.*))");
    const Groups tag = tagged.Match(line.text);
    std::string_view text = Trim(tag.empty() ? line.text : tag[1]);
    if (ConsumePrefix(text, "# Benchmark: ")) {
      Finish();
      benchmark_ = {SplitJmhLabel(text), setup_, line.number};
    } else if (ConsumePrefix(text, "# Benchmark mode: ")) {
      setup_.mode = text.substr(0, text.find(','));
      if (const auto* known = FindByName(kJmhModes, setup_.mode)) setup_.mode = known->mode;
    } else if (ConsumePrefix(text, "# VM version: ")) {
      ConsumePrefix(text, "JDK ");
      setup_.jdk = text.substr(0, text.find(','));
    } else if (ConsumePrefix(text, "# VM options: ")) {
      setup_.jvm_flags = text;
    } else if (ConsumePrefix(text, "# Threads: ")) {
      setup_.threads = text.substr(0, text.find(' '));
    } else if (!benchmark_.label.method.empty() && !text.empty()) {
      ReadWithinBenchmark(text, line.number);
    }
  }

  JmhIdentities End() {
    Finish();
    return std::move(measured_);
  }

 private:
  // What is printed before the name of a benchmark.
  struct Setup {
    std::string_view jdk;
    std::string_view jvm_flags;
    std::string_view threads;
    std::string_view mode;
  };

  struct Benchmark {
    JmhLabel label;
    Setup setup;
    int64_t line = 0;
    std::string_view parameters;

    std::vector<Series> forks;
    bool in_warmup_fork = false;
    int iterations = 0;          // Those that began, whether or not their score was read.
    bool awaits_score = false;   // The benchmark's own output may come before the score.
    bool takes_bytes = false;    // The last sample is this iteration's, and has no B/op yet.
    std::string_view magnitude;  // The last score that was no number.
    std::string_view failure;
    int64_t failure_line = 0;
  };

  void ReadWithinBenchmark(std::string_view text, int64_t line) {
    static const Pattern iteration(R"(Iteration +\d+:\s*(.*))");
    static const Pattern failure(
        R"((?:# Warmup Iteration.*)?(<(?:failure|forked VM failed|failed to|binary link).*>))");
    Benchmark& benchmark = benchmark_;
    if (ConsumePrefix(text, "# Parameters: (")) {
      benchmark.parameters = text.substr(0, text.rfind(')'));
      return;
    }
    if (text.starts_with("# Fork: ") || text.starts_with("# Warmup Fork: ")) {
      benchmark.in_warmup_fork = text.starts_with("# Warmup");
      benchmark.forks.emplace_back();
      benchmark.awaits_score = benchmark.takes_bytes = false;
      return;
    }
    if (const Groups found = iteration.Match(text); !found.empty()) {
      benchmark.awaits_score = !benchmark.in_warmup_fork;
      benchmark.iterations += benchmark.awaits_score ? 1 : 0;
      benchmark.takes_bytes = false;
      text = found[1];
    }
    if (benchmark.failure == "<failure>") {
      benchmark.failure = text;  // The exception.
    } else if (const Groups found = failure.Match(text); !found.empty()) {
      if (benchmark.failure_line == 0) {
        benchmark.failure = found[1];
        benchmark.failure_line = line;
      }
      benchmark.awaits_score = false;
    } else if (benchmark.awaits_score) {
      ReadScore(text);
    } else if (benchmark.takes_bytes) {
      ReadBytes(text);
    }
  }

  // With several threads, and in the mode `sample`, an error follows the score.
  void ReadScore(std::string_view text) {
    static const Pattern score(Concat(R"((?:\(.*\) )?()", kJmhScore,
                                      R"()(?: \S*\(99[.,]9%\) +\S+)? (ops/[a-z]+|[a-z]+/op))"));
    const Groups found = score.Match(text);
    if (found.empty()) return;
    benchmark_.awaits_score = false;
    const std::optional<double> number = JmhScoreIn(found[1]);
    if (!number) {
      benchmark_.magnitude = found[1];
      return;
    }
    if (benchmark_.forks.empty()) benchmark_.forks.emplace_back();
    benchmark_.forks.back().push_back({.values = {Measure(*number, found[2])}});
    benchmark_.takes_bytes = true;
  }

  void ReadBytes(std::string_view text) {
    static const Pattern bytes(Concat(R"((\S+): +()", kJmhScore, R"() B/op)"));
    const Groups found = bytes.Match(text);
    if (found.empty() || !IsJmhAllocation(found[1])) return;
    benchmark_.forks.back().back().values.push_back({"B/op", JmhScoreIn(found[2]).value_or(0)});
    benchmark_.takes_bytes = false;
  }

  void Finish() {
    Benchmark benchmark = std::exchange(benchmark_, {});
    if (benchmark.label.method.empty()) return;
    const Setup& setup = benchmark.setup;
    NameBuilder name(benchmark.label.method);
    AddLoggedParameters(benchmark.parameters, name);
    if (!setup.mode.empty()) name.Parameter("mode", setup.mode);
    // The scores that were large enough to be printed are no fair sample of them all.
    if (!benchmark.magnitude.empty()) benchmark.forks.clear();
    int scores = 0;
    for (const Series& fork : benchmark.forks) scores += static_cast<int>(fork.size());
    if (scores > 0) measured_.insert(name.identity());
    if (!setup.threads.empty()) name.Parameter("threads", setup.threads);
    // Within one log, only runs on the same JVM with the same flags are repetitions.
    name.TellApartBy(Concat(setup.jdk, ' ', setup.jvm_flags));
    if (!setup.jdk.empty()) name.Qualify("jdk", setup.jdk);

    EnterPackage(benchmark.label.package, out_);
    out_.AtLine(benchmark.line);
    if (scores > 0) out_.AddProcesses(name, std::move(benchmark.forks));
    if (benchmark.failure_line > 0) {
      out_.AtLine(benchmark.failure_line);
      out_.Fail(name, benchmark.failure);
    } else if (!benchmark.magnitude.empty()) {
      WarnOfJmhMagnitude(name, benchmark.magnitude, out_);
    } else if (scores == 0 || scores < benchmark.iterations) {
      out_.Warn(name, absl::StrFormat("has a score for %d of %s; the log is cut or damaged", scores,
                                      Counted(benchmark.iterations, "iteration")));
    }
  }

  Collector& out_;
  Setup setup_;
  Benchmark benchmark_;
  JmhIdentities measured_;
};

}  // namespace

std::optional<double> JmhScoreIn(std::string_view score) {
  // JMH never groups digits.
  const ParsedNumber<double> number = ParseFloat(WithoutCommas(score, CommaMeaning::kDecimal));
  return number.ok() ? std::optional(number.value) : std::nullopt;
}

void WarnOfJmhMagnitude(const NameBuilder& name, std::string_view score, Collector& out) {
  out.Warn(name, Concat("has only the magnitude ", Quoted(score),
                        ", which is left out; choose another unit with -tu, or use -rf json"));
}

JmhIdentities ReadJmhLog(Lines lines, Collector& out) {
  JmhLogReader reader(out);
  for (const Line& line : lines) reader.Read(line);
  return reader.End();
}

}  // namespace benchsieve::formats
