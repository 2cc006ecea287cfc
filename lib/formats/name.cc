#include "formats/name.h"

#include <algorithm>

#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::formats {
namespace {

// ParseFloat alone would also take `inf` and `1_0`, which in a name are words.
bool IsBareNumber(std::string_view part) {
  return part.find_first_not_of("0123456789+-.eE") == std::string_view::npos &&
         ParseFloat(part).ok();
}

void StartWithCapital(std::string& name) {
  if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') {
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
  } else if (name.empty() || name[0] < 'A' || name[0] > 'Z') {
    name.insert(0, 1, 'X');
  }
}

// A final `-8` would be taken for GOMAXPROCS.
void DisarmSuffix(std::string& name) {
  const size_t dash = name.rfind('-');
  if (dash == std::string::npos || !IsDigits(std::string_view(name).substr(dash + 1))) return;
  if (name[dash - 1] == '=') {
    name += ".0";
  } else {
    name[dash] = '_';
  }
}

}  // namespace

Name& Name::Path(std::string_view path) {
  Append(parts_, '/', path);
  Append(identity_, '/', path);
  return *this;
}

Name& Name::Parameter(std::string_view key, std::string_view value) {
  std::string part = Concat(FillBlanks(key, '_'), '=', FillBlanks(value, '_'));
  std::ranges::replace(part, '/', '_');
  Append(parts_, '/', part);
  Append(identity_, '/', key, '=', value);
  return *this;
}

Name& Name::TellApartBy(std::string_view identity) {
  Append(identity_, '\0', identity);
  return *this;
}

std::string Name::Clean() const {
  std::string name;
  int numbers = 0;
  for (const std::string_view written : Split(parts_, '/')) {
    const std::string part = FillBlanks(written, '_');
    if (part.empty()) continue;
    if (!name.empty()) {
      name += '/';
      if (IsBareNumber(part)) {
        ++numbers;
        Append(name, "arg", numbers == 1 ? "" : std::to_string(numbers), '=');
      }
    }
    name += part;
  }
  StartWithCapital(name);
  DisarmSuffix(name);
  return name;
}

std::string FillBlanks(std::string_view text, char filler) {
  const auto is_visible_ascii = [](char c) { return c > ' ' && c < 0x7F; };
  if (std::ranges::all_of(text, is_visible_ascii)) return std::string(text);
  std::string filled;
  bool after_blank = false;
  while (!text.empty()) {
    const CodePoint next = FirstCodePoint(text);
    const bool blank = next.value <= ' ' || next.value == 0x7F || IsUnicodeSpace(next.value);
    if (!blank) {
      if (after_blank && !filled.empty()) filled += filler;
      filled += text.substr(0, next.size);
    }
    after_blank = blank;
    text.remove_prefix(next.size);
  }
  return filled;
}

std::string LowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

}  // namespace benchsieve::formats
