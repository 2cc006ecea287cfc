#include "tests/fuzz/reading.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "exchange/exchange.h"
#include "input/detect.h"
#include "io/decode.h"
#include "text/strings.h"

namespace benchsieve::fuzz {
namespace {

class SpellingSink final : public Sink {
 public:
  SpellingSink(const Catalog& catalog, Reading& reading) : catalog_(catalog), reading_(reading) {}

  void BeginInput(const Input&) override {}
  void RestartInput() override { reading_ = {}; }

  void OnResult(const Result& result) override {
    std::string& out = reading_.results;
    Append(out, catalog_.names[result.name], ' ', std::to_string(result.iterations));
    for (const auto& [unit, value] : result.measurements) {
      absl::StrAppendFormat(&out, " %a %s", std::isnan(value) ? NAN : value, catalog_.units[unit]);
    }
    if (result.config != config_) SpellConfig(result.config);
    Append(out, settings_, '\n');
    Append(reading_.places, std::to_string(result.line), '\n');
  }

 private:
  // Neither the order of the keys nor the blanks around a value have a meaning.
  void SpellConfig(ConfigId config) {
    std::map<std::string_view, std::string_view> sorted;
    for (const auto& [key, value] : catalog_.configs[config]) {
      sorted[catalog_.texts[key]] = Trim(catalog_.texts[value]);
    }
    config_ = config;
    settings_.clear();
    for (const auto& [key, value] : sorted) {
      if (!value.empty()) Append(settings_, " | ", key, ": ", value);
    }
  }

  const Catalog& catalog_;
  Reading& reading_;
  std::optional<ConfigId> config_;
  std::string settings_;
};

}  // namespace

Reader ReaderOf(std::string_view bytes, std::string_view from) {
  return [=](Recorder& recorder) -> absl::Status {
    ASSIGN_OR_RETURN(const auto source, Decode(std::make_unique<TextSource>(bytes), "in"));
    return ReadSource(*source, {.formats = {.from = std::string(from)}}, recorder);
  };
}

Reading Read(const Reader& reader) {
  Catalog catalog;
  Reading reading;
  SpellingSink sink(catalog, reading);
  WarningList warnings;
  Recorder recorder({"in", "in"}, catalog, sink, warnings);
  reading.status = reader(recorder);
  reading.status.Update(recorder.Finish());
  for (const Diagnostic& warning : warnings.items()) {
    Append(reading.places, warning.ToString(), '\n');
  }
  return reading;
}

absl::StatusOr<std::string> Convert(const Reader& reader, std::string_view format) {
  Catalog catalog;
  TextOutput out;
  const auto writer = FindByName(exchange::AllFormats(), format)->make_writer(catalog, out);
  WarningList warnings;
  Recorder recorder({"in", "in"}, catalog, *writer, warnings);
  RETURN_IF_ERROR(reader(recorder));
  RETURN_IF_ERROR(recorder.Finish());
  RETURN_IF_ERROR(writer->Finish());
  return out.text();
}

absl::Status ExpectSame(std::string_view promise, std::string_view first, std::string_view second) {
  if (first == second) return absl::OkStatus();
  const auto ends = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  const size_t start = std::string_view(first.begin(), ends.first).rfind('\n') + 1;
  const auto line = [&](std::string_view text) {
    return Printable(text.substr(start, text.find('\n', start) - start));
  };
  return Error("%s, but these differ:\n  %s\n  %s", promise, line(first), line(second));
}

absl::StatusOr<Reply> CheckRoundTrip(const Reader& reader, std::string_view format) {
  const Reading before = Read(reader);
  if (!before.status.ok() && !MessageOf(before.status).starts_with("in:")) {
    return Error("an error names its file, but this does not: %s", MessageOf(before.status));
  }
  if (!before.status.ok() || before.results.empty()) return Reply::kRefused;
  const absl::StatusOr<std::string> written = Convert(reader, format);
  if (!written.ok()) return Reply::kAccepted;  // A format may refuse what it cannot hold.
  const Reading after = Read(ReaderOf(*written));
  if (!after.status.ok()) {
    return Error("what is written as %s can be read, but: %s", format, MessageOf(after.status));
  }
  RETURN_IF_ERROR(ExpectSame(Concat("results survive being written as ", format), before.results,
                             after.results));
  return Reply::kAccepted;
}

}  // namespace benchsieve::fuzz
