#include "history/inventory.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "benchfmt/reader.h"
#include "git/commit_graph.h"
#include "git/revisions.h"
#include "record/config_keys.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::history {
namespace {

// Counts the results of one commit.
class Tally final : public Sink {
 public:
  explicit Tally(StoredCommit& commit) : commit_(commit) {}

  absl::Status Read(const StoredFile& file, std::string_view text) {
    WarningList ignored;  // A failure is counted instead.
    Recorder recorder({file.Name(), file.Name()}, catalog_, *this, ignored);
    TextSource source(text);
    RETURN_IF_ERROR(ReadBenchFormat(source, recorder));
    return recorder.Finish();
  }

  void BeginInput(const Input& /*input*/) override {}
  void RestartInput() override {}
  void OnFailure(const Failure& /*failure*/) override { ++commit_.failures; }
  void OnResult(const Result& result) override {
    ++commit_.samples;
    if (config_ != result.config) Enter(result.config);
    commit_.benchmarks += benchmarks_.emplace(package_, result.name).second ? 1 : 0;
  }

 private:
  void Enter(ConfigId config) {
    config_ = config;
    package_ = catalog_.texts.Intern(catalog_.ConfigValue(config, kPackageKey));
    for (const char* key : {"cpu", "machine", "goarch"}) {
      const std::string_view machine = Trim(catalog_.ConfigValue(config, key));
      if (machine.empty()) continue;
      commit_.machines.emplace(machine);
      break;
    }
  }

  StoredCommit& commit_;
  Catalog catalog_;
  std::optional<ConfigId> config_;
  TextId package_ = 0;
  absl::flat_hash_set<std::pair<TextId, NameId>> benchmarks_;
};

absl::Status PutInGitOrder(const git::Repository& repository, std::vector<StoredCommit>& commits) {
  std::vector<std::string_view> labels;
  labels.reserve(commits.size() + 1);
  for (const StoredCommit& commit : commits) labels.push_back(commit.hash);
  ASSIGN_OR_RETURN(const git::CommitGraph graph,
                   git::CommitGraph::Load(repository.directory(), labels));
  // A repository may have no HEAD yet.
  const std::vector<std::string> listed =
      git::ListCommits(repository, {"HEAD"}).value_or(std::vector<std::string>());
  const absl::flat_hash_set<std::string_view> ancestors(listed.begin(), listed.end());

  std::vector<git::CommitGraph::Place> places;
  for (size_t i = 0; i < commits.size(); ++i) {
    if (const auto place = graph.PlaceOf(i)) places.push_back(*place);
  }
  std::vector<std::string> subjects;
  if (!places.empty()) {
    ASSIGN_OR_RETURN(subjects, graph.SubjectsOf(places));
  }
  std::multimap<std::pair<bool, int64_t>, StoredCommit> sorted;
  for (size_t i = 0, known = 0; i < commits.size(); ++i) {
    const std::optional<git::CommitGraph::Place> place = graph.PlaceOf(i);
    if (place) {
      commits[i].subject = subjects[known++];
      commits[i].is_ancestor = ancestors.contains(graph.HashOf(*place));
    }
    sorted.emplace(std::pair(commits[i].is_ancestor, -int64_t{place.value_or(UINT32_MAX)}),
                   commits[i]);
  }
  commits.clear();
  for (auto& [rank, commit] : sorted) commits.push_back(std::move(commit));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Inventory> TakeInventory(const Store& store, Warnings& warnings) {
  for (const Diagnostic& stray : store.strays()) warnings.Add(stray);
  Inventory inventory;
  if (store.files().empty()) return inventory;
  std::map<std::string, StoredCommit> by_hash;
  std::optional<Tally> tally;
  const StoredCommit* tallied = nullptr;
  // The files come in the order of their paths, so those of one commit and kind stand together.
  const auto count = [&](const StoredFile& file, std::string_view text) {
    StoredCommit& commit =
        by_hash.try_emplace(file.commit, StoredCommit{file.commit}).first->second;
    ++inventory.files;
    inventory.text_bytes += text.size();
    if (file.kind != FileKind::kResults) {
      ++(file.kind == FileKind::kPair ? commit.pairs : commit.acceptances);
      return absl::OkStatus();
    }
    Tally& own =
        std::exchange(tallied, &commit) == &commit && tally ? *tally : tally.emplace(commit);
    return own.Read(file, text);
  };
  RETURN_IF_ERROR(ReadFiles(store.repository(), store.files(), warnings, count));
  for (auto& [hash, commit] : by_hash) inventory.commits.push_back(std::move(commit));
  RETURN_IF_ERROR(PutInGitOrder(store.repository(), inventory.commits));
  // A damaged file makes git give up, and has had its warning.
  inventory.disk_bytes =
      ParseInteger(store.repository()
                       .Git({"rev-list", "--disk-usage", "--objects", store.tip()})
                       .value_or("0"))
          .value;
  return inventory;
}

}  // namespace benchsieve::history
