#include "run/pairs/pair_journals.h"

#include "gate/gate_inputs.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::run {

std::string PairUnitLines() {
  return absl::StrFormat("Unit ns/op %s=%d\nUnit %s assume=exact better=lower\n",
                         kRoundsPerLayoutProperty, kRoundsPerLayout, kIdenticalProgramUnit);
}

absl::Status PairJournals::AddLine(Side side, int64_t round, size_t index,
                                   const SuiteBenchmark& benchmark, std::string_view line,
                                   bool failed) {
  if (journals_[side].Has(round, index)) return absl::OkStatus();
  const std::string lines = Concat("pkg:", benchmark.package.empty() ? "" : " ",
                                   Printable(benchmark.package), '\n', line, '\n');
  return journals_[side].Add(round, index, lines, failed).status();
}

absl::Status PairJournals::Add(Side side, int64_t round, size_t index,
                               const SuiteBenchmark& benchmark, const HarnessFigures& figures) {
  std::string line = absl::StrFormat("%s%s %d %.7g ns/op", kNamePrefix, benchmark.name,
                                     figures.iterations, figures.ns);
  for (const auto& [unit, value] : figures.others) Append(line, ' ', FormatPlain(value), ' ', unit);
  return AddLine(side, round, index, benchmark, line);
}

absl::Status PairJournals::AddIdentical(size_t index, const SuiteBenchmark& benchmark) {
  const std::string line = Concat(kNamePrefix, benchmark.name, " 1 0 ", kIdenticalProgramUnit);
  RETURN_IF_ERROR(AddLine(kBase, 1, index, benchmark, line));
  return AddLine(kNew, 1, index, benchmark, line);
}

absl::Status PairJournals::AddFailure(size_t index, const SuiteBenchmark& benchmark) {
  return AddLine(kNew, 0, index, benchmark, Concat("--- FAIL: ", kNamePrefix, benchmark.name),
                 /*failed=*/true);
}

absl::StatusOr<int> PairJournals::LastLayout() const {
  int64_t last_round = 0;
  for (const Journal& journal : journals_) {
    RETURN_IF_ERROR(journal.ForEachEntry(
        [&](const Journal::Entry& entry) { last_round = std::max(last_round, entry.round); }));
  }
  return static_cast<int>(last_round / kRoundsPerLayout);
}

absl::Status PairJournals::Judge(const std::function<void(GateReport&)>& use) const {
  GateJob job = {.options = options_};
  job.options.allow_empty_base = true;
  const InputPool base = {{{journals_[kBase].path(), names_[kBase]}}};
  const InputPool next = {{{journals_[kNew].path(), names_[kNew]}}};
  WarningList ignored;  // The files are our own.
  return GateInputs({{{&base, 1}, {&next, 1}}}, job, ignored, use);
}

}  // namespace benchsieve::run
