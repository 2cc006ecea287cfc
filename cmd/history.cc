#include <array>
#include <optional>

#include "cmd/command.h"
#include "cmd/input_flags.h"
#include "cmd/set_flag.h"
#include "git/revisions.h"
#include "history/acceptance.h"
#include "history/additions.h"
#include "history/sync.h"
#include "input/asv_pools.h"
#include "query/filter_sink.h"
#include "query/mistyped_keys.h"
#include "render/history/inventory.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

class HistoryCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Describe({
        .usage = "ACTION [FLAGS] [ARGUMENT...]",
        .description =
            R"(Keeps a team's results in its git remote, under the ref refs/benchsieve/history.
It never touches the index, the working tree or a branch, and never drops a result.

  add INPUT...     store results for a commit, by default HEAD
  import INPUT...  store a history whose results name their commits
  push [REMOTE]    merge with the remote's store (default origin), and send what it lacks
  pull [REMOTE]    merge with the remote's store
  list             show the stored commits, and the store's size
  accept           record that a commit's regressions are intended; needs --reason

Other commands read the store through these inputs:

  history:REV      the results of that commit, or else of its nearest measured ancestor
  history:main...  the same for the merge base of main and HEAD
  history:A..B     the commits after A up to B; history: is all up to HEAD)",
        .examples = R"(  benchsieve history pull && benchsieve gate history:main... new.txt
  benchsieve history add new.txt && benchsieve history push
  benchsieve trend --save html=trend.html history:
  benchsieve history import data.js
  benchsieve history accept --commit 3f2a1bc --filter .name:Hash --reason 'A safer hash function')",
        .least_arguments = 1,
        .actions = NamesOf(kActions),
    });
    flags.Text("commit", "REV", "for add and accept: the commit (default HEAD)", revision_);
    DeclareSet(flags, catalog_, overrides_);
    flags.Value("filter", "QUERY", "store or accept only the results that match",
                [this](const std::string& text) -> absl::Status {
                  filter_text_ = text;
                  ASSIGN_OR_RETURN(query_, ParseQuery(text));
                  return absl::OkStatus();
                });
    flags.Text("reason", "TEXT", "for accept: why it may be slower", reason_);
    flags.Choice("format", "for list: the output format (default text)", history::kInventoryFormats,
                 format_);
    input_.Declare(flags);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    const Action* action = FindByName(kActions, arguments[0]);
    if (action == nullptr) {
      return Error("history has no action %s; use %s", Quoted(arguments[0]),
                   ListAlternatives(NamesOf(kActions)));
    }
    arguments = arguments.subspan(1);
    if (arguments.size() < action->least_arguments || arguments.size() > action->most_arguments) {
      return Error("usage: benchsieve history %s%s", action->name, action->usage);
    }
    const std::pair<bool, std::string_view> given[] = {{revision_.has_value(), "--commit"},
                                                       {!overrides_.empty(), "--set"},
                                                       {filter_text_.has_value(), "--filter"},
                                                       {reason_.has_value(), "--reason"},
                                                       {format_ != nullptr, "--format"}};
    for (const auto& [is_given, flag] : given) {
      if (!is_given || action->usage.find(flag) != kNowhere) continue;
      return Error("history %s takes no %s\nusage: benchsieve history %s%s", action->name, flag,
                   action->name, action->usage);
    }
    RETURN_IF_ERROR(action->run(*this, arguments, console));
    return Exit::kDone;
  }

 private:
  using Arguments = std::span<const std::string>;
  using Texts = std::vector<history::CommitTexts::Text>;

  struct Action {
    std::string_view name;
    std::string_view usage;  // It takes just the flags that stand here.
    size_t least_arguments, most_arguments;
    absl::Status (*run)(HistoryCommand&, Arguments, Console&);
  };
  static const std::array<Action, 6> kActions;

  static absl::Status Say(Console& console, std::string_view message) {
    console.warnings.Release();
    console.err.Write(Concat(Printable(message), '\n'));
    return absl::OkStatus();
  }

  absl::StatusOr<Texts> Read(std::span<const InputPool> pools, Warnings& warnings) {
    RETURN_IF_ERROR(history::Store::Open(repository_).status());
    ASSIGN_OR_RETURN(ReadOptions options, input_.Options());
    options.failures_are_enough = true;
    history::CommitTexts sink(catalog_, overrides_);
    FilterSink filter(query_, catalog_, sink);
    RETURN_IF_ERROR(ReadPools(pools, options, catalog_, filter, warnings));
    HintAtMistypedKeys(KeysOf(query_), catalog_, warnings);
    ASSIGN_OR_RETURN(Texts texts, sink.Finish());
    if (texts.empty())
      return Error("there is no result to store, or none that --filter lets through");
    return texts;
  }

  static absl::Status Add(HistoryCommand& self, Arguments inputs, Console& console) {
    ASSIGN_OR_RETURN(const std::vector<InputPool> pools, ResolveArguments(inputs));
    ASSIGN_OR_RETURN(Texts texts, self.Read(pools, console.warnings));
    ASSIGN_OR_RETURN(auto files, history::FilesForOneCommit(self.repository_, self.revision_,
                                                            std::move(texts), console.warnings));
    const std::string commit = git::Abbreviated(files[0].commit);
    ASSIGN_OR_RETURN(const size_t added, history::AddFiles(self.repository_, std::move(files)));
    return Say(
        console,
        (added > 0 ? "stored the results for " : "these results are already stored for ") + commit);
  }

  static absl::Status Import(HistoryCommand& self, Arguments inputs, Console& console) {
    ASSIGN_OR_RETURN(std::vector<InputPool> pools, ResolveArguments(inputs));
    ASSIGN_OR_RETURN(pools, JoinIfAsvFiles(std::move(pools)));
    ASSIGN_OR_RETURN(Texts texts, self.Read(pools, console.warnings));
    const size_t commits = texts.size();
    ASSIGN_OR_RETURN(auto files, history::FilesForOwnCommits(self.repository_, std::move(texts),
                                                             console.warnings));
    ASSIGN_OR_RETURN(const size_t added, history::AddFiles(self.repository_, std::move(files)));
    return Say(console,
               Concat("stored the results of ", Counted(added, "commit"),
                      added < commits ? Concat("; those of ", std::to_string(commits - added),
                                               " were there already")
                                      : ""));
  }

  static std::string RemoteIn(Arguments arguments) {
    return arguments.empty() ? "origin" : arguments[0];
  }

  static absl::Status Push(HistoryCommand& self, Arguments arguments, Console& console) {
    const std::string remote = RemoteIn(arguments);
    ASSIGN_OR_RETURN(const history::SyncCounts counts,
                     history::Push(self.repository_, remote, console.warnings));
    return Say(
        console,
        Concat("sent ", Counted(counts.sent, "file"), " to ", remote,
               counts.received > 0 ? ", and received " + std::to_string(counts.received) : ""));
  }

  static absl::Status Pull(HistoryCommand& self, Arguments arguments, Console& console) {
    const std::string remote = RemoteIn(arguments);
    ASSIGN_OR_RETURN(const history::SyncCounts counts,
                     history::Pull(self.repository_, remote, console.warnings));
    if (!counts.remote_had_store) return Say(console, remote + " has no history yet");
    return Say(console, Concat("received ", Counted(counts.received, "file"), " from ", remote));
  }

  static absl::Status List(HistoryCommand& self, Arguments /*none*/, Console& console) {
    ASSIGN_OR_RETURN(const history::Store store, history::Store::Open(self.repository_));
    ASSIGN_OR_RETURN(const history::Inventory inventory,
                     history::TakeInventory(store, console.warnings));
    console.warnings.Release();
    (self.format_ != nullptr ? self.format_ : history::kInventoryFormats)
        ->write(inventory, console.out);
    return absl::OkStatus();
  }

  static absl::Status Accept(HistoryCommand& self, Arguments /*none*/, Console& console) {
    const std::string reason = self.reason_.value_or("");
    if (Trim(reason).empty())
      return Error("history accept needs --reason TEXT, which the page will show");
    ASSIGN_OR_RETURN(const std::string commit,
                     git::ResolveRevision(self.repository_, self.revision_.value_or("HEAD")));
    RETURN_IF_ERROR(history::AddFiles(
                        self.repository_,
                        {history::AcceptanceFile(commit, self.filter_text_.value_or("*"), reason)})
                        .status());
    return Say(console, Concat("accepted what ", git::Abbreviated(commit),
                               " made worse; `benchsieve history push` tells the team"));
  }

  const git::Repository repository_{"."};
  InputFlags input_;
  Catalog catalog_;
  std::vector<Setting> overrides_;
  Query query_;
  std::optional<std::string> revision_, filter_text_, reason_;
  const history::InventoryFormat* format_ = nullptr;
};

const std::array<HistoryCommand::Action, 6> HistoryCommand::kActions = {{
    {"add", " [--commit REV] [--set KEY=VALUE] [--filter QUERY] INPUT...", 1, SIZE_MAX, Add},
    {"import", " [--set KEY=VALUE] [--filter QUERY] INPUT...", 1, SIZE_MAX, Import},
    {"push", " [REMOTE]", 0, 1, Push},
    {"pull", " [REMOTE]", 0, 1, Pull},
    {"list", " [--format json]", 0, 0, List},
    {"accept", " [--commit REV] [--filter QUERY] --reason TEXT", 0, 0, Accept},
}};

}  // namespace

std::unique_ptr<Command> MakeHistoryCommand() { return std::make_unique<HistoryCommand>(); }

}  // namespace benchsieve
