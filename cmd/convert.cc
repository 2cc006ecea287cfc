#include <utility>

#include "cmd/command.h"
#include "cmd/input_flags.h"
#include "cmd/set_flag.h"
#include "cmd/setters.h"
#include "exchange/exchange.h"
#include "io/spool.h"
#include "query/filter_sink.h"
#include "query/mistyped_keys.h"
#include "record/config_overrides.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

std::string ListFormats() {
  std::string text = "Written (--to) and read:\n";
  for (const exchange::Format& format : exchange::AllFormats()) {
    absl::StrAppendFormat(&text, "  %-14s%s\n", format.name, format.summary);
  }
  text += "\nRead only. The content decides, unless --from names a format:\n";
  for (const formats::FormatInfo& format : formats::AllFormats()) {
    absl::StrAppendFormat(&text, "  %-14s%s\n", format.name, format.summary);
  }
  return text;
}

// Passes records on with some settings put over their own. An empty value removes its key.
// It drops the properties of units that the query leaves out, which a FilterSink keeps.
class OverridingSink final : public Sink {
 public:
  OverridingSink(std::vector<Setting> overrides, const Query& query, Catalog& catalog, Sink& next)
      : overrides_(std::move(overrides), catalog),
        query_(query),
        units_(catalog.units),
        next_(next) {}

  void BeginInput(const Input& input) override { next_.BeginInput(input); }
  void OnResult(const Result& result) override { next_.OnResult(Overridden(result)); }
  void OnRepetitions(const Repetitions& repetitions) override {
    next_.OnRepetitions(Overridden(repetitions));
  }
  void OnUnitProperty(const UnitProperty& property) override {
    // A property of `sec/op` holds for `ns/op` too, so each spelling must be ruled out.
    const UnitId tidy = units_.TidyOf(property.unit);
    if (MayMatchUnit(query_, units_[tidy])) next_.OnUnitProperty(Overridden(property));
  }
  void OnFailure(const Failure& failure) override { next_.OnFailure(Overridden(failure)); }
  void RestartInput() override { next_.RestartInput(); }
  void EndInput() override { next_.EndInput(); }

 private:
  template <typename Record>
  Record Overridden(Record record) {
    record.config = overrides_.Apply(record.config);
    return record;
  }

  ConfigOverrides overrides_;
  const Query& query_;
  const UnitTable& units_;
  Sink& next_;
};

class ConvertCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Describe({
        .usage = "[FLAGS] [INPUT...]",
        .description = R"(Reads results in any format that benchsieve knows, and writes them in one.
With no INPUT it reads standard input. If any input is bad, it writes nothing.)",
        .examples = R"(  benchsieve convert gbench.json
  benchsieve convert --to csv old.txt new.txt > results.csv
  benchsieve convert --set commit=$(git rev-parse --short HEAD) new.txt >> history.txt)",
    });
    flags.Section("Output");
    flags.Choice("to", "the format to write (default bench)", exchange::AllFormats(), format_);
    DeclareSet(flags, catalog_, overrides_);
    flags.Value("filter", "QUERY", "write only the results that match",
                Parsing(ParseQuery, query_));
    flags.Switch("list", "name all formats, and do nothing else", list_);
    input_.Declare(flags);
    // What every other command calls it.
    flags.Section("");
    flags.Choice("format", "", exchange::AllFormats(), format_);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    if (list_) {
      console.out.Write(ListFormats());
      return Exit::kDone;
    }
    ASSIGN_OR_RETURN(ReadOptions options, input_.Options());
    options.failures_are_enough = true;
    formats::SummaryTally summaries;
    options.formats.summaries = &summaries;
    const std::string standard_input[] = {"-"};

    HeldOutput held;
    const std::unique_ptr<Writer> writer = format_->make_writer(catalog_, held);
    OverridingSink overriding(overrides_, query_, catalog_, *writer);
    FilterSink filter(query_, catalog_, overriding);
    RETURN_IF_ERROR(ReadInputs(arguments.empty() ? standard_input : arguments, options, catalog_,
                               filter, console.warnings));
    HintAtMistypedKeys(KeysOf(query_), catalog_, console.warnings);
    if (const auto warning = summaries.Warning()) console.warnings.Add(*warning);
    RETURN_IF_ERROR(writer->Finish());
    RETURN_IF_ERROR(held.MoveTo(console.out));
    return Exit::kDone;
  }

 private:
  InputFlags input_;
  Catalog catalog_;
  const exchange::Format* format_ = exchange::AllFormats().data();
  std::vector<Setting> overrides_;
  Query query_;
  bool list_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeConvertCommand() { return std::make_unique<ConvertCommand>(); }

}  // namespace benchsieve
