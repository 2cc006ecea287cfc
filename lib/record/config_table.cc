#include "record/config_table.h"

#include <algorithm>
#include <cstring>

namespace benchsieve {

ConfigId ConfigTable::Intern(std::span<const Setting> settings) {
  std::vector<const Setting*> pieces;
  for (std::span<const Setting> rest = settings; !rest.empty();) {
    const std::span<const Setting> piece =
        rest.first(std::min(rest.size(), ConfigView::kPieceSize));
    rest = rest.subspan(piece.size());
    if (pieces.size() == last_pieces_.size()) last_pieces_.emplace_back();
    std::span<const Setting>& last = last_pieces_[pieces.size()];
    // Comparing is much quicker than hashing.
    if (last.size() != piece.size() ||
        std::memcmp(last.data(), piece.data(), piece.size_bytes()) != 0) {
      last = pieces_[pieces_.Intern(piece)];
    }
    pieces.push_back(last.data());
  }
  const ConfigId id = piece_lists_.Intern(pieces);
  if (id == views_.size()) views_.emplace_back(piece_lists_[id].data(), settings.size());
  return id;
}

}  // namespace benchsieve
