#include "table/projector.h"

#include <algorithm>
#include <numeric>

#include "absl/container/flat_hash_set.h"
#include "record/name.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr uint32_t kUnknown = UINT32_MAX;

}  // namespace

RemainingKeys::RemainingKeys(const Layout& layout, const SampleStore& store) {
  const Projection named = layout.AllFields();
  absl::flat_hash_set<std::string_view> taken;
  for (const Field& field : named) {
    const Key& key = field.key;
    if (key.kind == Key::Kind::kSetting) taken.insert(key.text);
    if (key.kind == Key::Kind::kNamePiece) named_pieces_.push_back(key.text.substr(1));
    if (key.kind == Key::Kind::kName) base_is_named_ = true;
  }
  const Catalog& catalog = store.catalog();
  std::vector<bool> seen(catalog.configs.size());
  for (const InputSamples& input : store.inputs()) {
    for (const Stretch& stretch : input.stretches) {
      if (seen[stretch.config]) continue;
      seen[stretch.config] = true;
      for (const Setting setting : catalog.configs[stretch.config]) {
        const std::string_view key = catalog.texts[setting.key];
        if (!catalog.IsRound(setting) && taken.insert(key).second) config_keys_.push_back(key);
      }
    }
  }
}

std::string RemainingKeys::Reduce(std::string_view name) const {
  if (!base_is_named_ && named_pieces_.empty()) return std::string(name);
  const NameParts parts = SplitName(name);
  std::string reduced(base_is_named_ ? "*" : parts.base);
  for (const std::string_view piece : parts.pieces) {
    const auto names_it = [&](const std::string& key) { return PieceHasKey(piece, key); };
    if (std::ranges::none_of(named_pieces_, names_it)) Append(reduced, '/', piece);
  }
  if (!parts.gomaxprocs.empty() && std::ranges::count(named_pieces_, kGomaxprocs) == 0) {
    Append(reduced, '-', parts.gomaxprocs);
  }
  return reduced;
}

Projector::Projector(const Projection& projection, const RemainingKeys& remaining,
                     const SampleStore& store, StringTable& texts)
    : remaining_(remaining), store_(store), texts_(texts) {
  for (const Field& field : projection) {
    if (field.key.kind != Key::Kind::kConfig) {
      const bool is_file = field.key.kind == Key::Kind::kFile;
      fields_.push_back({field, is_file ? kInput : field.key.IsOfName() ? kName : kConfig});
      continue;
    }
    // benchstat sorts the fields of `.config` bytewise where `first` is asked for.
    const Order* order =
        field.order->name == "first" ? FindByName(AllOrders(), "alpha") : field.order;
    for (const std::string_view key : remaining.config_keys()) {
      fields_.push_back({{Key(std::string(key)), order}, kConfig, /*of_config=*/true});
    }
  }
  const size_t id_counts[kOriginCount] = {store.inputs().size(), store.catalog().configs.size(),
                                          store.catalog().names.size()};
  for (const Column& column : fields_) {
    known_parts_[column.origin].resize(id_counts[column.origin], kUnknown);
  }
}

uint32_t Projector::TupleOf(uint32_t input, const Stretch& stretch) {
  const Parts parts = {PartOf(kInput, input), PartOf(kConfig, stretch.config),
                       PartOf(kName, stretch.name)};
  if (tuples_.empty() || parts != last_parts_) {
    const auto [entry, is_new] = tuples_.try_emplace(parts, static_cast<uint32_t>(tuples_.size()));
    if (is_new) AddTuple(parts);
    last_parts_ = parts;
    last_tuple_ = entry->second;
  }
  return last_tuple_;
}

uint32_t Projector::PartOf(Origin origin, uint32_t id) {
  if (known_parts_[origin].empty()) return 0;
  uint32_t& part = known_parts_[origin][id];
  if (part == kUnknown) part = ComputePart(origin, id);
  return part;
}

uint32_t Projector::ComputePart(Origin origin, uint32_t id) {
  const Catalog& catalog = store_.catalog();
  absl::flat_hash_map<std::string_view, Setting> settings;
  if (origin == kConfig) {
    for (const Setting setting : catalog.configs[id])
      settings[catalog.texts[setting.key]] = setting;
  }
  std::vector<uint32_t> values;
  for (const Column& column : fields_) {
    if (column.origin != origin) continue;
    const Key& key = column.field.key;
    if (origin == kInput) {
      values.push_back(texts_.Intern(store_.inputs()[id].input.label));
    } else if (origin == kConfig) {
      const auto found = settings.find(key.text);
      const bool absent =
          found == settings.end() || (column.of_config && catalog.IsRound(found->second));
      values.push_back(texts_.Intern(absent ? "" : catalog.texts[found->second.value]));
    } else if (key.kind == Key::Kind::kFullName) {
      values.push_back(texts_.Intern(remaining_.Reduce(catalog.names[id])));
    } else {
      values.push_back(texts_.Intern(key.ValueIn(catalog.names[id])));
    }
  }
  return parts_.Intern(values);
}

void Projector::AddTuple(const Parts& parts) {
  size_t taken[kOriginCount] = {};
  for (const Column& column : fields_) {
    values_.push_back(parts_[parts[column.origin]][taken[column.origin]++]);
  }
}

std::vector<std::string> Projector::FieldNames() const {
  std::vector<std::string> names;
  names.reserve(fields_.size());
  for (const Column& column : fields_) names.push_back(column.field.key.text);
  return names;
}

std::vector<uint32_t> Projector::RankTuples() const {
  std::vector<uint32_t> order(tuple_count());
  std::iota(order.begin(), order.end(), 0U);
  // A stable sort by each field, the last field first.
  for (size_t field = fields_.size(); field-- > 0;) {
    absl::flat_hash_map<std::string_view, uint32_t> rank_of;
    std::vector<std::string_view> distinct;
    for (uint32_t tuple = 0; tuple < tuple_count(); ++tuple) {
      const std::string_view value = ValueOf(tuple, field);
      if (rank_of.try_emplace(value).second) distinct.push_back(value);
    }
    fields_[field].field.Sort(distinct);
    for (uint32_t rank = 0; rank < distinct.size(); ++rank) rank_of[distinct[rank]] = rank;
    std::vector<uint32_t> ranks(tuple_count());
    for (const uint32_t tuple : order) ranks[tuple] = rank_of[ValueOf(tuple, field)];
    std::ranges::stable_sort(order, {}, [&](uint32_t tuple) { return ranks[tuple]; });
  }
  std::vector<uint32_t> places(order.size());
  for (uint32_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

}  // namespace benchsieve
