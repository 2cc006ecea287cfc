#include "fit/slots.h"

#include <algorithm>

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

}  // namespace

std::string Slot::Name() const { return key.empty() ? std::to_string(position) : std::string(key); }

bool Slot::AnswersTo(std::string_view name) const {
  if (kind == Kind::kSetting) return name == key;
  ConsumePrefix(name, "/");
  return name == Name() || (kind == Kind::kPart && name == std::to_string(position));
}

std::vector<Slot> WholePartSlots(std::string_view name) {
  std::vector<Slot> slots;
  size_t position = 0;
  for (const std::string_view piece : SplitName(name).pieces) {
    const size_t separator = piece.find_first_of("=:");
    Slot slot = {.position = ++position, .value = piece.substr(separator + 1)};
    if (separator != kNowhere) slot.key = piece.substr(0, separator);
    if (IsMagnitude(slot.value)) slots.push_back(slot);
  }
  return slots;
}

std::vector<Slot> EmbeddedSlots(std::string_view name) {
  std::vector<Slot> slots;
  size_t position = 0;
  for (std::string_view rest : Split(WithoutGomaxprocs(name), '/')) {
    for (size_t at = 0; (at = rest.find_first_of("0123456789")) != kNowhere;) {
      const std::string_view value = LeadingMagnitude(rest.substr(at));
      slots.push_back({.key = LastWord(rest.substr(0, at)), .position = position, .value = value});
      rest.remove_prefix(at + value.size());
    }
    ++position;
  }
  return slots;
}

Slot SuffixSlot(std::string_view name) {
  const std::string_view count = SplitName(name).gomaxprocs;
  return {.kind = Slot::Kind::kSuffix, .key = kGomaxprocs, .value = count.empty() ? "1" : count};
}

std::string Masked(std::string_view name, const std::vector<Slot>& slots, char mark) {
  std::string masked;
  size_t done = 0;
  for (const Slot& slot : slots) {
    if (slot.kind == Slot::Kind::kPart) {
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
