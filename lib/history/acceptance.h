// A record that the regressions of one commit are intended.
#pragma once

#include <string>
#include <vector>

#include "history/store.h"
#include "query/query.h"

namespace benchsieve::history {

struct Acceptance {
  std::string commit;
  Query filter;  // The results that it is for.
  std::string reason;
};

// `filter` is the text of a query. Line breaks in it and in the reason become blanks.
NewFile AcceptanceFile(std::string commit, std::string_view filter, std::string_view reason);

absl::StatusOr<std::vector<Acceptance>> ReadAcceptances(const Store& store, Warnings& warnings);

}  // namespace benchsieve::history
