// Makes and passes on absl::Status errors. Debian's Abseil has no macros for that, and its
// absl::string_view is not std::string_view.
#pragma once

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"

namespace benchsieve {

// An error for the user, with a message that gives the place, the cause and the way out.
template <typename... Args>
absl::Status Error(const absl::FormatSpec<Args...>& format, const Args&... args) {
  return absl::InvalidArgumentError(absl::StrFormat(format, args...));
}

inline std::string MessageOf(const absl::Status& status) { return std::string(status.message()); }

}  // namespace benchsieve

#define RETURN_IF_ERROR(expression)                                               \
  do {                                                                            \
    if (absl::Status returned_ = (expression); !returned_.ok()) return returned_; \
  } while (false)

#define BENCHSIEVE_PASTE_NOW(a, b) a##b
#define BENCHSIEVE_PASTE(a, b) BENCHSIEVE_PASTE_NOW(a, b)

// ASSIGN_OR_RETURN(Query query, ParseQuery(text));
#define ASSIGN_OR_RETURN(target, expression) \
  BENCHSIEVE_ASSIGN_OR_RETURN(BENCHSIEVE_PASTE(outcome_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define BENCHSIEVE_ASSIGN_OR_RETURN(outcome, target, expression) \
  auto outcome = (expression);                                   \
  if (!outcome.ok()) return outcome.status();                    \
  target = *std::move(outcome)
// NOLINTEND(bugprone-macro-parentheses)
