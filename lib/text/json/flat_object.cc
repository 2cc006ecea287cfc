#include "text/json/flat_object.h"

#include "text/strings.h"

namespace benchsieve {
namespace {

// The scanners stop at a closing brace at the latest, so they need no other bound.
const char* SkipJsonSpace(const char* p) {
  while (*p == ' ' || *p == '\n' || *p == '\r' || *p == '\t') ++p;
  return p;
}

// These return the end of what they scan, or null.
const char* ScanPlainString(const char* p, std::string_view& text) {
  if (*p != '"') return nullptr;
  const char* const start = ++p;
  while (static_cast<unsigned char>(*p) >= ' ' && *p != '"' && *p != '\\' && *p != '}') ++p;
  text = {start, p};
  return *p == '"' ? p + 1 : nullptr;
}

const char* ScanSomeDigits(const char* p, ptrdiff_t most) {
  const char* const start = p;
  while (IsDigit(*p)) ++p;
  return p != start && p - start <= most ? p : nullptr;
}

const char* ScanEverydayNumber(const char* start, std::string_view& text) {
  constexpr ptrdiff_t kMostDigits = 30;
  const char* p = *start == '-' ? start + 1 : start;
  p = *p == '0' ? p + 1 : ScanSomeDigits(p, kMostDigits);
  if (p != nullptr && *p == '.') p = ScanSomeDigits(p + 1, kMostDigits);
  if (p != nullptr && *p == 'e') p = ScanSomeDigits(p + (p[1] == '+' || p[1] == '-' ? 2 : 1), 2);
  if (p != nullptr) text = {start, p};
  return p;
}

}  // namespace

std::optional<size_t> ScanFlatObject(std::string_view text, std::vector<FlatMember>& members) {
  constexpr size_t kMostBytes = 4096;
  const size_t end = text.substr(0, kMostBytes).find('}');
  if (end == kNowhere) return std::nullopt;
  members.clear();
  for (const char* p = text.data();; ++p) {
    FlatMember& member = members.emplace_back();
    p = ScanPlainString(SkipJsonSpace(p), member.key);
    if (p == nullptr || *p != ':') return std::nullopt;
    p = SkipJsonSpace(p + 1);
    member.kind = *p == '"' ? JsonValue::Kind::kString : JsonValue::Kind::kNumber;
    p = *p == '"' ? ScanPlainString(p, member.text) : ScanEverydayNumber(p, member.text);
    if (p == nullptr) return std::nullopt;
    p = SkipJsonSpace(p);
    if (*p == '}') return end;
    if (*p != ',') return std::nullopt;
  }
}

}  // namespace benchsieve
