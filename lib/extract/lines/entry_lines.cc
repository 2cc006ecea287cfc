// Makes the benchmark lines of one entry of `benchmarks.lines`.
#include <algorithm>
#include <cmath>
#include <set>

#include "expr/operators.h"
#include "extract/lines/lines.h"
#include "record/name.h"
#include "record/name_builder.h"
#include "record/written_unit.h"
#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve::extract {
namespace {

using expr::Value;

class EntryLines {
 public:
  EntryLines(const Spec& spec, const LinesEntry& entry, const Results& results, Catalog& catalog)
      : spec_(spec),
        entry_(entry),
        results_(results),
        catalog_(catalog),
        outer_names_(ResultNames(results.values, *spec.variables)),
        names_(std::bind_front(&EntryLines::LookUp, this)),
        has_value_(entry.values.size()) {
    for (const UnitValue& value : entry.values) {
      columns_.push_back({.unit = catalog.units.Intern(value.unit)});
    }
  }

  absl::Status Make() {
    if (!entry_.each) return AddRow();
    const absl::StatusOr<Value> rows = Rows(*entry_.each);
    if (!rows.ok()) {
      if (expr::IsMissingValue(rows.status()) && all_optional()) return absl::OkStatus();
      return Failure("each", *entry_.each, rows.status());
    }
    std::vector<std::pair<const std::string*, const Value*>> labelled;
    if (rows->map()) {
      for (const auto& [label, row] : *rows->map()) labelled.emplace_back(&label, &row);
    } else {
      for (const Value& row : *rows->list()) labelled.emplace_back(nullptr, &row);
    }
    for (const auto& [label, row] : labelled) NoteFields(*row);
    if (IsSwitchedOff()) return absl::OkStatus();
    for (size_t i = 0; i < labelled.size(); ++i) {
      key_ = labelled[i].first ? Value(*labelled[i].first) : Value(static_cast<int64_t>(i));
      row_ = *labelled[i].second;
      const absl::Status added = AddRow();
      if (!added.ok()) return Error("row %s: %s", Describe(key_), MessageOf(added));
    }
    if (!entry_.heading_fields.empty() && row_.list()) NameUnusedHeadings(*entry_.each);
    return absl::OkStatus();
  }

  // Says which required units got no value, and why. Empty if all did.
  std::string Gaps() const {
    std::vector<std::string_view> units;
    std::vector<expr::Reference> references;
    if (entry_.each) references = entry_.each->References();
    for (size_t i = 0; i < entry_.values.size(); ++i) {
      if (has_value_[i] || entry_.values[i].optional) continue;
      units.push_back(entry_.values[i].unit);
      for (const expr::Reference& used : entry_.values[i].expression.References()) {
        if (!fields_.contains(used.name)) references.push_back(used);
      }
    }
    if (units.empty()) return "";
    return Concat("no value for ", Join(units, ", "), WhyMissing(results_, references));
  }

  PendingLines& lines() { return lines_; }
  size_t rows_without_heading() const { return rows_without_heading_; }

 private:
  bool all_optional() const { return std::ranges::all_of(entry_.values, &UnitValue::optional); }

  absl::Status Failure(std::string_view what, const expr::Expression& expression,
                       const absl::Status& cause) const {
    return Error("%s: %s: %s%s", what, expression.text(), MessageOf(cause),
                 WhyMissing(results_, expression.References()));
  }

  // Returns the rows of `each`, as a map or a list.
  absl::StatusOr<Value> Rows(const expr::Expression& each) {
    const Key* const key = each.IsName() ? spec_.KeyOf(each.text()) : nullptr;
    const auto* const parser =
        key && !key->is_multiple() ? std::get_if<LineParser>(&key->parser) : nullptr;
    if (parser) groups_ = parser->GroupNames();
    fields_.insert(groups_.begin(), groups_.end());
    fields_.erase("");

    ASSIGN_OR_RETURN(Value rows, each.EvaluateKeepingText(outer_names_));
    if (rows.is_null()) return Value(expr::List());
    // One match is one row, and not a list of groups to walk.
    if (parser && !fields_.empty() && !key->select.is_list() && key->per_file->name != "list") {
      return Value(expr::List{*results_.values.Find(each.text())});
    }
    if (rows.list() || rows.map()) return rows;
    return Error("expected a map or a list, but got %s", Describe(rows));
  }

  // True if `where` starts with a key that is False, and so holds for no row. A spec may have
  // several entries for rare kinds of log, and trying each row for them would be slow.
  bool IsSwitchedOff() const {
    const std::string name(entry_.where ? entry_.where->FirstCondition() : "");
    if (name.empty() || fields_.contains(name)) return false;
    const Value* const value = results_.values.Find(name);
    return value != nullptr && value->boolean() && !*value->boolean();
  }

  void NoteFields(const Value& row) {
    if (!row.map()) return;
    for (const auto& [name, field] : *row.map()) fields_.insert(name);
  }

  // A field that this row lacks is null, and never a result key of the same name.
  absl::StatusOr<Value> LookUp(std::string_view name, expr::Path& path) const {
    if (!entry_.each) return outer_names_(name, path);
    if (name == "_key") return key_;
    if (name == "_row") return row_;
    if (!fields_.contains(name)) {
      if (results_.values.Find(name) || spec_.variables->Has(name)) return outer_names_(name, path);
      const std::vector<std::string_view> fields(fields_.begin(), fields_.end());
      return expr::MissingValueError(
          fields.empty() ? Concat("unknown name ", name, "; the row is _row")
                         : std::string(MessageOf(UnknownWord("name", name, fields))));
    }
    if (row_.map()) return row_.map()->Find(name) ? *row_.map()->Find(name) : Value();
    if (groups_.size() == 1 && !row_.list()) return row_;
    const auto group = static_cast<size_t>(std::ranges::find(groups_, name) - groups_.begin());
    return row_.list() && group < row_.list()->size() ? (*row_.list())[group] : Value();
  }

  bool LacksHeading() const {
    return std::ranges::any_of(entry_.heading_fields, [&](const std::string& field) {
      expr::Path path;
      return LookUp(field, path).value_or(Value()).is_null();
    });
  }

  // A job may print its heading and then die. With its name in the catalog, `outliers` and `fit`
  // know that it gave no value. What the heading does not say of the name comes from the last row.
  void NameUnusedHeadings(const expr::Expression& each) {
    const expr::List last_row = *row_.list();
    const auto origin = std::ranges::find(results_.origins, each.text(), &KeyOrigin::label);
    for (const SearchedFile& file : origin->files) {
      for (const expr::List& groups : file.outcome.unused_headings) {
        expr::List row = last_row;
        for (size_t i = 0; i < groups.size(); ++i) {
          if (!groups[i].is_null()) row[i] = groups[i];
        }
        row_ = std::move(row);
        RowNames().IgnoreError();
      }
    }
  }

  // Gives a number the unit that it would get in a table's column `value`.
  absl::Status ConvertToRecordedUnit(const expr::Expression& written_unit, Column& column) {
    ASSIGN_OR_RETURN(const Value written, written_unit.Evaluate(names_));
    const UnitConversion unit = ConversionOf(written.is_null() ? "" : ToText(written));
    const double number = unit.Apply(column.values.number());
    if (!std::isfinite(number)) return Error("%s is too large", Describe(column.values));
    column = {catalog_.units.Intern(unit.name), number};
    return absl::OkStatus();
  }

  absl::Status AddRow() {
    if (LacksHeading()) {
      ++rows_without_heading_;
      return absl::OkStatus();
    }
    if (entry_.where) {
      const absl::StatusOr<Value> holds = entry_.where->Evaluate(names_);
      if (!holds.ok()) return Failure("where", *entry_.where, holds.status());
      if (holds->list())
        return Failure("where", *entry_.where, Error("this is a list; use each, all() or any()"));
      if (!IsTrue(*holds)) return absl::OkStatus();
    }
    bool has_any = false;
    for (size_t i = 0; i < columns_.size(); ++i) {
      const UnitValue& wanted = entry_.values[i];
      const absl::StatusOr<Value> value = wanted.expression.Evaluate(names_);
      const bool lacks = value.ok() ? IsEmpty(*value) : expr::IsMissingValue(value.status());
      columns_[i].values = Value();
      if (wanted.optional && lacks) continue;
      if (!value.ok()) return Failure(wanted.unit, wanted.expression, value.status());
      columns_[i].values = Convert(*value);
      for (const Value& item : columns_[i].items()) {
        if (item.is_number()) {
          has_any = has_value_[i] = true;
        } else if (!item.is_null()) {
          return Error("%s: %s is no number%s", wanted.unit, Describe(item),
                       item.text() ? "; quantity() reads text such as 3.84ms and 1,234" : "");
        }
      }
      if (wanted.written_unit && columns_[i].values.is_number()) {
        RETURN_IF_ERROR(ConvertToRecordedUnit(*wanted.written_unit, columns_[i]));
      }
    }
    if (!has_any && all_optional()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::vector<NameId> names, RowNames());
    lines_.Add(names, columns_);
    return absl::OkStatus();
  }

  // Returns one name, or one for each line if a part of the name is a list.
  absl::StatusOr<std::vector<NameId>> RowNames() const {
    std::vector<Column> parts;
    std::optional<size_t> count;
    for (const expr::Template::Part& part : entry_.name.parts) {
      absl::StatusOr<Value> value = part.expression.EvaluateKeepingText(names_);
      if (value.ok() && value->is_null()) value = Error("the value is null");
      if (!value.ok()) return Failure("name", part.expression, value.status());
      parts.push_back({.values = *value});
      if (!value->list()) continue;
      if (count.value_or(value->list()->size()) != value->list()->size()) {
        return Failure("name", part.expression, Error("the lists in the name differ in length"));
      }
      count = value->list()->size();
    }
    for (const Column& column : columns_) {
      if (!count || column.values.is_null() || column.items().size() == *count) continue;
      return Error("uneven lists: %s for %s of %s%s", Counted(*count, "name"),
                   Counted(column.items().size(), "value"), catalog_.units[column.unit],
                   WhyMissing(results_, entry_.name.References()));
    }
    std::vector<NameId> names(count.value_or(1));
    for (size_t line = 0; line < names.size(); ++line) {
      ASSIGN_OR_RETURN(names[line], NameOf(parts, line));
    }
    return names;
  }

  absl::StatusOr<NameId> NameOf(std::span<const Column> values, size_t line) const {
    std::string name;
    std::string last_value;
    for (size_t i = 0; i < values.size(); ++i) {
      const expr::Template::Part& part = entry_.name.parts[i];
      const auto text =
          TextOfPart(values[i].items()[values[i].values.list() ? line : 0], part.format);
      if (!text.ok()) return Failure("name", part.expression, text.status());
      last_value = NamePartFrom(NameSource::kLog, *text);
      Append(name, part.text_before, last_value);
    }
    // A spec may write `-{threads}`, and a log may hold Go's own names. But `sha-256` in a log
    // says nothing of cores.
    const bool ends_in_text_of_log = entry_.name.text_after.empty() &&
                                     last_value.find('-') != kNowhere &&
                                     !last_value.starts_with(kNamePrefix);
    name = NameFrom(NameSource::kLog, name + entry_.name.text_after);
    if (ends_in_text_of_log) name = AvoidingGomaxprocs(std::move(name));
    if (name.empty()) return Error("the name is empty");
    return catalog_.names.Intern(name);
  }

  const Spec& spec_;
  const LinesEntry& entry_;
  const Results& results_;
  Catalog& catalog_;
  expr::Names outer_names_;
  expr::Names names_;

  std::vector<std::string> groups_;            // If the rows are the matches of a pattern.
  std::set<std::string, std::less<>> fields_;  // Those that some row has.
  Value key_;
  Value row_;

  std::vector<Column> columns_;  // Of the current row.
  std::vector<bool> has_value_;
  size_t rows_without_heading_ = 0;
  PendingLines lines_;
};

}  // namespace

bool RecordEntry(const Spec& spec, const LinesEntry& entry, const Results& results,
                 Recorder& recorder) {
  EntryLines maker(spec, entry, results, recorder.catalog());
  const absl::Status made = maker.Make();
  if (made.ok()) maker.lines().MoveTo(recorder);
  const std::string problem = made.ok() ? maker.Gaps() : MessageOf(made);
  const auto warn = [&](std::string_view text) {
    recorder.Warn(0, Concat("benchmark ", Quoted(entry.name.source), ": ", text));
  };
  if (const size_t count = maker.rows_without_heading(); count > 0) {
    warn(Concat("left out ", Counted(count, "line"), " with no heading above to give ",
                Join(entry.heading_fields, " and ")));
  }
  if (!problem.empty()) warn(problem);
  return problem.empty();
}

}  // namespace benchsieve::extract
