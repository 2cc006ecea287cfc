#include "cmd/generate/offer.h"

#include "text/strings.h"

namespace benchsieve {

Offer OfferFor(const Flags::Entry& flag) {
  Offer offer = {.words = flag.suggestions};
  const std::string_view placeholder = flag.placeholder;
  for (const std::string_view word : Split(placeholder, '|')) {
    if (!word.empty() &&
        word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == kNowhere)
      offer.words.emplace_back(word);
  }
  if (placeholder.starts_with("FILE") || placeholder.ends_with("PATH") || placeholder == "SPEC") {
    offer.paths = Offer::Paths::kFiles;
  } else if (placeholder == "DIR") {
    offer.paths = Offer::Paths::kFolders;
  }
  return offer;
}

}  // namespace benchsieve
