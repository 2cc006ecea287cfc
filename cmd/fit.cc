#include "fit/fit.h"

#include <algorithm>

#include "analysis/load.h"
#include "cmd/command.h"
#include "cmd/input_flags.h"
#include "cmd/setters.h"
#include "cmd/style_flags.h"
#include "fit/magnitude.h"
#include "gate/policy.h"
#include "io/save.h"
#include "query/projection.h"
#include "render/fit/formats.h"
#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve {
namespace {

class FitCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Describe({
        .usage = "[FLAGS] INPUT...",
        .description =
            R"(Finds how each benchmark's cost grows with its size n, the number in its name that varies:
Sort/n=64, Sort/64 or Sort/4KiB. It needs five sizes or more.
An INPUT is PATH, LABEL=PATH, or - for standard input. A quoted pattern pools its files.

The classes are O(1/n), O(1), O(log n), O(sqrt n), O(n), O(n log n), O(n^2), O(n^3), O(n^4)
and O(2^n). A class describes the sizes that were measured, caches included.

With --scaling, n counts nodes, ranks or threads, and two counts are enough. It then finds
the speed-up and efficiency at each, and the share of the work that is serial.

Exit status: 0 done; 1 with --max or --min-efficiency, a broken limit or a failed benchmark;
2 a bad call or bad input; 3 too few sizes, or the limit could not be judged.)",
        .examples = R"(  benchsieve fit results.txt
  benchsieve fit --at 1e9 --unit ns/op --unit B/op --plot growth.svg old.txt new.txt
  benchsieve fit --param size --filter .name:Sort --max 'O(n log n)' results.txt
  benchsieve fit --scaling strong --min-efficiency 70% --plot scaling.svg out/*.txt)",
        .least_arguments = 1,
    });
    DeclareSeries(flags);
    flags.Section("Models");
    const std::vector<std::string_view> statistics = NamesOf(fit::kStatistics);
    flags.Repeated("stat", Join(statistics, "|"),
                   "what stands for the samples of a size (default median); if repeated, the "
                   "first is fitted and all are drawn",
                   [this](const std::string& name) { return AddStatistic(name); });
    flags.Suggest(statistics);
    flags.Repeated("at", "N", "predict the cost, or the speed-up, at this size; may be repeated",
                   [this](const std::string& text) { return AddTarget(text); });
    flags.Value("max", "CLASS", "fail if a cost grows faster than this, such as 'O(n log n)'",
                Parsing(fit::ParseGrowth, options_.limit));
    flags.Repeated("peak", "UNIT=VALUE",
                   "also give a rate as a share of the machine's peak, as in Gflop/s=48; may be "
                   "repeated",
                   [this](const std::string& text) {
                     return Parsing(fit::ParsePeak, options_.peaks.emplace_back())(text);
                   });
    flags.Section("Scaling");
    flags.Choice("scaling",
                 "judge the speed-up in place of the class; strong: the problem is fixed, weak: it "
                 "grows with n",
                 fit::kStudies, options_.study);
    flags.Value("min-efficiency", "PERCENT", "fail if the efficiency at some n is under this",
                Parsing(ParsePercent, options_.min_efficiency));
    flags.Section("Output");
    flags.Choice("format", "the output format (default text); csv has each size's statistics",
                 fit::kFormats, format_);
    flags.Value("plot", "FILE.svg", "also draw the series and their models",
                [this](const std::string& path) { return SetPlotPath(path); });
    style_.Declare(flags);
    input_.Declare(flags);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    RETURN_IF_ERROR(CheckLimits());
    if (!statistics_.empty()) options_.statistics = statistics_;
    ASSIGN_OR_RETURN(const ReadOptions reading, input_.Options());
    ASSIGN_OR_RETURN(const std::vector<InputPool> pools, ResolveArguments(arguments));
    ResultLoader loader(query_, console.warnings);
    RETURN_IF_ERROR(loader.Read(pools, reading));
    options_.is_filtered = std::ranges::count(loader.filtered_inputs(), true) > 0;
    const SampleStore& store = loader.Finish(options_.ignored_keys, options_.parameters);

    ASSIGN_OR_RETURN(const fit::Report report, fit::FitAll(store, options_));
    for (const Diagnostic& warning : report.warnings) console.warnings.Add(warning);
    console.warnings.Release();
    Canvas canvas = style_.CanvasOn(console);
    format_->write(report, canvas);
    if (!plot_path_.empty()) RETURN_IF_ERROR(SaveFile(plot_path_, fit::DrawPlot(report)));
    return ExitFor(report.outcome);
  }

 private:
  void DeclareSeries(Flags& flags) {
    flags.Section("Series");
    flags.Repeated("param", "KEY",
                   "take n from this: a key or position in the name, gomaxprocs, or a "
                   "configuration key; if repeated, from the first that a benchmark has",
                   [this](const std::string& key) {
                     options_.parameters.push_back(key);
                     return key.empty() ? Error("the key is empty") : absl::OkStatus();
                   });
    flags.Repeated("unit", "UNIT", "fit this unit (default: each result's first); may be repeated",
                   [this](const std::string& unit) {
                     options_.units.push_back(Tidy(unit).text);
                     return absl::OkStatus();
                   });
    flags.Value("filter", "QUERY", "use only the results that match", Parsing(ParseQuery, query_));
    flags.Repeated(
        "ignore", "KEYS", "pool results that differ only in these configuration keys",
        [this](const std::string& text) { return AddSettingKeys(text, options_.ignored_keys); });
  }

  absl::Status CheckLimits() const {
    if (options_.study != nullptr && options_.limit) {
      return Error("--max limits a class, and --scaling seeks none; use --min-efficiency");
    }
    if (options_.study == nullptr && options_.min_efficiency) {
      return Error("--min-efficiency needs --scaling strong or --scaling weak");
    }
    return absl::OkStatus();
  }

  absl::Status AddStatistic(const std::string& name) {
    const fit::Statistic* statistic = FindByName(fit::kStatistics, name);
    if (statistic == nullptr) return UnknownWord("value", name, NamesOf(fit::kStatistics));
    if (std::ranges::count(statistics_, statistic) == 0) statistics_.push_back(statistic);
    return absl::OkStatus();
  }

  absl::Status AddTarget(const std::string& text) {
    const std::optional<double> size = fit::ParseSize(text);
    if ((size ? size : fit::ParseNanoseconds(text)).value_or(0) < 1) {
      return Error("%s is no size of 1 or more, such as 5000, 1e6, 4KiB or 10ms", Quoted(text));
    }
    options_.targets.push_back(text);
    return absl::OkStatus();
  }

  // `--plot *.txt`, with the file's name forgotten, must not overwrite results.
  absl::Status SetPlotPath(const std::string& path) {
    constexpr std::string_view kEnding = ".svg";
    const std::string ending = path.substr(path.size() - std::min(path.size(), kEnding.size()));
    if (!EqualsIgnoringCase(ending, kEnding)) {
      return Error("the plot is SVG, but %s does not end in .svg", Quoted(path));
    }
    plot_path_ = path;
    return absl::OkStatus();
  }

  InputFlags input_;
  StyleFlags style_;
  Query query_;
  fit::Options options_;
  std::vector<const fit::Statistic*> statistics_;
  const fit::Format* format_ = fit::kFormats;
  std::string plot_path_;
};

}  // namespace

std::unique_ptr<Command> MakeFitCommand() { return std::make_unique<FitCommand>(); }

}  // namespace benchsieve
