#include "run/process/together.h"

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <thread>

#include "io/source.h"
#include "run/process/launcher.h"

namespace benchsieve::run {
namespace {

// Files in memory take a program's standard output and standard error, so that nobody has to wake
// up and read a pipe while it is measured.
using OutputFiles = std::array<Descriptor, 2>;

// What the child reports of each program. Both ends are the same build, so it is sent as bytes.
struct ExitRecord {
  ProgramExit exit;
  CoreUse use;
};

// The program inherits the directory, the variables and the streams that this process has now.
void StartInvocation(const Invocation& invocation, const OutputFiles& files, size_t tag,
                     Launcher& launcher) {
  dup2(files[0].get(), STDOUT_FILENO);
  dup2(files[1].get(), STDERR_FILENO);
  if (chdir(invocation.directory.c_str()) != 0) _exit(126);
  setenv("PWD", invocation.directory.c_str(), 1);
  std::vector<std::pair<const char*, std::optional<std::string>>> earlier;
  for (const auto& [name, value] : invocation.environment) {
    const char* old = getenv(name.c_str());
    earlier.emplace_back(name.c_str(),
                         old == nullptr ? std::nullopt : std::optional<std::string>(old));
    setenv(name.c_str(), value.c_str(), 1);
  }
  launcher.Start(Program(invocation.arguments), tag);
  for (; !earlier.empty(); earlier.pop_back()) {
    const auto& [name, value] = earlier.back();
    value ? setenv(name, value->c_str(), 1) : unsetenv(name);
  }
}

int RunInChild(std::span<const Invocation> invocations, std::span<const OutputFiles> files,
               const TogetherOptions& options, int report) {
  cpu_set_t all_cores;
  sched_getaffinity(0, sizeof all_cores, &all_cores);
  Launcher launcher;
  for (size_t i = 0; i < invocations.size(); ++i) {
    if (const std::optional<int> core = invocations[i].core) {
      cpu_set_t one;
      CPU_ZERO(&one);
      CPU_SET(*core, &one);
      if (sched_setaffinity(0, sizeof one, &one) != 0) return 1;
    }
    StartInvocation(invocations[i], files[i], i, launcher);
  }
  CoreUse use;
  std::vector<ExitRecord> records(invocations.size());
  {
    std::jthread watcher;
    if (options.watches_core_use) {
      sched_setaffinity(0, sizeof all_cores, &all_cores);
      watcher = std::jthread([&use](const std::stop_token& stop) { use = WatchCoreUse(stop); });
    }
    while (launcher.running() > 0) {
      const ProgramExit exit = launcher.AwaitOne();
      records[exit.tag].exit = exit;
    }
  }
  for (ExitRecord& record : records) record.use = use;
  const std::span bytes = std::as_bytes(std::span(records));
  return WriteAll(report, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}) ? 0 : 1;
}

Seconds SecondsOf(timeval time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

absl::StatusOr<std::string> ContentsOf(const Descriptor& file) {
  return ReadFile("/proc/self/fd/" + std::to_string(file.get()));
}

}  // namespace

absl::StatusOr<std::vector<InvocationResult>> RunTogether(std::span<const Invocation> invocations,
                                                          const TogetherOptions& options,
                                                          Supervisor& supervisor) {
  std::vector<OutputFiles> files(invocations.size());
  for (OutputFiles& own : files) {
    for (Descriptor& file : own) {
      file = Descriptor(memfd_create("output", MFD_CLOEXEC));
      if (!file.is_open()) return ErrnoError("the output of a benchmark", "keep");
    }
  }
  ASSIGN_OR_RETURN(const JobResult child,
                   supervisor.Run({.timeout = options.timeout}, [&](int report) {
                     return RunInChild(invocations, files, options, report);
                   }));
  const bool is_whole =
      child.succeeded() && child.report.size() == files.size() * sizeof(ExitRecord);
  if (!is_whole && child.kind == JobResult::Kind::kExited) {
    return Error("cannot start %s: the launcher %s", invocations[0].arguments[0], child.Describe());
  }
  std::vector<InvocationResult> results(files.size(), {.job = {child.kind, child.code}});
  for (size_t i = 0; i < results.size(); ++i) {
    if (is_whole) {
      ExitRecord record;
      std::memcpy(&record, child.report.data() + i * sizeof record, sizeof record);
      const rusage& usage = record.exit.usage;
      results[i] = {JobResult::OfWaitStatus(record.exit.wait_status), record.exit.wall,
                    SecondsOf(usage.ru_utime) + SecondsOf(usage.ru_stime),
                    1024.0 * static_cast<double>(usage.ru_maxrss), record.use};
    }
    ASSIGN_OR_RETURN(results[i].job.out, ContentsOf(files[i][0]));
    ASSIGN_OR_RETURN(results[i].job.errors, ContentsOf(files[i][1]));
    supervisor.Echo(results[i].job.out + results[i].job.errors);
  }
  return results;
}

std::vector<int> UsableCores() {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  return cores;
}

}  // namespace benchsieve::run
