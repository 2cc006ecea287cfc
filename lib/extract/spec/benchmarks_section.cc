#include <algorithm>

#include "benchfmt/line.h"
#include "extract/options/options.h"
#include "extract/spec/sections.h"
#include "record/unit.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/unknown_word.h"

namespace benchsieve::extract {
namespace {

constexpr std::string_view kBlockFields[] = {"config", "units", "lines"};
constexpr std::string_view kEntryFields[] = {"name", "each", "where", "values", "optional_values"};

absl::StatusOr<expr::Template> ReadTemplate(const YamlNode& node, const KnownNames* names,
                                            const YamlPlace& place) {
  ASSIGN_OR_RETURN(const std::string text, place.TextOf(node));
  ASSIGN_OR_RETURN(expr::Template parsed, place.At(node.line).Blame(expr::Template::Parse(
                                              text, expr::Template::Braces::kSingle)));
  if (names) RETURN_IF_ERROR(names->Check(parsed.References(), node.line, place));
  return parsed;
}

absl::Status CheckUnit(const YamlNode& member, const YamlPlace& place) {
  std::string_view rest = member.key;
  if (!member.key.empty() && TakeField(rest) == Printable(member.key)) return absl::OkStatus();
  return place.Fault(member.key_line, Concat("bad unit ", Quoted(member.key),
                                             "; a unit is one word, such as MB/s or p99-sec"));
}

absl::Status ReadConfig(const YamlNode& config, const KnownNames& names, const YamlPlace& place,
                        Benchmarks& benchmarks) {
  RETURN_IF_ERROR(place.ExpectMap(config));
  for (const YamlNode& member : config.items) {
    if (!IsConfigKey(member.key)) {
      return place.Fault(member.key_line,
                         Concat("bad configuration key ", Quoted(member.key),
                                "; start with a lower-case letter, and use no capital, colon or "
                                "white space"));
    }
    if (member.is_null()) continue;
    ASSIGN_OR_RETURN(expr::Template value, ReadTemplate(member, &names, place.In(member.key)));
    benchmarks.config.push_back({member.key, std::move(value)});
  }
  return absl::OkStatus();
}

// Returns a warning if no analysis reads this property, or knows its value.
std::optional<std::string> UnknownPropertyWarning(std::string_view key, std::string_view value) {
  constexpr std::string_view kKeys[] = {"better", "assume"};
  constexpr std::string_view kAssumptions[] = {"exact", "nothing"};
  if (std::ranges::count(kKeys, key) == 0) return MessageOf(UnknownWord("property", key, kKeys));
  if (key != "assume" || std::ranges::count(kAssumptions, value) > 0) return std::nullopt;
  return MessageOf(UnknownWord("assumption", value, kAssumptions));
}

// A slip in `units` would leave a unit without the direction that its author meant to give it. It
// is only a warning, because specs with such slips have always loaded.
void Warn(const YamlPlace& place, const std::optional<std::string>& problem, Spec& spec) {
  if (problem)
    spec.warnings.push_back({place.file, place.line, Concat(place.keys, ": ", *problem)});
}

absl::Status ReadUnits(const YamlNode& units, const YamlPlace& place, Spec& spec) {
  RETURN_IF_ERROR(place.ExpectMap(units));
  for (const YamlNode& member : units.items) {
    RETURN_IF_ERROR(CheckUnit(member, place));
    const YamlPlace here = place.In(member.key);
    ASSIGN_OR_RETURN(const std::string text, here.TextOf(member));
    std::string_view rest = text;
    do {
      const std::string pair(TakeField(rest));
      const size_t equals = pair.find('=');
      if (equals == 0 || equals == pair.npos || equals + 1 == pair.size()) {
        return here.Fault(member.line, Concat("expected key=value pairs such as better=higher, "
                                              "but this is ",
                                              Quoted(text)));
      }
      const std::string key = pair.substr(0, equals), value = pair.substr(equals + 1);
      if (key == "better" && value != "higher" && value != "lower") {
        return here.At(member.line).Blame(UnknownWord("direction", value, {{"higher", "lower"}}));
      }
      Warn(here.At(member.line), UnknownPropertyWarning(key, value), spec);
      spec.benchmarks.units.push_back({member.key, key, value});
    } while (!SkipSpace(rest).empty());
  }
  return absl::OkStatus();
}

absl::Status ReadValues(const YamlNode& values, const KnownNames* names, const YamlPlace& place,
                        LinesEntry& entry) {
  RETURN_IF_ERROR(place.ExpectMap(values));
  for (const YamlNode& member : values.items) {
    RETURN_IF_ERROR(CheckUnit(member, place));
    for (const UnitValue& earlier : entry.values) {
      if (earlier.unit != member.key) continue;
      return place.Fault(member.key_line, Concat("the unit ", member.key, " already has a value"));
    }
    ASSIGN_OR_RETURN(expr::Expression expression,
                     KnownNames::ReadExpression(member, names, place.In(member.key)));
    entry.values.push_back({member.key, std::move(expression), values.key == "optional_values"});
  }
  return absl::OkStatus();
}

absl::StatusOr<LinesEntry> ReadEntry(const YamlNode& node, const KnownNames* names,
                                     const YamlPlace& place) {
  RETURN_IF_ERROR(place.ExpectKeys(node, kEntryFields, "field"));
  LinesEntry entry;
  if (const YamlNode* each = FindSetMember(node, "each")) {
    ASSIGN_OR_RETURN(entry.each, KnownNames::ReadExpression(*each, names, place.In("each")));
    names = nullptr;  // Only the log can tell what fields its rows have.
  }
  if (const YamlNode* where = FindSetMember(node, "where")) {
    ASSIGN_OR_RETURN(entry.where, KnownNames::ReadExpression(*where, names, place.In("where")));
  }
  const YamlNode* const name = FindSetMember(node, "name");
  if (name == nullptr) return place.Fault(node.line, "the field name is required");
  ASSIGN_OR_RETURN(entry.name, ReadTemplate(*name, names, place.In("name")));
  if (Trim(entry.name.source).empty()) return place.Fault(name->line, "the name is empty");

  for (const YamlNode& field : node.items) {
    if (field.key != "values" && field.key != "optional_values") continue;
    RETURN_IF_ERROR(ReadValues(field, names, place.In(field.key), entry));
  }
  if (!entry.values.empty()) return entry;
  return place.Fault(node.line, "the field values is required, as in values: {sec/op: seconds}");
}

// Without `lines` the units depend on the log, and RecordDefaultLines makes this check.
void WarnOfUnusedUnits(const YamlNode& units, const YamlPlace& place, Spec& spec) {
  std::vector<std::string_view> written;
  for (const LinesEntry& entry : spec.benchmarks.lines) {
    for (const UnitValue& value : entry.values) {
      if (std::ranges::count(written, value.unit) == 0) written.push_back(value.unit);
    }
  }
  if (written.empty()) return;
  for (const YamlNode& member : units.items) {
    Warn(place.At(member.key_line), UnusedUnitWarning(member.key, written), spec);
  }
}

}  // namespace

std::optional<std::string> UnusedUnitWarning(std::string_view described,
                                             std::span<const std::string_view> written) {
  // A property belongs to the tidy unit, so `sec/op` describes `ns/op` too.
  const std::string tidy = Tidy(described).text;
  const auto is_described = [&](std::string_view unit) { return Tidy(unit).text == tidy; };
  if (std::ranges::any_of(written, is_described)) return std::nullopt;
  std::string hint = DidYouMean(described, written);
  if (hint.empty() && !written.empty())
    hint = Concat("; the lines have ", Shortened(Join(written, ", "), 200));
  return Concat("no line has the unit ", Quoted(described), hint);
}

absl::Status ReadBenchmarks(const YamlNode& section, const YamlPlace& place, Spec& spec) {
  RETURN_IF_ERROR(place.ExpectKeys(section, kBlockFields, "field"));
  const KnownNames names(spec);
  if (const YamlNode* config = FindSetMember(section, "config")) {
    RETURN_IF_ERROR(ReadConfig(*config, names, place.In("config"), spec.benchmarks));
  }
  const YamlNode* const units = FindSetMember(section, "units");
  if (units) RETURN_IF_ERROR(ReadUnits(*units, place.In("units"), spec));
  const YamlNode* const lines = FindSetMember(section, "lines");
  if (lines == nullptr) return absl::OkStatus();
  for (const YamlNode& node : ItemsOf(*lines)) {
    const YamlPlace here = place.In("lines").In(std::to_string(spec.benchmarks.lines.size()));
    ASSIGN_OR_RETURN(spec.benchmarks.lines.emplace_back(), ReadEntry(node, &names, here));
  }
  if (units) WarnOfUnusedUnits(*units, place.In("units"), spec);
  return absl::OkStatus();
}

}  // namespace benchsieve::extract
