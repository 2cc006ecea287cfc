#include "run/workloads/shell_calls.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "io/source.h"
#include "record/name.h"
#include "run/process/launcher.h"
#include "run/workloads/timed_batch.h"
#include "text/escape/shell.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::run {
namespace {

std::vector<std::string> WordsOf(std::string_view line) {
  std::vector<std::string> words;
  for (std::string_view word; !(word = TakeField(line)).empty();) words.emplace_back(word);
  return words;
}

// A program that is not on the PATH may be one of the shell's own commands.
bool NeedsShell(std::string_view line) {
  if (UsesShellSyntax(line)) return true;
  const std::string program = WordsOf(line).front();
  return program.find('/') == std::string::npos && FindProgram(program).empty();
}

// Returns a name such as `2_gzip`. It must be the same for all variants, so a program that depends
// on a variable is left out.
std::string CallName(size_t index, std::string_view line) {
  std::string_view program = TakeField(line);
  program.remove_prefix(program.rfind('/') + 1);
  const bool is_plain = !UsesShellSyntax(program) && WithoutGomaxprocs(program) == program;
  return Concat(std::to_string(index + 1), is_plain ? "_" : "", is_plain ? program : "");
}

// Takes the `{{output}}` file of each call that has one in place of what the call printed.
void TakeOutputFiles(std::span<const std::string> paths, ShellOutcome& outcome) {
  for (size_t i = 0; i < paths.size(); ++i) {
    if (paths[i].empty()) continue;
    outcome.outputs[i] = ReadFile(paths[i]).value_or("");
    unlink(paths[i].c_str());
    if (outcome.outputs[i].empty() && outcome.attempt.failure.empty())
      outcome.attempt.failure = "the harness wrote nothing to {{output}}" + outcome.last_lines;
  }
}

}  // namespace

std::string WithMarksFilled(std::string_view line, std::string_view filter, std::string_view path) {
  std::string filled;
  for (const char c : line) {
    if (c == kFilterMark[0] || c == kOutputMark[0]) {
      filled += ShellWordAfter(filled, c == kFilterMark[0] ? filter : path);
    } else {
      filled += c;
    }
  }
  return filled;
}

Environment WithFilterFilled(Environment environment, std::string_view filter) {
  for (auto& [name, value] : environment) value = Join(Split(value, kFilterMark[0]), filter);
  return environment;
}

absl::StatusOr<ShellCall> ParseShellCall(const YamlNode& node, const YamlPlace& place,
                                         std::span<const std::string_view> keys) {
  RETURN_IF_ERROR(place.ExpectKeys(node, keys));
  ShellCall call;
  const YamlNode& line = *node.Find(keys[0]);
  ASSIGN_OR_RETURN(
      call.line,
      TextTemplate::Parse(
          line, PlaceOrFlag(place.Of(line), line.key == "harness" ? "--harness" : "the command")));
  if (const YamlNode* flops = node.Find("flops")) {
    ASSIGN_OR_RETURN(call.flops, Formula::Parse(*flops, place.Of(*flops)));
  }
  if (const YamlNode* ok = node.Find("ok_exit")) {
    call.ok_exits.clear();
    for (const YamlNode& item : ItemsOf(*ok)) {
      const ParsedNumber<int64_t> status = ParseInteger(item.text);
      if (!status.ok() || status.value < 0 || status.value > 255) {
        return place.Of(*ok).Blame(Error("%s is no exit status", item.Describe()));
      }
      call.ok_exits.insert(status.value);
    }
  }
  return call;
}

bool ShellCalls::counts_flops() const {
  return std::ranges::any_of(calls_, [](const ShellCall& call) { return call.flops.has_value(); });
}

absl::StatusOr<std::vector<std::string>> ShellCalls::LinesAt(const SampleSetup& setup) const {
  std::vector<std::string> lines;
  for (const Variables& step : setup.steps) {
    for (const ShellCall& call : calls_) {
      ASSIGN_OR_RETURN(lines.emplace_back(), call.line.Render(step));
      if (Trim(lines.back()).empty()) return call.line.place().Blame(Error("the command is empty"));
    }
  }
  return lines;
}

absl::Status ShellCalls::AddFlops(const SampleSetup& setup, std::vector<Timing>& timings) const {
  for (const Variables& step : setup.steps) {
    for (size_t i = 0; i < calls_.size(); ++i) {
      const std::optional<Formula>& formula = calls_[i].flops;
      if (!formula) continue;
      ASSIGN_OR_RETURN(const double flops, formula->Number(step));
      for (const size_t line : {size_t{0}, i + 1}) {
        if (line < timings.size()) timings[line].flops = timings[line].flops.value_or(0) + flops;
      }
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ShellCalls::Check(const SampleSetup& setup) {
  std::vector<Timing> none;
  RETURN_IF_ERROR(AddFlops(setup, none));
  ASSIGN_OR_RETURN(const std::vector<std::string> lines, LinesAt(setup));
  std::string description;
  for (const std::string& line : lines) {
    uses_filter_ |= line.find(kFilterMark) != std::string::npos;
    uses_output_ |= line.find(kOutputMark) != std::string::npos;
    needs_shell_ = needs_shell_ || NeedsShell(line);
    Append(description, "  ", WithMarksFilled(line, ".", "FILE"), '\n');
  }
  for (const auto& [name, value] : setup.environment) {
    uses_filter_ |= value.find(kFilterMark) != std::string::npos;
    if (value.find(kOutputMark) != std::string::npos)
      return Error("env: {{output}} belongs in the harness's own line, as in %s={{output}} COMMAND",
                   name);
  }
  return description;
}

absl::StatusOr<ShellOutcome> ShellCalls::Run(const SampleRequest& request, std::string_view filter,
                                             bool keep_outputs, Supervisor& supervisor) const {
  ASSIGN_OR_RETURN(std::vector<std::string> lines, LinesAt(request.setup));
  TimedBatch batch = {.parallel_steps = experiment_.parallel_sum,
                      .parallel_calls = experiment_.parallel_calls,
                      .most_at_once = Parallelism(request.setup),
                      .counters = request.counters};
  for (const ShellCall& call : calls_) batch.ok_exits.push_back(call.ok_exits);
  std::vector<std::string> output_paths;
  for (std::string& line : lines) {
    std::string& path = output_paths.emplace_back();
    if (line.find(kOutputMark) != std::string::npos) {
      path = Concat(request.scratch_file, '-', std::to_string(output_paths.size()));
      unlink(path.c_str());  // A killed run may have left it.
    }
    line = WithMarksFilled(line, filter, path);
    const bool direct = !needs_shell_ && !UsesShellSyntax(line);
    batch.programs.push_back(direct ? WordsOf(line)
                                    : std::vector<std::string>{"/bin/sh", "-c", line});
  }
  Job job = JobFor(experiment_, request.setup);
  job.environment = WithFilterFilled(std::move(job.environment), filter);
  // One pipe serves one program. Several each get a file in memory, so that their outputs stay
  // apart.
  std::vector<Descriptor> files;
  if (keep_outputs) job.out = Job::Stream::kKeep;
  while (keep_outputs && lines.size() > 1 && files.size() < lines.size()) {
    batch.outputs.push_back(files.emplace_back(memfd_create("output", MFD_CLOEXEC)).get());
    if (!files.back().is_open()) return ErrnoError("the output of a harness", "keep");
  }

  ASSIGN_OR_RETURN(JobResult result,
                   supervisor.Run(job, [&](int report) { return RunTimedBatch(batch, report); }));
  ShellOutcome outcome;
  for (const Descriptor& file : files) {
    ASSIGN_OR_RETURN(outcome.outputs.emplace_back(),
                     ReadFile("/proc/self/fd/" + std::to_string(file.get())));
  }
  if (files.empty()) outcome.outputs = {result.out};
  BatchReport report = result.succeeded() ? ParseBatchReport(batch, result.report)
                                          : BatchReport{.failure = {{0, result}}};
  if (report.failure && !files.empty()) result.out = outcome.outputs[report.failure->first];
  outcome.last_lines = result.LastLines();
  if (report.failure) {
    const bool knows_which = result.succeeded() || lines.size() == 1;
    outcome.attempt.failure =
        Concat(knows_which ? "`" + Shortened(lines[report.failure->first], 300) + "`" : "a call",
               ' ', report.failure->second.Describe(), outcome.last_lines);
  }
  TakeOutputFiles(output_paths, outcome);
  if (!outcome.attempt.failure.empty()) return outcome;
  std::vector<Timing>& timings = outcome.attempt.timings = std::move(report.timings);
  if (calls_.size() == 1) timings.resize(1);
  for (size_t i = 1; i < timings.size(); ++i)
    timings[i].call = CallName(i - 1, calls_[i - 1].line.source());
  RETURN_IF_ERROR(AddFlops(request.setup, timings));
  return outcome;
}

}  // namespace benchsieve::run
