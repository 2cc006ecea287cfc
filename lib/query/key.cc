#include "query/key.h"

#include "record/name.h"

namespace benchsieve {
namespace {

Key::Kind KindOf(std::string_view key) {
  if (key == ".file") return Key::Kind::kFile;
  if (key == ".unit") return Key::Kind::kUnit;
  if (key == ".name") return Key::Kind::kName;
  if (key == ".fullname") return Key::Kind::kFullName;
  if (key == ".config") return Key::Kind::kConfig;
  return key.starts_with('/') ? Key::Kind::kNamePiece : Key::Kind::kSetting;
}

}  // namespace

Key::Key(std::string spelling) : text(std::move(spelling)), kind(KindOf(text)) {}

std::string_view Key::ValueIn(std::string_view name) const {
  if (kind == Kind::kFullName) return name;
  const NameParts parts = SplitName(name);
  return kind == Kind::kName ? parts.base : parts.ValueOf(std::string_view(text).substr(1));
}

}  // namespace benchsieve
