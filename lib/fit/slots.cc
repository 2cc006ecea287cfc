#include "fit/slots.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "fit/magnitude.h"
#include "record/name.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

// No number with its suffix is longer, and the search for one takes quadratic time.
constexpr size_t kLongestNumber = 32;

bool IsLetter(char c) { return absl::ascii_isalpha(static_cast<unsigned char>(c)); }
bool IsLowerCase(char c) { return absl::ascii_islower(static_cast<unsigned char>(c)); }

// The longest number that `text` starts with. Its suffix is not the start of a longer word: the
// number of `8keys` is 8, and that of `8KUnaligned` is 8K.
std::string_view LeadingMagnitude(std::string_view text) {
  for (size_t size = std::min(text.size(), kLongestNumber); size > 1; --size) {
    const std::string_view number = text.substr(0, size);
    const bool cuts_word = IsLetter(number.back()) && size < text.size() && IsLowerCase(text[size]);
    if (!cuts_word && number.back() != '.' && IsMagnitude(number)) return number;
  }
  return text.substr(0, 1);
}

std::string_view LastWord(std::string_view text) {
  while (!text.empty() && !IsLetter(text.back())) text.remove_suffix(1);
  size_t start = text.size();
  while (start > 0 && IsLetter(text[start - 1])) --start;
  return text.substr(start);
}

std::optional<Slot> AsWholePart(std::string_view part, size_t position) {
  const size_t separator = part.find_first_of("=:");
  Slot slot = {.position = position, .value = part.substr(separator + 1)};
  if (separator != kNowhere) slot.key = part.substr(0, separator);
  return position > 0 && IsMagnitude(slot.value) ? std::optional(slot) : std::nullopt;
}

void AddEmbedded(std::string_view rest, size_t position, std::vector<Slot>& slots) {
  for (size_t at = 0; (at = rest.find_first_of("0123456789")) != kNowhere;) {
    const std::string_view value = LeadingMagnitude(rest.substr(at));
    slots.push_back({Slot::Kind::kEmbedded, LastWord(rest.substr(0, at)), position, value});
    rest.remove_prefix(at + value.size());
  }
}

std::vector<Slot> SlotsOf(std::string_view name, bool with_embedded) {
  std::vector<Slot> slots;
  size_t position = 0;
  for (const std::string_view part : Split(WithoutGomaxprocs(name), '/')) {
    if (const std::optional<Slot> whole = AsWholePart(part, position)) {
      slots.push_back(*whole);
    } else if (with_embedded) {
      AddEmbedded(part, position, slots);
    }
    ++position;
  }
  return slots;
}

}  // namespace

std::string Slot::Name() const { return key.empty() ? std::to_string(position) : std::string(key); }

bool Slot::AnswersTo(std::string_view name) const {
  if (kind == Kind::kSetting) return name == key;
  ConsumePrefix(name, "/");
  return name == Name() || (kind != Kind::kSuffix && name == std::to_string(position));
}

std::vector<Slot> WholePartSlots(std::string_view name) {
  return SlotsOf(name, /*with_embedded=*/false);
}

std::vector<Slot> AllSlots(std::string_view name) { return SlotsOf(name, /*with_embedded=*/true); }

Slot SuffixSlot(std::string_view name) {
  const std::string_view count = SplitName(name).gomaxprocs;
  return {.kind = Slot::Kind::kSuffix, .key = kGomaxprocs, .value = count.empty() ? "1" : count};
}

std::string Masked(std::string_view name, const std::vector<Slot>& slots, char mark) {
  std::string masked;
  size_t done = 0;
  for (const Slot& slot : slots) {
    if (slot.kind == Slot::Kind::kPart || slot.kind == Slot::Kind::kEmbedded) {
      const auto start = static_cast<size_t>(slot.value.data() - name.data());
      Append(masked, name.substr(done, start - done), mark);
      done = start + slot.value.size();
    } else if (slot.kind == Slot::Kind::kSuffix) {
      Append(masked, WithoutGomaxprocs(name).substr(done), '-', mark);
      done = name.size();
    }
  }
  return masked.append(name.substr(done));
}

}  // namespace benchsieve::fit
