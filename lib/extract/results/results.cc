#include "extract/results/results.h"

#include <algorithm>
#include <set>

#include "text/strings.h"

namespace benchsieve::extract {
namespace {

using expr::Map;
using expr::Value;

class ResultBuilder {
 public:
  ResultBuilder(const Spec& spec, const RunFiles& run) : spec_(spec), run_(run) {}

  void AddKey(const Key& key, std::vector<SearchedFile> files) {
    KeyOrigin origin = {.label = key.label, .names = key.names, .files = std::move(files)};
    if (const auto* parser = std::get_if<RunParser>(&key.parser)) {
      const absl::StatusOr<Value> value = parser->produce(run_.Directory());
      origin.explanation = value.ok() ? Concat("from the parser ", key.parser_name)
                                      : Note(key.label, MessageOf(value.status()));
      Store(key, key.action->Apply(value.value_or(Value())), results_.values);
    } else {
      Combine(key, origin.files);
    }
    results_.origins.push_back(std::move(origin));
  }

  Results Finish() {
    Map per_file;
    for (const std::string& name : file_names_) per_file.Set(name, std::move(by_file_[name]));
    results_.values.Set(kPerFileKey, std::move(per_file));
    const std::set<std::string> failed = Evaluate();

    const Value verdict = *results_.values.Find(kResultKey);
    if (!verdict.boolean() && !failed.contains(kResultKey)) {
      Note(kResultKey, Concat("expected True or False, but got ", Describe(verdict)));
    }
    Map kept;
    for (const auto& [name, value] : results_.values) {
      if (!failed.contains(name)) kept.Set(name, value);
    }
    const bool succeeded = verdict.boolean() && failed.empty();
    kept.Set(kResultKey, std::string(!succeeded ? "ERROR" : *verdict.boolean() ? "PASS" : "FAIL"));
    results_.values = std::move(kept);
    return std::move(results_);
  }

 private:
  std::string Note(const std::string& label, const std::string& error) {
    results_.errors.push_back(Concat(label, ": ", error));
    return error;
  }

  void Combine(const Key& key, std::span<const SearchedFile> files) {
    std::vector<FileValue> values;
    FileValues all = {.without_files = key.action->Apply({})};
    for (const SearchedFile& file : files) {
      const FileOutcome& outcome = file.outcome;
      if (outcome.failed) {
        const bool names_file = file.path == run_.log || outcome.explanation.starts_with(file.path);
        Note(key.label,
             names_file ? outcome.explanation : Concat(file.path, ": ", outcome.explanation));
      }
      if (!file.exists && outcome.failed) {
        all.some_glob_is_empty = true;
      } else {
        values.push_back({file.name, outcome.value, outcome.matched});
      }
    }
    all.files = values;
    if (key.per_file->combine) return Store(key, key.per_file->combine(all), results_.values);
    for (const FileValue& file : values) {
      if (!by_file_.contains(file.name)) file_names_.push_back(file.name);
      Store(key, file.value, by_file_[file.name]);
    }
  }

  void Store(const Key& key, const Value& value, Map& target) {
    if (!key.is_multiple()) return target.Set(key.names[0], value);
    std::vector<std::string_view> spare;
    bool placed = false;
    for (size_t i = 0; i < key.names.size(); ++i) {
      if (key.drops(key.names[i])) continue;
      Value item;
      if (!value.list()) {
        if (!std::exchange(placed, true)) item = value;
      } else if (i < value.list()->size()) {
        item = (*value.list())[i];
      } else {
        spare.push_back(key.names[i]);
      }
      target.Set(key.names[i], std::move(item));
    }
    if (IsEmpty(value)) return;
    if (!value.list()) Note(key.label, "expected a list, but got " + Describe(value));
    if (!spare.empty()) {
      Note(key.label, Concat("no value is left for ", Join(spare, ", "), " in ", Describe(value)));
    }
  }

  // Returns the keys that failed.
  std::set<std::string> Evaluate() {
    // The keys are listed in the order of the spec, whatever order they are computed in.
    const size_t first_origin = results_.origins.size();
    for (const auto& [name, expression] : spec_.evaluations) {
      results_.values.Set(name, {});
      results_.origins.push_back({.label = name, .names = {name}});
    }
    const expr::Names names = [&](std::string_view name, expr::Path& path) {
      const bool is_variable = !results_.values.Find(name) && spec_.variables->Has(name);
      return is_variable ? spec_.variables->LookUpKeepingLists(name, path)
                         : ResultNames(results_.values, *spec_.variables)(name, path);
    };
    std::set<std::string> failed;
    for (const size_t index : spec_.evaluation_order) {
      const auto& [name, expression] = spec_.evaluations[index];
      const std::vector<expr::Reference> references = expression.References();
      KeyOrigin& origin = results_.origins[first_origin + index];
      origin.explanation = "from " + expression.text();
      std::string error;
      for (const expr::Reference& reference : references) {
        origin.uses.push_back(reference.name);
        if (failed.contains(reference.name))
          error = Concat("needs ", reference.name, ", which failed");
      }
      if (error.empty()) {
        const absl::StatusOr<Value> value = expression.Evaluate(names);
        if (value.ok()) {
          results_.values.Set(name, *value);
          continue;
        }
        error = Concat(expression.text(), ": ", MessageOf(value.status()),
                       WhyMissing(results_, references));
      }
      origin.explanation = Note(name, error);
      failed.insert(name);
    }
    return failed;
  }

  const Spec& spec_;
  const RunFiles& run_;
  Results results_;
  std::map<std::string, Map> by_file_;
  std::vector<std::string> file_names_;
};

// Says why a key of `result_parse` has no value. Only its first file is reported.
std::string WhyNoValue(const KeyOrigin& origin) {
  if (origin.files.empty()) return origin.explanation;
  const SearchedFile& file = origin.files.front();
  if (file.outcome.line > 0) {
    return absl::StrFormat("line %d of %s gives it no value", file.outcome.line, file.path);
  }
  return file.name == "run" ? file.outcome.explanation
                            : Concat(file.path, ": ", file.outcome.explanation);
}

}  // namespace

absl::StatusOr<Results> Extract(const Spec& spec, const RunFiles& run) {
  ASSIGN_OR_RETURN(auto files_by_key, ReadFiles(spec.keys, run));
  ResultBuilder builder(spec, run);
  for (size_t i = 0; i < spec.keys.size(); ++i) {
    builder.AddKey(spec.keys[i], std::move(files_by_key[i]));
  }
  return builder.Finish();
}

expr::Names ResultNames(const Map& values, const Variables& variables) {
  return [&values, &variables](std::string_view name, expr::Path& path) -> absl::StatusOr<Value> {
    if (const Value* value = values.Find(name)) return *value;
    if (variables.Has(name)) return variables.LookUp(name, path);
    return Error("unknown name %s", name);
  };
}

Map WithoutHiddenKeys(const Map& values) {
  Map shown;
  for (const auto& [name, value] : values) {
    if (!name.starts_with('_')) shown.Set(name, value);
  }
  return shown;
}

std::string WhyMissing(const Results& results, std::span<const expr::Reference> references) {
  std::vector<std::string> pending, reasons;
  for (const expr::Reference& reference : references) pending.push_back(reference.name);
  std::set<std::string> seen;
  for (size_t i = 0; i < pending.size(); ++i) {
    const std::string name = pending[i];
    const Value* const value = results.values.Find(name);
    if (value == nullptr || !IsEmpty(*value) || !seen.insert(name).second) continue;
    const auto origin =
        std::find_if(results.origins.rbegin(), results.origins.rend(),
                     [&](auto& one) { return std::ranges::count(one.names, name); });
    pending.insert(pending.end(), origin->uses.begin(), origin->uses.end());
    reasons.push_back(Concat("the key ", name, ": ", WhyNoValue(*origin)));
  }
  return reasons.empty() ? "" : Concat(" (", Join(reasons, "; "), ")");
}

}  // namespace benchsieve::extract
