// Holds Pavilion's variables, and expands their `{{...}}` in the values of a spec.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "expr/expression.h"
#include "extract/spec/pavilion_run.h"
#include "text/yaml/place.h"

namespace benchsieve::extract {

// Each variable is a list, whose first item stands for it unless a path says otherwise. Its own
// `{{...}}` are expanded when it is first used. One thread at a time.
class Variables {
 public:
  // `sections` are those of PickedTest. The run wins over them, and `overrides` win over both. Each
  // of those is `NAME=VALUE` or `NAME.FIELD=VALUE`.
  static absl::StatusOr<Variables> Load(std::span<const YamlNode> sections, const PavilionRun& run,
                                        std::span<const std::string> overrides,
                                        const YamlPlace& place);

  // Serves as an expr::Names. A fact of the run, such as `duration`, hides a variable of its name.
  absl::StatusOr<expr::Value> LookUp(std::string_view name, expr::Path& path) const;
  // The same for `result_evaluate`, where `var.NAME` and `sched.NAME` are whole lists.
  absl::StatusOr<expr::Value> LookUpKeepingLists(std::string_view name, expr::Path& path) const;

  bool Has(std::string_view name) const {
    return name == "var" || facts_.contains(name) || Find(name) != nullptr;
  }
  // True if the variable has several items, and something has looked it up.
  bool WasUsedAsList(std::string_view name) const;
  std::vector<std::string_view> names() const;

  // Replaces each `{{...}}` in the texts under `node`.
  absl::Status ExpandAll(YamlNode& node, const YamlPlace& place) const;

 private:
  const YamlNode* Find(std::string_view name) const;
  absl::StatusOr<expr::Value> LookUpVariable(std::string_view name, expr::Path& path) const;
  absl::Status Override(const std::string& assignment);
  absl::StatusOr<std::string> Expand(std::string text) const;
  absl::StatusOr<expr::Value> ValueOf(const YamlNode& node, const std::string& name) const;

  std::map<std::string, YamlNode, std::less<>> lists_;
  std::map<std::string, std::string, std::less<>> facts_;
  mutable std::set<const YamlNode*> used_;
  mutable std::map<const YamlNode*, std::string> expanded_;
  mutable std::vector<const YamlNode*> expanding_;
};

}  // namespace benchsieve::extract
