// Sets or removes configuration keys in all records on their way to a writer.
#pragma once

#include <optional>
#include <vector>

#include "record/catalog.h"
#include "record/record.h"

namespace benchsieve::exchange {

// Passes records on with some settings put over their own. An empty value removes its key.
class OverridingSink final : public Sink {
 public:
  OverridingSink(std::vector<Setting> overrides, Catalog& catalog, Sink& next)
      : overrides_(std::move(overrides)), catalog_(catalog), next_(next) {}

  void BeginInput(const Input& input) override { next_.BeginInput(input); }
  void OnResult(const Result& result) override;
  void OnUnitProperty(const UnitProperty& property) override;
  void OnFailure(const Failure& failure) override;
  void RestartInput() override { next_.RestartInput(); }
  void EndInput() override { next_.EndInput(); }

 private:
  template <typename Record>
  Record Overridden(Record record) {
    record.config = OverriddenConfig(record.config);
    return record;
  }
  ConfigId OverriddenConfig(ConfigId config);

  std::vector<Setting> overrides_;
  Catalog& catalog_;
  Sink& next_;
  std::vector<std::optional<ConfigId>> overridden_;  // By configuration.
};

}  // namespace benchsieve::exchange
