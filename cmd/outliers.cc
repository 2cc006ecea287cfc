#include "outliers/outliers.h"

#include "analysis/load.h"
#include "cmd/command.h"
#include "cmd/input_flags.h"
#include "cmd/report_flags.h"
#include "cmd/setters.h"
#include "cmd/style_flags.h"
#include "cmd/verdict_values.h"
#include "render/outliers/formats.h"
#include "table/layout.h"

namespace benchsieve {
namespace {

class OutliersCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Describe({
        .usage = "--by KEY [FLAGS] INPUT...",
        .description =
            R"(Names the nodes that are slower than their peers, with one error rate for the whole cluster.
It takes five nodes, and up to a third of them may be bad.

Exit status: 0 no node is slow; 1 a node is slow or has a failed benchmark; 2 a bad call or bad
input; 3 some node could not be judged, or is a suspect under --fail-on suspect.)",
        .examples = R"(  benchsieve outliers --by .file --spec stream 'logs/*.log'
  benchsieve outliers --by node --table partition --save html=nodes.html results.txt
  benchsieve outliers --by /host --csv-param host nodes.csv
  benchsieve outliers --by /file results.log)",
        .least_arguments = 1,
    });
    flags.Section("Nodes");
    flags.Value("by", "KEY",
                "what a node is: a key such as node, a name part such as /host, or .file",
                [this](const std::string& text) { return SetNodeKey(text); });
    flags.Value("table", "KEYS", "compare a node only with those that agree in these (default cpu)",
                Parsing(ParseProjection, options_.table));
    flags.Value("filter", "QUERY", "judge only the results that match",
                Parsing(ParseQuery, query_));
    flags.Section("Verdict");
    flags.Repeated(
        "threshold", "[UNIT=]PERCENT",
        "how much worse a slow node is at least (default 5%); repeat it for single units",
        [this](const std::string& text) {
          return SetThreshold(text, options_.threshold, options_.unit_thresholds);
        });
    flags.Value("false-alarms", "PERCENT", "the chance that a sound cluster fails (default 1%)",
                Parsing(ParseFalseAlarms, options_.false_alarms));
    flags.Choice("fail-on", "with suspect, also exit with 3 for a node that may be slow", kFailOn,
                 fail_on_);
    output_.Declare(flags, "cut no list short");
    style_.Declare(flags);
    input_.Declare(flags);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    if (options_.by.text.empty()) {
      return Error(
          "outliers needs --by KEY, such as --by node, or --by .file if each file is a node");
    }
    options_.fail_on_suspect = fail_on_->suspect;
    ASSIGN_OR_RETURN(ReadOptions reading, input_.Options());
    reading.failures_are_enough = true;
    // Harnesses keep their hosts in what is otherwise left out as context.
    reading.formats.context |= options_.by.kind == Key::Kind::kSetting;
    ASSIGN_OR_RETURN(const std::vector<InputPool> pools, ResolveArguments(arguments));
    RETURN_IF_ERROR(output_.RefuseToSaveOver(pools));
    ResultLoader loader(Layout{.table = options_.table}.Restrict(query_), console.warnings);
    for (const InputPool& pool : pools) {
      // One node's empty log must not hide the verdict on the others.
      reading.first_may_be_empty = pools.size() > 1 || pool.inputs.size() > 1;
      reading.logs_may_be_empty = reading.first_may_be_empty;
      RETURN_IF_ERROR(loader.Read({&pool, 1}, reading));
    }
    options_.is_filtered = loader.filtered_inputs();
    std::vector<std::string> named;
    for (const Field& field : options_.table) named.push_back(field.key.text);
    const SampleStore& store = loader.Finish(named, {&options_.by.text, 1});

    ASSIGN_OR_RETURN(const outliers::Report report, outliers::Analyse(store, options_));
    for (const Diagnostic& warning : report.warnings) console.warnings.Add(warning);
    console.warnings.Release();
    Canvas canvas = style_.CanvasOn(console);
    output_.Print(report, canvas);
    RETURN_IF_ERROR(output_.Save(report, canvas));
    return ExitFor(report.outcome);
  }

 private:
  struct FailOnRow {
    std::string_view name;
    bool suspect;
  };
  static constexpr FailOnRow kFailOn[] = {{"slow", false}, {"suspect", true}};

  absl::Status SetNodeKey(std::string_view text) {
    ASSIGN_OR_RETURN(const Projection fields, ParseProjection(text));
    using enum Key::Kind;
    const Key::Kind kind =
        fields.size() == 1 && fields[0].listed_values.empty() ? fields[0].key.kind : kConfig;
    if (kind != kSetting && kind != kFile && kind != kNamePiece) {
      return Error("%s is not one key, such as node, /host or .file", Quoted(text));
    }
    options_.by = fields[0].key;
    return absl::OkStatus();
  }

  outliers::Options options_;
  Query query_;
  InputFlags input_;
  StyleFlags style_;
  const FailOnRow* fail_on_ = kFailOn;
  ReportFlags<outliers::Format> output_{outliers::kFormats};
};

}  // namespace

std::unique_ptr<Command> MakeOutliersCommand() { return std::make_unique<OutliersCommand>(); }

}  // namespace benchsieve
