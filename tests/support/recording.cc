#include "tests/support/recording.h"

#include "benchfmt/writer.h"

namespace benchsieve {

Recording Record(const std::function<absl::Status(Recorder&)>& read) {
  Catalog catalog;
  TextOutput out;
  BenchWriter writer(catalog, out);
  WarningList warnings;
  Recorder recorder({"in", "in"}, catalog, writer, warnings);
  Recording recording = {.error = MessageOf(read(recorder))};
  recording.error += MessageOf(recorder.Finish());
  recording.text = out.text();
  for (const Diagnostic& warning : warnings.items())
    recording.warnings.push_back(warning.ToString());
  return recording;
}

}  // namespace benchsieve
