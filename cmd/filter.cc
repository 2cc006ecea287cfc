#include "benchfmt/writer.h"
#include "cmd/command.h"
#include "cmd/input_flags.h"
#include "query/filter_sink.h"
#include "query/mistyped_keys.h"

namespace benchsieve {
namespace {

class FilterCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.OverrideQuietly();
    flags.Describe({
        .usage = "[FLAGS] [--] QUERY [INPUT...]",
        .description =
            R"(Prints the results that match QUERY, in the Go benchmark format, as benchfilter does.
With no INPUT it reads standard input.

  key:value  key:"a value"  key:/regexp/  key:(a OR b)     test a key
  x y        x OR y         -x            (x)        *     and, or, not, group, everything

Keys are .name, .fullname, .unit, .file, /KEY of a name, and configuration keys such as goos.)",
        .examples = R"(  benchsieve filter '.name:Sort /size:1024' results.txt
  go test -bench=. -benchmem | benchsieve filter -- '-.unit:B/op')",
        .least_arguments = 1,
    });
    input_.Declare(flags);
  }

  absl::StatusOr<Exit> Run(std::span<const std::string> arguments, Console& console) override {
    ASSIGN_OR_RETURN(const Query query, ParseQuery(arguments[0]));
    ASSIGN_OR_RETURN(const ReadOptions options, input_.Options());
    std::vector<std::string> inputs(arguments.begin() + 1, arguments.end());
    if (inputs.empty()) inputs = {"-"};

    Catalog catalog;
    BenchWriter writer(catalog, console.out, kBenchfilterStyle);
    FilterSink filter(query, catalog, writer);
    RETURN_IF_ERROR(ReadInputs(inputs, options, catalog, filter, console.warnings));
    HintAtMistypedKeys(KeysOf(query), catalog, console.warnings);
    return Exit::kDone;
  }

 private:
  InputFlags input_;
};

}  // namespace

std::unique_ptr<Command> MakeFilterCommand() { return std::make_unique<FilterCommand>(); }

}  // namespace benchsieve
