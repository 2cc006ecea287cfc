#include "formats/formats.h"

#include <array>
#include <filesystem>
#include <span>

#include "formats/findings.h"
#include "formats/json_documents.h"
#include "formats/lines.h"
#include "formats/readers.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

struct Format {
  std::string_view name;
  std::string_view summary;
  std::array<TextReader*, 2> read_text = {};
  JsonTest* is_json = nullptr;
  JsonReader* read_json = nullptr;
  bool only_by_name = false;  // Content alone does not choose it over the others.
};

// A JSON document belongs to the first format whose test it passes.
// clang-format off
constexpr Format kFormats[] = {
    {"gbench", "Google Benchmark: JSON, console or CSV", {ReadGbenchConsole, ReadGbenchCsv},
     IsGbench, ReadGbench},
    {"catch2", "Catch2: console or XML", {ReadCatch2Console, ReadCatch2Xml}},
    {"nanobench", "nanobench: JSON", {}, IsNanobench, ReadNanobench},
    {"hyperfine", "hyperfine: JSON", {}, IsHyperfine, ReadHyperfine},
    {"pytest", "pytest-benchmark: JSON", {}, IsPytest, ReadPytest},
    {"pyperf", "pyperf: JSON", {}, IsPyperf, ReadPyperf},
    {"asv", "airspeed velocity: results or console", {ReadAsvConsole}, IsAsv, ReadAsv},
    {"jmh", "JMH: JSON", {}, IsJmh, ReadJmh},
    {"dotnet", "BenchmarkDotNet: JSON", {}, IsDotnet, ReadDotnet},
    {"libtest", "Rust's cargo bench", {ReadLibtest}},
    {"criterion", "Criterion.rs: directory, sample.json, cargo-criterion messages or console",
     {ReadCriterionConsole}, IsCriterion, ReadCriterion},
    {"iai", "iai, iai-callgrind and Gungraun: console or JSON", {ReadIaiConsole}, IsIai, ReadIai},
    {"vitest", "Vitest: JSON", {}, IsVitest, ReadVitest},
    {"tinybench", "tinybench: its tasks as JSON", {}, IsTinybench, ReadTinybench},
    {"benchmarkjs", "Benchmark.js: console", {ReadBenchmarkJs}},
    {"console-time", "JavaScript's console.time; Node's needs --from", {ReadConsoleTime}},
    {"julia", "BenchmarkTools.jl: JSON", {}, IsJulia, ReadJulia},
    {"ruby", "Ruby's Benchmark.bm and bmbm", {ReadRuby}},
    {"dart", "Dart's benchmark_harness", {ReadDart}},
    {"luau", "Luau's bench.py", {ReadLuau}},
    {"gha", "github-action-benchmark: custom JSON", {}, IsGha, ReadGha},
    {"gha-bigger", "the same where more is better; needs --from", {}, IsGha, ReadGhaBigger, true},
    {"bmf", "Bencher Metric Format", {}, IsBmf, ReadBmf},
    {"csv", "any table with a header, separated by commas, semicolons or tabs", {ReadTable},
     nullptr, nullptr, true},
};
// clang-format on

bool IsAllowed(const Format& format, const Options& options) {
  return options.from.empty() ? !format.only_by_name : format.name == options.from;
}

const Format* FormatOf(const JsonValue& document, const Options& options) {
  for (const Format& format : kFormats) {
    if (IsAllowed(format, options) && format.is_json != nullptr && format.is_json(document)) {
      return &format;
    }
  }
  return nullptr;
}

// A CI service puts the time in front of each line of a log, where it would spoil the names.
std::optional<std::string> WithoutTimeStamps(std::string_view text) {
  if (text.size() < 20 || !IsDigits(text.substr(text[0] == '[' ? 1 : 0, 4))) return std::nullopt;
  if (Contains(text, " ns/op")) return std::nullopt;  // Go's results, which the caller unwraps.
  static const Pattern stamp(R"(\[?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z\]?)");
  std::vector<std::string_view> lines = Split(text, '\n');
  for (std::string_view& line : lines) {
    const std::string_view word = line.substr(0, line.find(' '));
    if (!stamp.Match(word).empty()) line.remove_prefix(std::min(line.size(), word.size() + 1));
  }
  return Join(lines, "\n");
}

absl::Status ReadTexts(std::string_view text, Collector& out) {
  for (const Format& format : kFormats) {
    if (!IsAllowed(format, out.options())) continue;
    for (TextReader* read : format.read_text) {
      if (read != nullptr) RETURN_IF_ERROR(out.Placed(read(text, out)));
    }
  }
  return absl::OkStatus();
}

// True if any document has a known shape.
absl::StatusOr<bool> ReadDocuments(const JsonDocuments& documents, Collector& out) {
  if (!documents.damage.empty()) {
    out.AtOffset(documents.damage_offset);
    return out.Placed(
        Error("invalid JSON: %s; let the harness finish, and have it write to a file of its own",
              documents.damage));
  }
  bool known = false;
  for (const JsonValue& document : documents.whole) {
    const Format* format = FormatOf(document, out.options());
    if (format == nullptr) continue;
    known = true;
    out.Configure("", "");
    out.AtOffset(document.offset());
    if (const absl::Status status = format->read_json(document, out); !status.ok()) {
      return out.Placed(Error("%s; expected the JSON of %s, as the harness writes it",
                              MessageOf(status), format->name));
    }
  }
  return known;
}

// The same run is often there in both forms, so reading both would count it twice.
void WarnOfUnreadDocuments(const JsonDocuments& documents, Collector& out) {
  for (const JsonValue& document : documents.whole) {
    if (const Format* format = FormatOf(document, out.options())) {
      out.AtOffset(document.offset());
      return out.Warn(Concat("the JSON of ", format->name,
                             " is not read, because the file also has results as text; give it a "
                             "file of its own"));
    }
  }
}

// Records what was collected, and says whether there was anything.
bool Deliver(const Collector& out, Recorder& recorder) {
  RecordFindings(out.findings(), out.options(), recorder);
  return !out.findings().items.empty();
}

}  // namespace

std::vector<FormatInfo> AllFormats() {
  std::vector<FormatInfo> all;
  for (const Format& format : kFormats) all.push_back({format.name, format.summary});
  return all;
}

absl::StatusOr<bool> ReadHarnessOutput(std::string_view text, const Options& options,
                                       Recorder& recorder, bool& held_json) {
  const Format* named = FindByName(kFormats, options.from);
  const std::optional<std::string> unstamped =
      options.from == "csv" ? std::nullopt : WithoutTimeStamps(text);
  if (unstamped) text = *unstamped;

  if (ReadLoneDocument(text, options, recorder)) {
    held_json = true;
    return true;
  }

  Collector out(text, recorder.input().path, options);
  const bool may_be_json = options.from.empty() || (named != nullptr && named->is_json != nullptr);
  const JsonDocuments documents =
      may_be_json ? FindJsonDocuments(text) : JsonDocuments{.has_other_text = true};
  held_json = !documents.whole.empty() || !documents.damage.empty();

  if (documents.has_other_text) RETURN_IF_ERROR(ReadTexts(text, out));
  bool known = false;
  if (out.has_samples()) {
    WarnOfUnreadDocuments(documents, out);
  } else {
    ASSIGN_OR_RETURN(known, ReadDocuments(documents, out));
  }
  if (Deliver(out, recorder) || known) return true;
  if (named == nullptr || Trim(text).empty()) return false;
  return Error("%s: no results in the format %s (%s); without --from the content decides",
               out.path(), named->name, named->summary);
}

absl::StatusOr<bool> ReadGenericTable(std::string_view text, const Options& options,
                                      Recorder& recorder) {
  Collector out(text, recorder.input().path, options);
  RETURN_IF_ERROR(out.Placed(ReadTable(text, out)));
  return Deliver(out, recorder);
}

bool MayBeLoneDocument(std::string_view head) {
  head = TrimLeft(head);
  return ConsumePrefix(head, "{") && TrimLeft(head).starts_with(R"("context")");
}

bool ReadLoneDocument(std::string_view text, const Options& options, Recorder& recorder) {
  if (!MayBeLoneDocument(text) || (!options.from.empty() && options.from != "gbench")) return false;
  Collector out(text, recorder.input().path, options);
  if (!ReadLoneGbench(text, out)) return false;
  RecordFindings(out.findings(), options, recorder);
  return true;
}

absl::StatusOr<bool> ReadDirectory(const Options& options, Recorder& recorder) {
  const std::string& path = recorder.input().path;
  std::error_code ignored;  // Opening it as a file will tell.
  if (path == "-" || (!options.from.empty() && options.from != "criterion") ||
      !std::filesystem::is_directory(path, ignored)) {
    return false;
  }
  Collector out("", path, options);
  RETURN_IF_ERROR(ReadCriterionDirectory(out));
  return Deliver(out, recorder);
}

}  // namespace benchsieve::formats
