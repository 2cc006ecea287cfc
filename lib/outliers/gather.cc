#include "outliers/gather.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "analysis/judged_units.h"
#include "io/glob.h"
#include "query/order.h"
#include "record/name.h"
#include "table/projector.h"
#include "text/strings.h"

namespace benchsieve::outliers {
namespace {

Layout LayoutOf(const Options& options) {
  Layout layout = {.table = options.table, .column = {{.key = options.by}}};
  std::erase_if(layout.table,
                [&](const Field& field) { return field.key.text == options.by.text; });
  return layout;
}

bool IsEmptyInput(const InputSamples& input) {
  return input.stretches.empty() && input.failures.empty();
}

class NodeGatherer {
 public:
  NodeGatherer(const SampleStore& store, Report& report)
      : store_(store),
        catalog_(store.catalog()),
        options_(*report.options),
        report_(report),
        layout_(LayoutOf(options_)),
        remaining_(layout_, store),
        tables_(layout_.table, remaining_, store, report.texts),
        keys_(catalog_, {}) {
    for (NameId name = 0; name < catalog_.names.size(); ++name)
      reduced_names_.push_back(report.texts.Intern(remaining_.Reduce(catalog_.names[name])));
    const std::span<const InputSamples> inputs = store.inputs();
    has_one_label_ =
        inputs.size() > 1 && std::ranges::all_of(inputs, [&](const InputSamples& input) {
          return input.input.label == inputs[0].input.label;
        });
  }

  absl::Status Gather() {
    for (uint32_t input = 0; input < store_.inputs().size(); ++input) AddInput(input);
    if (samples_.empty() && undirected_.empty() && without_node_ > 0) return NoSuchKey();
    if (std::ranges::all_of(store_.inputs(), IsEmptyInput))
      return Error("no input has a benchmark result, or none that --filter lets through");
    AddSilentNodes();
    if (without_node_ > 0) {
      report_.warnings.push_back({.message = Concat(Counted(without_node_, "result"), " with no ",
                                                    options_.by.text, " left out")});
    }
    const std::vector<uint32_t> ranks = SortNodes();
    for (size_t i = 0; i < samples_.size(); ++i)
      TakeReadings(samples_[i], ranks, report_.series[i]);
    LabelSeries();
    report_.undirected_units.assign(undirected_.begin(), undirected_.end());
    return absl::OkStatus();
  }

 private:
  struct Sample {
    uint32_t node;
    ConfigId config;
    double value;
  };
  struct Origin {
    std::string_view package;
    uint32_t table;
  };

  // Each file of a pattern is a node, unless the patterns have labels that tell them apart.
  std::string_view FileNameOf(const Input& input) const {
    return has_one_label_ || IsGlob(input.label) ? input.path : input.label;
  }

  std::string_view NodeNameOf(const Input& input, ConfigId config, std::string_view name) const {
    const Key& by = options_.by;
    if (by.kind == Key::Kind::kFile) return FileNameOf(input);
    return by.IsOfName() ? by.ValueIn(name) : keys_.ValueOf(config, by.text);
  }

  uint32_t NodeNamed(std::string_view name) {
    const auto [entry, is_new] = node_ids_.try_emplace(name, report_.nodes.size());
    if (is_new) report_.nodes.push_back({name});
    return entry->second;
  }

  void AddInput(uint32_t index) {
    const InputSamples& input = store_.inputs()[index];
    // A job that printed nothing may be on the worst node of all.
    if (IsEmptyInput(input) && NodesNamedIn(input.input).empty() && !options_.is_filtered[index])
      NodeNamed(FileNameOf(input.input));
    for (const FailedRun& run : FailedRunsOf({&input, 1})) {
      const std::string_view node = NodeNameOf(input.input, run.failure->config, run.Name());
      if (node.empty())
        report_.failures_of_no_node.push_back(run);
      else
        report_.nodes[NodeNamed(node)].failures.push_back(run);
    }
    std::vector<double> values;
    for (const Stretch& stretch : input.stretches) {
      const std::string_view name =
          NodeNameOf(input.input, stretch.config, catalog_.names[stretch.name]);
      if (name.empty()) {
        without_node_ += stretch.results;
        continue;
      }
      const uint32_t node = NodeNamed(name);
      const Origin origin = {keys_.PackageOf(stretch.config), tables_.TupleOf(index, stretch)};
      const std::span<const UnitId> units = store_.UnitsOf(stretch);
      for (size_t position = 0; position < units.size(); ++position) {
        const std::optional<size_t> series =
            SeriesFor(origin, reduced_names_[stretch.name], units[position]);
        if (!series) continue;
        values.clear();
        store_.AppendValues(stretch, position, values);
        for (const double value : values)
          samples_[*series].push_back({node, stretch.config, value});
      }
    }
  }

  // The values of the lines such as `node: cn07` that an input has.
  std::vector<std::string_view> NodesNamedIn(const Input& input) const {
    std::vector<std::string_view> names;
    const auto origins = catalog_.origins.find(input.path);
    if (origins == catalog_.origins.end()) return names;
    for (const auto& [setting, line] : origins->second.lines) {
      if (catalog_.texts[setting.key] == options_.by.text)
        names.push_back(Trim(catalog_.texts[setting.value]));
    }
    return names;
  }

  // A job may name its node, and then give no value.
  void AddSilentNodes() {
    const bool is_filtered = std::ranges::count(options_.is_filtered, true) > 0;
    const auto add = [&](std::string_view name) {
      if (!name.empty()) NodeNamed(name);
    };
    if (options_.by.IsOfName() && !is_filtered) {
      for (NameId name = 0; name < catalog_.names.size(); ++name)
        add(options_.by.ValueIn(catalog_.names[name]));
    }
    // A node that has a configuration has had results, which the filter may have taken.
    std::set<std::string_view> filtered;
    for (ConfigId config = 0; is_filtered && config < catalog_.configs.size(); ++config)
      filtered.insert(keys_.ValueOf(config, options_.by.text));
    for (const InputSamples& input : store_.inputs()) {
      for (const std::string_view name : NodesNamedIn(input.input)) {
        if (!filtered.contains(name)) add(name);
      }
    }
  }

  // Returns nothing for a unit with no direction.
  std::optional<size_t> SeriesFor(const Origin& origin, uint32_t name, UnitId unit) {
    const uint32_t package = report_.texts.Intern(origin.package);
    const auto [entry, is_new] =
        series_ids_.try_emplace(std::array{package, name, unit, origin.table});
    if (!is_new) return entry->second;
    const JudgedUnit judged = HowToJudge(catalog_.units, unit, options_);
    if (judged.direction == Direction::kUnknown) {
      undirected_.insert(judged.name);
      return std::nullopt;
    }
    const size_t family =
        families_.try_emplace(std::array{package, name, unit}, families_.size()).first->second;
    report_.series.push_back(
        {{report_.texts[name]}, judged.name, judged.direction, judged.threshold, family});
    origins_.push_back(origin);
    samples_.emplace_back();
    return entry->second = samples_.size() - 1;
  }

  absl::Status NoSuchKey() const {
    std::set<std::string> keys;
    for (ConfigId config = 0; config < catalog_.configs.size(); ++config) {
      for (const Setting setting : catalog_.configs[config])
        keys.emplace(catalog_.texts[setting.key]);
    }
    for (NameId name = 0; name < catalog_.names.size(); ++name) {
      for (const std::string_view piece : SplitName(catalog_.names[name]).pieces) {
        if (const size_t equals = piece.find('='); equals != kNowhere)
          keys.insert(Concat('/', piece.substr(0, equals)));
      }
    }
    constexpr size_t kMostListed = 10;
    std::vector<std::string_view> known(keys.begin(), keys.end());
    known.resize(std::min(known.size(), kMostListed));
    return Error("--by: no result has the key %s%s. %s", options_.by.text,
                 known.empty() ? "" : "; they have " + Join(known, ", "),
                 catalog_.harness == "csv"
                     ? "If a column such as host names the nodes, pass --csv-param host --by /host"
                     : "If each file is a node, pass --by .file");
  }

  // Returns the new index of each node.
  std::vector<uint32_t> SortNodes() {
    std::ranges::sort(report_.nodes, [](const Node& a, const Node& b) {
      return NaturalLess(a.name, b.name) || (!NaturalLess(b.name, a.name) && a.name < b.name);
    });
    std::vector<uint32_t> ranks(report_.nodes.size());
    for (uint32_t rank = 0; rank < ranks.size(); ++rank)
      ranks[node_ids_.at(report_.nodes[rank].name)] = rank;
    return ranks;
  }

  // Of an even number of samples the better middle one counts, so that one disturbed run of two
  // blames no node.
  static void TakeReadings(std::vector<Sample>& samples, std::span<const uint32_t> ranks,
                           Series& series) {
    const double sign = series.direction == Direction::kHigher ? -1 : 1;
    std::ranges::stable_sort(samples, {}, [&](const Sample& sample) { return ranks[sample.node]; });
    std::vector<double> own;
    for (size_t i = 0; i < samples.size(); ++i) {
      own.push_back(sign * samples[i].value);
      if (i + 1 < samples.size() && samples[i + 1].node == samples[i].node) continue;
      std::ranges::sort(own);
      series.values.push_back({ranks[samples[i].node],
                               samples[i].config,
                               {sign * own[(own.size() - 1) / 2], own.size()}});
      own.clear();
    }
    samples = {};
  }

  // A label names only the keys in which some series differ.
  void LabelSeries() {
    const std::vector<std::string> fields = tables_.FieldNames();
    const auto add_key = [&](std::string_view key, const auto& value_of) {
      const auto is_like_first = [&](const Origin& origin) {
        return value_of(origin) == value_of(origins_[0]);
      };
      if (std::ranges::all_of(origins_, is_like_first)) return;
      for (size_t i = 0; i < origins_.size(); ++i) {
        if (!value_of(origins_[i]).empty())
          report_.series[i].benchmark.keys.emplace_back(key, value_of(origins_[i]));
      }
    };
    add_key(kPackageKey, [](const Origin& origin) { return origin.package; });
    for (size_t field = 0; field < fields.size(); ++field) {
      add_key(report_.texts[report_.texts.Intern(fields[field])],
              [&](const Origin& origin) { return tables_.ValueOf(origin.table, field); });
    }
  }

  const SampleStore& store_;
  const Catalog& catalog_;
  const Options& options_;
  Report& report_;
  const Layout layout_;
  const RemainingKeys remaining_;
  Projector tables_;
  const SeriesKeys keys_;
  std::vector<uint32_t> reduced_names_;  // By name: without the part that names the node.
  bool has_one_label_ = false;

  absl::flat_hash_map<std::string_view, uint32_t> node_ids_;
  absl::flat_hash_map<std::array<uint32_t, 4>, std::optional<size_t>> series_ids_;
  absl::flat_hash_map<std::array<uint32_t, 3>, size_t> families_;
  std::vector<Origin> origins_;  // By series, as are the samples.
  std::vector<std::vector<Sample>> samples_;
  std::set<std::string_view> undirected_;
  size_t without_node_ = 0;
};

}  // namespace

absl::Status GatherNodes(const SampleStore& store, Report& report) {
  return NodeGatherer(store, report).Gather();
}

}  // namespace benchsieve::outliers
