// Builds the error for a word that is not among the allowed ones, such as a mistyped key.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "text/diagnostic.h"
#include "text/status.h"
#include "text/strings.h"

namespace benchsieve {

// The message is `unknown NOUN "WORD"`, followed by the nearest known word or else by all of them.
inline absl::Status UnknownWord(std::string_view noun, std::string_view word,
                                std::span<const std::string_view> known) {
  std::string hint = DidYouMean(word, known);
  if (hint.empty() && !known.empty()) hint = Concat("; use ", ListAlternatives(known));
  return Error("unknown %s %s%s", noun, Quoted(word), hint);
}

}  // namespace benchsieve
