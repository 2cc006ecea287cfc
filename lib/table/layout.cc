#include "table/layout.h"

#include <algorithm>

namespace benchsieve {

Projection Layout::AllFields() const {
  Projection all;
  for (const Projection* projection : {&table, &row, &column, &ignore}) {
    all.insert(all.end(), projection->begin(), projection->end());
  }
  return all;
}

bool Layout::Names(std::string_view key) const {
  return std::ranges::any_of(AllFields(),
                             [&](const Field& field) { return field.key.text == key; });
}

Query Layout::Restrict(Query query) const {
  Query all;
  all.operands.push_back(std::move(query));
  for (const Field& field : AllFields()) {
    if (field.listed_values.empty()) continue;
    all.operands.push_back(KeyIsOneOf(field.key, field.listed_values));
  }
  return all;
}

}  // namespace benchsieve
