// Prints what `history list` has found.
#pragma once

#include <string_view>

#include "history/inventory.h"
#include "io/output.h"

namespace benchsieve::history {

void WriteInventoryText(const Inventory& inventory, Output& out);
void WriteInventoryJson(const Inventory& inventory, Output& out);

struct InventoryFormat {
  std::string_view name;
  void (*write)(const Inventory&, Output&);
};

// The first is the default.
inline constexpr InventoryFormat kInventoryFormats[] = {{"text", WriteInventoryText},
                                                        {"json", WriteInventoryJson}};

}  // namespace benchsieve::history
