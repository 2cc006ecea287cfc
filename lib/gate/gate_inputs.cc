#include "gate/gate_inputs.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "analysis/load.h"
#include "gate/follow_up.h"
#include "gate/gate.h"
#include "git/revisions.h"
#include "history/additions.h"
#include "history/selection.h"
#include "input/read_ahead.h"

namespace benchsieve {
namespace {

std::vector<std::string> KeysNamedBy(const GateJob& job) {
  std::vector<std::string> keys = job.options.ignored_keys;
  for (const PolicyRule& rule : job.options.policy.rules)
    keys = KeysOf(rule.query, std::move(keys));
  return keys;
}

// Without results of its own, a commit would be compared with the base itself, and pass.
absl::Status CheckNewIsMeasured(const InputPool& base, const InputPool& next) {
  if (!base.stored || !next.stored || base.stored->results.empty() || next.stored->results.empty())
    return absl::OkStatus();
  if (base.stored->last_hash != next.stored->last_hash) return absl::OkStatus();
  return Error("%s: there are no results newer than the base's, of %s", next.inputs[0].path,
               next.stored->last_commit);
}

// True if each value of the new side is among those of the base's commit.
bool IsPartOfBase(const SampleStore& store, const Sided<std::span<const InputSamples>>& sides,
                  std::string_view commit) {
  Sided<std::set<std::tuple<NameId, UnitId, double>>> samples;
  for (const Side side : {kBase, kNew}) {
    for (const InputSamples& input : sides[side]) {
      for (const Stretch& stretch : input.stretches) {
        if (side == kBase &&
            !commit.starts_with(store.catalog().ConfigValue(stretch.config, kCommitKey)))
          break;
        const std::span<const UnitId> units = store.UnitsOf(stretch);
        for (size_t position = 0; position < units.size(); ++position) {
          std::vector<double> values;
          store.AppendValues(stretch, position, values);
          for (const double value : values)
            samples[side].emplace(stretch.name, units[position], value);
        }
      }
    }
  }
  return !samples[kNew].empty() && std::ranges::includes(samples[kBase], samples[kNew]);
}

// On the main branch, `history add` makes a run its own base. With other code than the base's,
// equal values are simply those of an exact unit.
absl::Status CheckNewIsNotStored(const history::Selection& base, const SampleStore& store,
                                 const Sided<std::span<const InputSamples>>& sides) {
  if (base.results.empty() || !FailedRunsOf(sides[kNew]).empty()) return absl::OkStatus();
  const std::string& commit = base.last_hash;
  const git::Repository& repository = base.store.repository();
  if (!IsPartOfBase(store, sides, commit) ||
      git::ResolveRevision(repository, "HEAD").value_or("") != commit ||
      history::HasUncommittedChanges(repository).value_or(true))
    return absl::OkStatus();
  return Error(
      "%s: these results are already stored for HEAD, which is the base, so they would be compared "
      "with themselves; take history:HEAD~ as the base",
      sides[kNew][0].input.label);
}

}  // namespace

absl::Status GateInputs(const Sided<std::span<const InputPool>>& sides, const GateJob& job,
                        Warnings& warnings, const std::function<void(GateReport&)>& use) {
  RETURN_IF_ERROR(CheckNewIsMeasured(sides[kBase].back(), sides[kNew].back()));
  GateOptions options = job.options;
  for (const std::span<const InputPool> pools : sides) {
    for (const InputPool& pool : pools) options.from_store |= pool.stored != nullptr;
  }
  const std::shared_ptr<const history::Selection>& stored = sides[kBase].back().stored;
  options.is_one_job = stored && !sides[kNew].back().stored;
  ResultLoader loader(job.query, warnings);
  ReadAhead ahead;
  ahead.Expect(sides[kBase]);
  ahead.Expect(sides[kNew]);
  ReadOptions reading = job.reading;
  reading.read_ahead = &ahead;
  reading.first_may_be_empty = job.options.allow_empty_base;
  reading.hint_if_empty = "; on a project's first run, pass --allow-empty-base";
  for (InputPool pool : sides[kBase]) {
    pool.is_base = pool.follows_main_line = true;
    RETURN_IF_ERROR(loader.Read({&pool, 1}, reading));
  }
  const size_t base_inputs = loader.input_count();
  reading = job.reading;
  reading.read_ahead = &ahead;
  reading.failures_are_enough = true;
  std::vector<InputPool> next(sides[kNew].begin(), sides[kNew].end());
  for (InputPool& pool : next) pool.follows_main_line = true;
  RETURN_IF_ERROR(loader.Read(next, reading));
  const SampleStore& store = loader.Finish(KeysNamedBy(job));

  const std::span<const InputSamples> inputs = store.inputs();
  const Sided<std::span<const InputSamples>> samples = {inputs.first(base_inputs),
                                                        inputs.subspan(base_inputs)};
  if (options.is_one_job) RETURN_IF_ERROR(CheckNewIsNotStored(*stored, store, samples));
  ASSIGN_OR_RETURN(GateReport report, Gate(store, samples, options));
  if (stored) {
    report.stored_base = stored->last_commit;
    report.lags_stored_base = !stored->last_hash.starts_with(report.compared_commit);
  }
  report.follow_up = FollowUpCommand(report, store.catalog());
  use(report);
  return absl::OkStatus();
}

}  // namespace benchsieve
