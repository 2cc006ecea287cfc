#include "trend/timeline.h"

#include <algorithm>
#include <set>

#include "analysis/log_keys.h"
#include "io/glob.h"
#include "text/strings.h"
#include "trend/label_order.h"

namespace benchsieve::trend {
namespace {

std::string QuoteSome(std::span<const std::string_view> texts) {
  constexpr size_t kMostQuoted = 3;
  std::vector<std::string> quoted;
  for (const std::string_view text : texts.first(std::min(texts.size(), kMostQuoted))) {
    quoted.push_back(Quoted(text));
  }
  if (texts.size() > kMostQuoted) quoted.emplace_back("...");
  return Join(quoted, ", ");
}

std::vector<std::string_view> ConfigKeysOf(const Catalog& catalog) {
  std::set<std::string_view> keys;
  for (ConfigId config = 0; config < catalog.configs.size(); ++config) {
    for (const Setting setting : catalog.configs[config]) keys.insert(catalog.texts[setting.key]);
  }
  return {keys.begin(), keys.end()};
}

// One short hash in 27 has only digits, so a few such prove nothing.
bool MayBeHashes(std::span<const std::string_view> labels) {
  return labels.size() < 5 && std::ranges::all_of(labels, [](std::string_view label) {
           return label.size() >= 7 && label.find_first_not_of("0123456789e") == kNowhere;
         });
}

Key DefaultKey(const SampleStore& store) {
  for (const InputSamples& input : store.inputs()) {
    for (const ConfigId config : ConfigsOf(input)) {
      if (!store.catalog().ConfigValue(config, kCommitKey).empty())
        return Key(std::string(kCommitKey));
    }
  }
  return Key(".file");
}

}  // namespace

Timeline::Timeline(const SampleStore& store, const Options& options)
    : store_(store), options_(options), key_(options.by ? options.by->key : DefaultKey(store)) {}

absl::Status Timeline::CollectLabels(std::vector<Diagnostic>& warnings) {
  const Catalog& catalog = store_.catalog();
  const std::span<const InputSamples> inputs = store_.inputs();
  const auto intern = [&](std::string_view text) {
    return Trim(text).empty() ? kNone : labels_.Intern(Trim(text));
  };
  for (ConfigId config = 0; config < catalog.configs.size(); ++config) {
    const bool is_setting = key_.kind == Key::Kind::kSetting;
    config_labels_.push_back(is_setting ? intern(catalog.ConfigValue(config, key_.text)) : kNone);
  }
  for (NameId name = 0; key_.IsOfName() && name < catalog.names.size(); ++name) {
    name_labels_.push_back(intern(key_.ValueIn(catalog.names[name])));
  }
  const size_t values = labels_.size();
  // A pattern pools its files, but if it is the whole history, each is a point.
  const bool is_one_pattern = std::ranges::all_of(inputs, [&](const InputSamples& input) {
    return input.input.label == inputs[0].input.label && IsGlob(input.input.label);
  });
  for (const InputSamples& samples : inputs) {
    const Input& input = samples.input;
    input_labels_.push_back(labels_.Intern(is_one_pattern ? input.path : input.label));
  }

  std::vector<bool> seen(labels_.size());
  stands_in_.resize(labels_.size());
  bool lacks_piece = false;
  for (size_t input = 0; input < inputs.size(); ++input) {
    std::vector<uint32_t> labels;
    const auto note = [&](uint32_t label) {
      if (label == kNone || seen[label]) return;
      seen[label] = true;
      stands_in_[label] = key_.kind != Key::Kind::kFile && label >= values;
      labels.push_back(label);
    };
    if (key_.kind == Key::Kind::kFile) note(input_labels_[input]);
    for (const Stretch& stretch : inputs[input].stretches) {
      const uint32_t label = LabelOf(input, stretch.config, stretch.name);
      lacks_piece |= label == kNone;
      note(label);
    }
    const size_t with_results = labels.size();
    for (const Failure& failure : inputs[input].failures) {
      note(LabelOf(input, failure.config, std::nullopt));
    }
    // A point at which everything failed goes where its line stands in the file.
    if (labels.size() > with_results && key_.kind == Key::Kind::kSetting) {
      std::ranges::stable_sort(labels, {}, [&](uint32_t label) {
        const std::optional<TextId> key = catalog.texts.Find(key_.text);
        const std::optional<TextId> value = catalog.texts.Find(labels_[label]);
        return key && value ? AtSetting(catalog, inputs[input].input, {*key, *value}, "").line : 0;
      });
    }
    in_input_order_.insert(in_input_order_.end(), labels.begin(), labels.end());
  }

  if (std::ranges::all_of(in_input_order_, [&](uint32_t label) { return stands_in_[label]; })) {
    return Error("--by: no result has the key %s%s", key_.text,
                 DidYouMean(key_.text, ConfigKeysOf(catalog)));
  }
  if (lacks_piece) {
    warnings.push_back({.message = Concat("benchmarks with no ", key_.text, " are left out")});
  }
  for (const uint32_t label : in_input_order_) {
    if (!stands_in_[label]) continue;
    warnings.push_back({.path = std::string(labels_[label]),
                        .message = Concat("its results with no ", key_.text, " are one point")});
  }
  return absl::OkStatus();
}

uint32_t Timeline::LabelOf(size_t input, ConfigId config, std::optional<NameId> name) const {
  if (key_.IsOfName()) return name ? name_labels_[*name] : kNone;
  return config_labels_[config] != kNone ? config_labels_[config] : input_labels_[input];
}

std::vector<std::string_view> Timeline::TextsOf(const std::vector<uint32_t>& labels) const {
  std::vector<std::string_view> texts;
  texts.reserve(labels.size());
  for (const uint32_t label : labels) texts.push_back(labels_[label]);
  return texts;
}

std::vector<uint32_t> Timeline::Sorted(std::vector<uint32_t> labels,
                                       std::vector<Diagnostic>& warnings) {
  std::vector<std::string_view> texts = TextsOf(labels);
  if (options_.by_has_order) {
    const Field& field = *options_.by;
    order_ = field.listed_values.empty() ? field.order->name : "list";
    if (order_ == "first") order_ = "input";
    if (!field.listed_values.empty()) {
      std::erase_if(texts,
                    [&](auto text) { return !std::ranges::count(field.listed_values, text); });
    }
    field.Sort(texts);
    labels.clear();
    for (const std::string_view text : texts) labels.push_back(labels_.Intern(text));
    return labels;
  }
  if (key_.text == kCommitKey && MayBeHashes(texts)) return labels;
  if (std::optional<LabelOrder> own = InferLabelOrder(texts)) {
    order_ = own->name;
    for (uint32_t& index : own->indexes) index = labels[index];
    return own->indexes;
  }
  if (AreSortedHashes(texts)) {
    warnings.push_back({.message = Concat("the points look like hashes in alphabetical order (",
                                          QuoteSome(texts), "), which hides changes; ",
                                          "--git DIR puts them in the order of their commits")});
  } else if (key_.kind == Key::Kind::kFile && AreMissortedNumbers(texts)) {
    warnings.push_back(
        {.message = Concat("the files are taken in the order given (", QuoteSome(texts),
                           "), which is not that of their numbers; ",
                           "--by .file@num sorts them, and .file@first does not")});
  }
  return labels;
}

absl::StatusOr<std::vector<uint32_t>> Timeline::SortedByGit(const std::vector<uint32_t>& labels,
                                                            std::vector<Diagnostic>& warnings) {
  const std::vector<std::string_view> texts = TextsOf(labels);
  ASSIGN_OR_RETURN(repository_, git::CommitGraph::Load(options_.repository, texts));
  order_ = "git";
  std::vector<uint32_t> known;
  std::vector<std::string_view> unknown;
  for (size_t i = 0; i < labels.size(); ++i) {
    commits_[labels[i]] = repository_->PlaceOf(i);
    commits_[labels[i]] ? known.push_back(labels[i]) : unknown.push_back(texts[i]);
  }
  constexpr std::string_view kAdvice = "; in a shallow clone, fetch the whole history";
  if (known.empty()) {
    return Error("--git %s: no value of %s names a commit there (%s)%s", options_.repository,
                 key_.text, QuoteSome(texts), kAdvice);
  }
  const auto is_older = [&](uint32_t a, uint32_t b) { return *commits_[a] > *commits_[b]; };
  const bool input_is_in_order = std::ranges::is_sorted(known, is_older);
  if (!unknown.empty()) {
    warnings.push_back(
        {.message = Concat("git knows no single commit for ", Counted(unknown.size(), "point"),
                           " (", QuoteSome(unknown), "), ",
                           input_is_in_order ? "placed as in the input" : "left out", kAdvice)});
  }
  if (const size_t tips = repository_->CountTips(); tips > 1) {
    warnings.push_back({.message = Concat("the commits are on ", std::to_string(tips),
                                          " branches that are not merged, and a step between two "
                                          "of them is no change of either")});
  }
  if (input_is_in_order) return labels;
  std::ranges::stable_sort(known, is_older);
  return known;
}

absl::Status Timeline::Arrange(std::vector<Diagnostic>& warnings) {
  RETURN_IF_ERROR(CollectLabels(warnings));
  commits_.resize(labels_.size());
  std::vector<uint32_t> values = in_input_order_;
  std::erase_if(values, [&](uint32_t label) { return stands_in_[label]; });
  std::vector<uint32_t> sorted;
  if (options_.repository.empty()) {
    sorted = Sorted(values, warnings);
  } else {
    ASSIGN_OR_RETURN(sorted, SortedByGit(values, warnings));
  }
  if (sorted.empty()) return Error("--by: no result has one of the listed values of %s", key_.text);
  if (sorted == values) {
    sorted = in_input_order_;
  } else {
    // A file with no value is the oldest point if it came before all others, and else the newest.
    const auto first_value = std::ranges::find(in_input_order_, values[0]);
    sorted.insert(sorted.begin(), in_input_order_.begin(), first_value);
    std::copy_if(first_value, in_input_order_.end(), std::back_inserter(sorted),
                 [&](uint32_t label) { return stands_in_[label]; });
  }

  points_by_label_.resize(labels_.size(), kNone);
  for (const uint32_t label : sorted) {
    // Two spellings of one commit are one point.
    if (points_.empty() || !commits_[label] || points_.back().commit != commits_[label]) {
      points_.push_back({labels_[label], commits_[label]});
    }
    points_by_label_[label] = static_cast<uint32_t>(points_.size() - 1);
  }
  return absl::OkStatus();
}

std::optional<uint32_t> Timeline::PointOfLabel(uint32_t label) const {
  if (label == kNone || points_by_label_[label] == kNone) return std::nullopt;
  return points_by_label_[label];
}

HistoryAxis Timeline::Axis() const {
  return {key_, points_.size(), [this](size_t input, const Stretch& stretch) {
            return PointOfLabel(LabelOf(input, stretch.config, stretch.name));
          }};
}

std::optional<uint32_t> Timeline::PointOf(size_t input, const Failure& failure) const {
  return PointOfLabel(LabelOf(input, failure.config, std::nullopt));
}

}  // namespace benchsieve::trend
