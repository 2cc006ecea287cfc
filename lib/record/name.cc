#include "record/name.h"

#include "text/strings.h"

namespace benchsieve {

std::string_view NameParts::ValueOf(std::string_view key) const {
  if (key == kGomaxprocs && !gomaxprocs.empty()) return gomaxprocs;
  for (const std::string_view piece : pieces) {
    if (PieceHasKey(piece, key)) return piece.substr(key.size() + 1);
  }
  return {};
}

NameParts SplitName(std::string_view name) {
  NameParts parts;
  const std::string_view rest = WithoutGomaxprocs(name);
  if (rest.size() < name.size()) parts.gomaxprocs = name.substr(rest.size() + 1);
  const size_t slash = rest.find('/');
  parts.base = rest.substr(0, slash);
  if (slash != std::string_view::npos) parts.pieces = Split(rest.substr(slash + 1), '/');
  return parts;
}

std::string_view WithoutGomaxprocs(std::string_view name) {
  const size_t dash = name.rfind('-');
  if (dash == std::string_view::npos || !IsDigits(name.substr(dash + 1))) return name;
  return name.substr(0, dash);
}

bool PieceHasKey(std::string_view piece, std::string_view key) {
  return ConsumePrefix(piece, key) && piece.starts_with('=');
}

}  // namespace benchsieve
