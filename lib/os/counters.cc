#include "os/counters.h"

#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>

#include "text/diagnostic.h"

namespace benchsieve {
namespace {

struct Event {
  std::string_view name;
  uint32_t type;
  uint64_t config;
  bool only_in_kernel = false;
};

constexpr Event Hardware(std::string_view name, uint64_t config) {
  return {name, PERF_TYPE_HARDWARE, config};
}

constexpr Event Software(std::string_view name, uint64_t config) {
  return {name, PERF_TYPE_SOFTWARE, config,
          config == PERF_COUNT_SW_CONTEXT_SWITCHES || config == PERF_COUNT_SW_CPU_MIGRATIONS};
}

constexpr Event Cache(std::string_view name, uint64_t cache, uint64_t operation, bool misses) {
  const uint64_t result =
      misses ? PERF_COUNT_HW_CACHE_RESULT_MISS : PERF_COUNT_HW_CACHE_RESULT_ACCESS;
  return {name, PERF_TYPE_HW_CACHE, cache | operation << 8 | result << 16};
}

constexpr Event CacheReads(std::string_view name, uint64_t cache, bool misses) {
  return Cache(name, cache, PERF_COUNT_HW_CACHE_OP_READ, misses);
}

constexpr Event CacheWrites(std::string_view name, uint64_t cache, bool misses) {
  return Cache(name, cache, PERF_COUNT_HW_CACHE_OP_WRITE, misses);
}

constexpr Event kEvents[] = {
    Hardware("cycles", PERF_COUNT_HW_CPU_CYCLES),
    Hardware("cpu-cycles", PERF_COUNT_HW_CPU_CYCLES),
    Hardware("ref-cycles", PERF_COUNT_HW_REF_CPU_CYCLES),
    Hardware("bus-cycles", PERF_COUNT_HW_BUS_CYCLES),
    Hardware("instructions", PERF_COUNT_HW_INSTRUCTIONS),
    Hardware("cache-references", PERF_COUNT_HW_CACHE_REFERENCES),
    Hardware("cache-misses", PERF_COUNT_HW_CACHE_MISSES),
    Hardware("branches", PERF_COUNT_HW_BRANCH_INSTRUCTIONS),
    Hardware("branch-instructions", PERF_COUNT_HW_BRANCH_INSTRUCTIONS),
    Hardware("branch-misses", PERF_COUNT_HW_BRANCH_MISSES),
    Hardware("stalled-cycles-frontend", PERF_COUNT_HW_STALLED_CYCLES_FRONTEND),
    Hardware("stalled-cycles-backend", PERF_COUNT_HW_STALLED_CYCLES_BACKEND),
    CacheReads("L1-dcache-loads", PERF_COUNT_HW_CACHE_L1D, false),
    CacheReads("L1-dcache-load-misses", PERF_COUNT_HW_CACHE_L1D, true),
    CacheWrites("L1-dcache-stores", PERF_COUNT_HW_CACHE_L1D, false),
    CacheWrites("L1-dcache-store-misses", PERF_COUNT_HW_CACHE_L1D, true),
    CacheReads("L1-icache-loads", PERF_COUNT_HW_CACHE_L1I, false),
    CacheReads("L1-icache-load-misses", PERF_COUNT_HW_CACHE_L1I, true),
    CacheReads("LLC-loads", PERF_COUNT_HW_CACHE_LL, false),
    CacheReads("LLC-load-misses", PERF_COUNT_HW_CACHE_LL, true),
    CacheWrites("LLC-stores", PERF_COUNT_HW_CACHE_LL, false),
    CacheWrites("LLC-store-misses", PERF_COUNT_HW_CACHE_LL, true),
    CacheReads("dTLB-loads", PERF_COUNT_HW_CACHE_DTLB, false),
    CacheReads("dTLB-load-misses", PERF_COUNT_HW_CACHE_DTLB, true),
    CacheReads("iTLB-load-misses", PERF_COUNT_HW_CACHE_ITLB, true),
    Software("task-clock", PERF_COUNT_SW_TASK_CLOCK),
    Software("cpu-clock", PERF_COUNT_SW_CPU_CLOCK),
    Software("page-faults", PERF_COUNT_SW_PAGE_FAULTS),
    Software("minor-faults", PERF_COUNT_SW_PAGE_FAULTS_MIN),
    Software("major-faults", PERF_COUNT_SW_PAGE_FAULTS_MAJ),
    Software("alignment-faults", PERF_COUNT_SW_ALIGNMENT_FAULTS),
    Software("emulation-faults", PERF_COUNT_SW_EMULATION_FAULTS),
    Software("context-switches", PERF_COUNT_SW_CONTEXT_SWITCHES),
    Software("cpu-migrations", PERF_COUNT_SW_CPU_MIGRATIONS),
};

// A preset event of PAPI that is one of perf's generic events. The others are sums, or differ with
// each processor.
struct PapiPreset {
  std::string_view name;
  std::string_view event;
};

constexpr PapiPreset kPapiPresets[] = {
    {"PAPI_TOT_CYC", "cycles"},
    {"PAPI_REF_CYC", "ref-cycles"},
    {"PAPI_TOT_INS", "instructions"},
    {"PAPI_BR_INS", "branches"},
    {"PAPI_BR_MSP", "branch-misses"},
    {"PAPI_L1_DCR", "L1-dcache-loads"},
    {"PAPI_L1_DCW", "L1-dcache-stores"},
    {"PAPI_L1_DCM", "L1-dcache-load-misses"},
    {"PAPI_L1_LDM", "L1-dcache-load-misses"},
    {"PAPI_L1_STM", "L1-dcache-store-misses"},
    {"PAPI_L1_ICA", "L1-icache-loads"},
    {"PAPI_L1_ICR", "L1-icache-loads"},
    {"PAPI_L1_ICM", "L1-icache-load-misses"},
    {"PAPI_L3_TCA", "cache-references"},
    {"PAPI_L3_TCM", "cache-misses"},
    {"PAPI_L3_DCR", "LLC-loads"},
    {"PAPI_L3_DCW", "LLC-stores"},
    {"PAPI_L3_LDM", "LLC-load-misses"},
    {"PAPI_L3_STM", "LLC-store-misses"},
    {"PAPI_TLB_IM", "iTLB-load-misses"},
};

absl::StatusOr<Event> EventNamed(std::string_view name) {
  const PapiPreset* preset = FindByName(kPapiPresets, name);
  if (const Event* event = FindByName(kEvents, preset != nullptr ? preset->event : name)) {
    return Event{name, event->type, event->config, event->only_in_kernel};
  }
  // The nearest name would be another event, such as that of another cache.
  if (name.starts_with("PAPI_")) {
    return Error(
        "the counter %s is none of perf's generic events; give its code as rNNNN, or use %s",
        Quoted(name), ListAlternatives(NamesOf(kPapiPresets)));
  }
  uint64_t code = 0;
  const char* const end = name.data() + name.size();
  if (name.size() > 1 && name.size() <= 17 && name[0] == 'r' &&
      std::from_chars(&name[1], end, code, 16).ptr == end) {
    return Event{name, PERF_TYPE_RAW, code};
  }
  const std::string hint = DidYouMean(name, NamesOf(kEvents));
  return Error(
      "unknown counter %s%s", Quoted(name),
      hint.empty() ? "; use one of perf's generic events, such as page-faults, or rNNNN" : hint);
}

absl::StatusOr<Descriptor> OpenEvent(const Event& event, Counters::Start start) {
  perf_event_attr attributes = {};
  attributes.size = sizeof attributes;
  attributes.type = event.type;
  attributes.config = event.config;
  attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  attributes.disabled = attributes.inherit = true;
  attributes.enable_on_exec = start == Counters::Start::kAtExec;
  // User space is all that an ordinary user may count. So that figures do not depend on who runs
  // the experiment, it is all that anyone counts, unless that would always give 0.
  attributes.exclude_kernel = attributes.exclude_hv = !event.only_in_kernel;
  Descriptor counter(
      static_cast<int>(syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC)));
  if (counter.is_open()) return counter;
  const bool forbidden = errno == EACCES || errno == EPERM;
  return Error("the counter %s is not available: %s", event.name,
               forbidden ? "the system forbids it; see kernel.perf_event_paranoid"
                         : "this machine lacks it");
}

}  // namespace

absl::Status Counters::CheckName(std::string_view name) { return EventNamed(name).status(); }

absl::StatusOr<Counters> Counters::Open(std::span<const std::string> names, Start start) {
  Counters counters;
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const Event event, EventNamed(name));
    ASSIGN_OR_RETURN(Descriptor counter, OpenEvent(event, start));
    counters.counters_.emplace_back(name, std::move(counter));
  }
  return counters;
}

void Counters::Enable() const {
  for (const auto& [name, counter] : counters_) ioctl(counter.get(), PERF_EVENT_IOC_ENABLE, 0);
}

void Counters::Disable() const {
  for (const auto& [name, counter] : counters_) ioctl(counter.get(), PERF_EVENT_IOC_DISABLE, 0);
}

absl::StatusOr<std::vector<double>> Counters::Read() const {
  std::vector<double> counts;
  for (const auto& [name, counter] : counters_) {
    struct {
      uint64_t count, enabled, running;
    } reading = {};
    if (read(counter.get(), &reading, sizeof reading) != sizeof reading)
      return ErrnoError(name, "read the counter");
    if (reading.running == 0)
      return Error("the counter %s never ran; ask for fewer counters", name);
    counts.push_back(static_cast<double>(reading.count) *
                     (static_cast<double>(reading.enabled) / static_cast<double>(reading.running)));
  }
  return counts;
}

}  // namespace benchsieve
