#include "fit/parameter.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "fit/magnitude.h"
#include "fit/slots.h"
#include "record/name.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

using FindSlots = std::vector<Slot> (*)(std::string_view name);

// Subjects that differ only in numbers, and so have the same slots.
struct Family {
  std::vector<size_t> members;
  std::vector<std::vector<Slot>> slots;  // Of each member.

  std::span<const Slot> shape() const { return slots[0]; }

  std::vector<std::string_view> ValuesOf(size_t slot) const {
    std::vector<std::string_view> values;
    values.reserve(slots.size());
    for (const std::vector<Slot>& own : slots) values.push_back(own[slot].value);
    return values;
  }

  bool Varies(size_t slot) const {
    return std::ranges::any_of(slots, [&](const std::vector<Slot>& own) {
      return own[slot].value != shape()[slot].value;
    });
  }

  // True if each value of one slot goes with just one value of the other, as in `/m=8/n=16`,
  // `/m=16/n=32`. Telling series apart by the other would leave each with one point.
  bool MoveTogether(size_t a, size_t b) const {
    std::map<std::string_view, std::string_view> forward;
    std::map<std::string_view, std::string_view> backward;
    for (const std::vector<Slot>& own : slots) {
      if (forward.try_emplace(own[a].value, own[b].value).first->second != own[b].value ||
          backward.try_emplace(own[b].value, own[a].value).first->second != own[a].value) {
        return false;
      }
    }
    return forward.size() > 1;
  }

  // The slots that a series' name hides if `chosen` is its parameter.
  std::vector<size_t> MaskedWith(size_t chosen) const {
    std::vector<size_t> masked;
    for (size_t slot = 0; slot < shape().size(); ++slot) {
      if (slot == chosen || MoveTogether(slot, chosen)) masked.push_back(slot);
    }
    return masked;
  }

  // True if a part that varies shows up again within another, as hyperfine's parameters do in its
  // commands: `/cmd=head_-c_8M/n=8`.
  bool HasEcho() const {
    for (size_t part = 0; part < shape().size(); ++part) {
      if (shape()[part].kind != Slot::Kind::kPart || !Varies(part)) continue;
      for (size_t echo = 0; echo < shape().size(); ++echo) {
        const auto echoes = [&](const std::vector<Slot>& own) {
          return own[echo].kind == Slot::Kind::kEmbedded &&
                 own[echo].value.starts_with(own[part].value);
        };
        if (std::ranges::all_of(slots, echoes)) return true;
      }
    }
    return false;
  }
};

// `; --param KEY would fit NAME`. REQUIRES: the slot varies.
std::string Offer(const Family& family, size_t chosen, std::string_view first_name) {
  std::vector<Slot> masked;
  for (const size_t slot : family.MaskedWith(chosen)) masked.push_back(family.shape()[slot]);
  return Concat("; --param ", family.shape()[chosen].Name(), " would fit ",
                Masked(first_name, masked, '*'));
}

class Placer {
 public:
  Placer(std::span<const Subject> subjects, std::span<const std::string> keys)
      : subjects_(subjects), keys_(keys), placements_(subjects.size()) {}

  absl::StatusOr<std::vector<std::optional<Placement>>> Run() {
    const std::vector<Family> families = UnplacedFamilies(WholePartSlots);
    RETURN_IF_ERROR(keys_.empty() ? PlaceByVariation(families) : PlaceByKeys(families));
    const auto is_placed = [](const auto& placement) { return placement.has_value(); };
    if (std::ranges::none_of(placements_, is_placed)) return NoParameter(families);
    return std::move(placements_);
  }

 private:
  std::vector<Family> UnplacedFamilies(FindSlots find) const {
    std::vector<Family> families;
    std::map<std::pair<std::string_view, std::string>, size_t> indexes;
    for (size_t i = 0; i < subjects_.size(); ++i) {
      if (placements_[i]) continue;
      const Subject& subject = subjects_[i];
      std::vector<Slot> slots = find(subject.name);
      slots.push_back(SuffixSlot(subject.name));
      std::string shape = Masked(subject.name, slots, ' ');  // No name has a blank.
      for (size_t key = 0; key < keys_.size(); ++key) {
        if (!IsMagnitude(subject.settings[key])) continue;
        slots.push_back({Slot::Kind::kSetting, keys_[key], 0, subject.settings[key]});
        Append(shape, ' ', keys_[key]);
      }
      // The count keeps the members' slots alike whatever their names hold.
      Append(shape, ' ', std::to_string(slots.size()));
      const auto [entry, is_new] = indexes.try_emplace({subject.pkg, shape}, families.size());
      Family& family = is_new ? families.emplace_back() : families[entry->second];
      family.members.push_back(i);
      family.slots.push_back(std::move(slots));
    }
    return families;
  }

  absl::Status PlaceByVariation(std::span<const Family> families) {
    std::map<std::pair<std::string_view, std::string_view>, std::vector<std::string>> by_benchmark;
    const auto keys_of = [&](const Family& family) -> std::vector<std::string>& {
      const Subject& first = subjects_[family.members[0]];
      return by_benchmark[{first.pkg, SplitName(first.name).base}];
    };
    for (const Family& family : families) {
      ASSIGN_OR_RETURN(const std::optional<size_t> slot, OnlyVaryingPart(family));
      if (!slot) continue;
      RETURN_IF_ERROR(Place(family, *slot));
      keys_of(family).push_back(family.shape()[*slot].Name());
    }
    for (const Family& family : UnplacedFamilies(AllSlots)) {
      if (!family.HasEcho()) continue;
      ASSIGN_OR_RETURN(const std::optional<size_t> slot, OnlyVaryingPart(family));
      if (slot) RETURN_IF_ERROR(Place(family, *slot));
    }
    // A variant that was measured at one size is a series too, with too few points.
    for (const Family& family : families) {
      if (placements_[family.members[0]]) continue;
      if (const std::optional<size_t> slot = NamedSlot(family, keys_of(family))) {
        RETURN_IF_ERROR(Place(family, *slot));
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<size_t>> OnlyVaryingPart(const Family& family) const {
    std::optional<size_t> first;
    std::vector<Slot> varying;
    bool are_equal = true;
    for (size_t slot = 0; slot < family.shape().size(); ++slot) {
      if (family.shape()[slot].kind != Slot::Kind::kPart || !family.Varies(slot)) continue;
      if (!first) first = slot;
      are_equal = are_equal && family.ValuesOf(slot) == family.ValuesOf(*first);
      varying.push_back(family.shape()[slot]);
    }
    if (are_equal) return first;
    std::vector<std::string> flags;
    for (const Slot& slot : varying) {
      const bool is_unique = std::ranges::count(varying, slot.key, &Slot::key) == 1;
      flags.push_back("--param " + (is_unique ? slot.Name() : std::to_string(slot.position)));
    }
    return Error("%s: several parts of the name vary; choose one with %s",
                 Masked(subjects_[family.members[0]].name, varying, '*'),
                 ListAlternatives(std::vector<std::string_view>(flags.begin(), flags.end())));
  }

  absl::Status PlaceByKeys(std::span<const Family> families) {
    RETURN_IF_ERROR(PlaceNamed(families, /*must_vary=*/true));
    RETURN_IF_ERROR(PlaceNamed(UnplacedFamilies(AllSlots), /*must_vary=*/true));
    return PlaceNamed(UnplacedFamilies(WholePartSlots), /*must_vary=*/false);
  }

  absl::Status PlaceNamed(std::span<const Family> families, bool must_vary) {
    for (const Family& family : families) {
      const std::optional<size_t> slot = NamedSlot(family, keys_);
      if (slot && (!must_vary || family.Varies(*slot))) RETURN_IF_ERROR(Place(family, *slot));
    }
    return absl::OkStatus();
  }

  // The slot of the first key that varies, or else of the first that is there. An embedded number
  // counts only if nothing else has the key.
  static std::optional<size_t> NamedSlot(const Family& family, std::span<const std::string> keys) {
    std::optional<size_t> steady;
    for (const std::string& key : keys) {
      const bool skips_embedded = std::ranges::any_of(family.shape(), [&](const Slot& slot) {
        return slot.kind != Slot::Kind::kEmbedded && slot.AnswersTo(key);
      });
      for (size_t i = 0; i < family.shape().size(); ++i) {
        const Slot& slot = family.shape()[i];
        if (!slot.AnswersTo(key) || (skips_embedded && slot.kind == Slot::Kind::kEmbedded))
          continue;
        if (family.Varies(i)) return i;
        if (!steady) steady = i;
      }
    }
    return steady;
  }

  absl::Status Place(const Family& family, size_t chosen) {
    const std::vector<size_t> masked = family.MaskedWith(chosen);
    const auto series_of = [&](size_t member) {
      std::vector<Slot> slots;
      slots.reserve(masked.size());
      for (const size_t slot : masked) slots.push_back(family.slots[member][slot]);
      return Masked(subjects_[family.members[member]].name, slots, '*');
    };
    const Slot& slot = family.shape()[chosen];
    const std::vector<std::string_view> values = family.ValuesOf(chosen);
    const std::optional<Magnitudes> magnitudes = TypeMagnitudes(values);
    if (!magnitudes) {
      return Error(
          "%s: the values of %s mix durations with other numbers, as %s and %s do; "
          "keep one kind with --filter",
          series_of(0), slot.Name(), *std::ranges::find_if_not(values, IsSize),
          *std::ranges::find_if_not(values, IsDuration));
    }
    const Parameter parameter = {slot.Name(), magnitudes->are_durations,
                                 slot.kind == Slot::Kind::kSetting};
    for (size_t member = 0; member < family.members.size(); ++member) {
      placements_[family.members[member]] = {series_of(member), parameter,
                                             magnitudes->values[member], family.members[0]};
    }
    return absl::OkStatus();
  }

  static bool IsSize(std::string_view text) { return ParseSize(text).has_value(); }
  static bool IsDuration(std::string_view text) { return ParseNanoseconds(text).has_value(); }

  absl::Status NoParameter(std::vector<Family> families) const {
    for (Family& family : UnplacedFamilies(AllSlots)) families.push_back(std::move(family));
    const std::string problem =
        keys_.empty() ? "no benchmark has a part of its name that is a number and varies"
                      : Concat("--param: no benchmark has a number for ", Join(keys_, " or "));
    for (const Family& family : families) {
      for (size_t i = 0; i < family.shape().size(); ++i) {
        if (!family.Varies(i)) continue;
        return Error("%s%s", problem, Offer(family, i, subjects_[family.members[0]].name));
      }
    }
    return Error("%s; name results as in Sort/n=64, or give a configuration key to --param",
                 problem);
  }

  std::span<const Subject> subjects_;
  std::span<const std::string> keys_;
  std::vector<std::optional<Placement>> placements_;
};

}  // namespace

absl::StatusOr<std::vector<std::optional<Placement>>> PlaceSubjects(
    std::span<const Subject> subjects, std::span<const std::string> keys) {
  return Placer(subjects, keys).Run();
}

std::string UnplacedSweep(std::span<const std::string_view> names, size_t least_sizes) {
  std::map<std::string, Family> families;
  for (size_t i = 0; i < names.size(); ++i) {
    std::vector<Slot> slots = AllSlots(names[i]);
    Family& family =
        families[Concat(Masked(names[i], slots, ' '), ' ', std::to_string(slots.size()))];
    family.members.push_back(i);
    family.slots.push_back(std::move(slots));
  }
  for (const auto& [shape, family] : families) {
    for (size_t slot = 0; slot < family.shape().size(); ++slot) {
      const std::vector<std::string_view> values = family.ValuesOf(slot);
      if (std::set(values.begin(), values.end()).size() < least_sizes) continue;
      return Offer(family, slot, names[family.members[0]]);
    }
  }
  return "";
}

}  // namespace benchsieve::fit
