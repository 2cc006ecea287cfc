#include "record/name_builder.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "record/name.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve {
namespace {

bool CountsAsBlank(char32_t c, NameSource source) {
  if (IsUnicodeSpace(c)) return true;
  if (source == NameSource::kHarness) return c < ' ' || c == 0x7F;
  return source == NameSource::kLog && (c < ' ' || (c >= 0x7F && c < 0xA0));
}

std::string_view WithoutOuterSpace(std::string_view text) {
  text = SkipSpace(text);
  size_t size = 0;
  for (std::string_view rest = text, word; !(word = TakeField(rest)).empty();) {
    size = word.data() + word.size() - text.data();
  }
  return text.substr(0, size);
}

// Only names from logs get a capital outside ASCII. The two cases are 0x20 apart in the Latin,
// Greek and Cyrillic alphabets, up to U+044F.
void Capitalize(std::string& name, NameSource source) {
  if (name.empty()) return;
  const CodePoint first = FirstCodePoint(name);
  const char32_t end = source == NameSource::kLog ? 0x450 : 0x80;
  if (first.value >= end || (first.value >= 0xFF && first.value <= 0x3B0)) return;
  if (!IsLowerCase(first.value) || !IsUpperCase(first.value - 0x20)) return;
  std::string capital;
  AppendUtf8(capital, first.value - 0x20);
  name.replace(0, first.size, capital);
}

// A final `-8` would be taken for GOMAXPROCS. A harness's negative parameter stays a number.
void AvoidGomaxprocsSuffix(std::string& name, NameSource source) {
  const size_t dash = WithoutGomaxprocs(name).size();
  if (dash == name.size()) return;
  if (source == NameSource::kHarness && name[dash - 1] == '=') {
    name += ".0";
  } else {
    name[dash] = '_';
  }
}

// ParseFloat alone would also take `inf` and `1_0`, which in a name are words.
bool IsBareNumber(std::string_view part) {
  return part.find_first_not_of("0123456789+-.eE") == kNowhere && ParseFloat(part).ok();
}

// Returns the place of the colon in `key:value`. `std::sort`, `12:30`, `http:` and `note: slow`
// have no key.
size_t ColonAfterKey(std::string_view part) {
  const auto is_letter = [](unsigned char c) { return absl::ascii_isalpha(c) || c >= 0x80; };
  const auto is_of_key = [&](char c) { return is_letter(c) || IsDigit(c) || c == '_' || c == '-'; };
  const size_t colon = std::ranges::find_if_not(part, is_of_key) - part.begin();
  if (colon + 1 >= part.size() || part[colon] != ':' || !is_letter(part[0])) return kNowhere;
  const char32_t next = FirstCodePoint(part.substr(colon + 1)).value;
  return next == ':' || CountsAsBlank(next, NameSource::kHarness) ? kNowhere : colon;
}

}  // namespace

std::string FillBlanks(std::string_view text, char filler, NameSource source) {
  const auto is_visible_ascii = [](char c) { return c > ' ' && c < 0x7F; };
  if (std::ranges::all_of(text, is_visible_ascii)) return std::string(text);
  if (source == NameSource::kLog) text = WithoutOuterSpace(text);
  const bool fills_each_blank = source == NameSource::kSddfTrace;  // The others fill each run.
  const bool fills_ends = fills_each_blank || source == NameSource::kLog;
  std::string word;
  size_t fillers = 0;  // These are due before the next character.
  while (!text.empty()) {
    const CodePoint next = FirstCodePoint(text);
    if (!CountsAsBlank(next.value, source)) {
      word.append(std::exchange(fillers, 0), filler).append(text.substr(0, next.size));
    } else if (fills_ends || !word.empty()) {
      fillers = fills_each_blank ? fillers + 1 : 1;
    }
    text.remove_prefix(next.size);
  }
  return fills_ends ? word.append(fillers, filler) : word;
}

std::string NamePartFrom(NameSource source, std::string_view text) {
  // NameFrom fills the blanks of a log's part later, together with those of the template around it.
  std::string part = source == NameSource::kLog ? std::string(WithoutOuterSpace(text))
                                                : FillBlanks(text, '_', source);
  std::ranges::replace(part, '/', '_');
  return part;
}

std::string NameFrom(NameSource source, std::string_view text) {
  std::string name = FillBlanks(text, '_', source);
  Capitalize(name, source);
  const bool has_capital = !name.empty() && name[0] >= 'A' && name[0] <= 'Z';
  switch (source) {
    case NameSource::kHarness:
    case NameSource::kExperiment:
      if (!has_capital) name.insert(0, 1, 'X');
      AvoidGomaxprocsSuffix(name, source);
      break;
    case NameSource::kLog:
      if (name.starts_with(kNamePrefix)) name.erase(0, kNamePrefix.size());
      break;
    case NameSource::kSddfTrace:
      if (!has_capital && (name.empty() || !IsDigit(name[0]))) name.insert(0, 1, '_');
      break;
  }
  return name;
}

std::string AvoidingGomaxprocs(std::string name) {
  AvoidGomaxprocsSuffix(name, NameSource::kHarness);
  return name;
}

NameBuilder NameBuilder::OfGo(std::string_view name) {
  NameBuilder builder(name);
  builder.is_of_go_ = true;
  return builder;
}

NameBuilder& NameBuilder::Path(std::string_view path) {
  Append(parts_, '/', path);
  Append(identity_, '/', path);
  return *this;
}

NameBuilder& NameBuilder::Parameter(std::string_view key, std::string_view value) {
  Append(parts_, '/', NamePartFrom(NameSource::kHarness, key), '=',
         NamePartFrom(NameSource::kHarness, value));
  Append(identity_, '/', key, '=', value);
  return *this;
}

NameBuilder& NameBuilder::TellApartBy(std::string_view identity) {
  Append(identity_, '\0', identity);
  return *this;
}

NameBuilder& NameBuilder::IdentifyBy(std::string_view id) {
  identity_ = id;
  return *this;
}

NameBuilder& NameBuilder::Qualify(std::string_view key, std::string_view value, bool always) {
  qualifier_ = Concat(key, '=', NamePartFrom(NameSource::kHarness, value));
  is_always_qualified_ = always;
  return *this;
}

std::string NameBuilder::BuildQualified() const {
  return NameBuilder(*this).Path(qualifier_).Build();
}

std::string NameBuilder::Build() const { return Spell(/*with_colons=*/false); }

std::string NameBuilder::BuildWithColons() const { return Spell(/*with_colons=*/true); }

std::string NameBuilder::Spell(bool with_colons) const {
  if (is_of_go_) return parts_.substr(1);
  std::string name;
  int numbers = 0;
  for (const std::string_view written : Split(parts_, '/')) {
    std::string part = FillBlanks(written, '_');
    if (part.empty()) continue;
    if (!name.empty()) {
      name += '/';
      if (!with_colons && ColonAfterKey(Trim(written)) != kNowhere) part[part.find(':')] = '=';
      if (IsBareNumber(part)) {
        ++numbers;
        Append(name, "arg", numbers == 1 ? "" : std::to_string(numbers), '=');
      }
    }
    name += part;
  }
  return NameFrom(NameSource::kHarness, name);
}

}  // namespace benchsieve
