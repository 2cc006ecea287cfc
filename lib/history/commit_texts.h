// Turns records into the texts that the store keeps: one for each commit that they name.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "benchfmt/writer.h"
#include "io/output.h"
#include "record/config_overrides.h"

namespace benchsieve::history {

// A text depends on its own results alone. So a history that has grown can be imported again, and
// adds only its new commits. The catalog must outlive the sink.
class CommitTexts final : public Sink {
 public:
  struct Text {
    std::string label;  // The value of `commit`, which may be empty. The body lacks that key.
    std::string body;
  };

  // The overrides are those of ConfigOverrides.
  CommitTexts(Catalog& catalog, std::vector<Setting> overrides);

  void BeginInput(const Input& input) override { input_ = input; }
  void OnResult(const Result& result) override;
  void OnFailure(const Failure& failure) override;
  void RestartInput() override;
  void EndInput() override;

  // Returns the texts in the order of the inputs. Call it once, after the last.
  absl::StatusOr<std::vector<Text>> Finish();

 private:
  struct Part {
    Part(const Catalog& catalog, std::string_view commit) : label(commit), writer(catalog, out) {}

    std::string label;
    TextOutput out;
    BenchWriter writer;
    std::set<UnitId> tidy_units;
  };

  // Also changes `config` to the one that is written.
  Part& PartFor(ConfigId& config);

  Catalog& catalog_;
  ConfigOverrides overrides_;
  ConfigOverrides without_commit_;
  Input input_;
  std::deque<Part> parts_;
  std::map<std::string, Part*, std::less<>> by_label_;
  std::set<Part*> open_;  // Those that the current input has written to.
};

}  // namespace benchsieve::history
