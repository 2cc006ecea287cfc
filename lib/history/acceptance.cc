#include "history/acceptance.h"

#include <algorithm>
#include <iterator>

#include "text/strings.h"

namespace benchsieve::history {
namespace {

constexpr std::string_view kFilterWord = "filter: ";
constexpr std::string_view kReasonWord = "reason: ";

std::string OnOneLine(std::string_view text) {
  std::string line(Trim(text));
  std::ranges::replace_if(
      line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return line;
}

}  // namespace

NewFile AcceptanceFile(std::string commit, std::string_view filter, std::string_view reason) {
  return {FileKind::kAcceptance, std::move(commit),
          Concat(kFilterWord, OnOneLine(filter), '\n', kReasonWord, OnOneLine(reason), '\n')};
}

absl::StatusOr<std::vector<Acceptance>> ReadAcceptances(const Store& store, Warnings& warnings) {
  std::vector<StoredFile> files;
  std::ranges::copy_if(store.files(), std::back_inserter(files),
                       [](const StoredFile& file) { return file.kind == FileKind::kAcceptance; });
  std::vector<Acceptance> acceptances;
  const auto parse = [&](const StoredFile& file, std::string_view text) {
    std::string_view filter, reason;
    for (std::string_view line : Split(text, '\n')) {
      if (ConsumePrefix(line, kFilterWord))
        filter = line;
      else if (ConsumePrefix(line, kReasonWord))
        reason = line;
    }
    absl::StatusOr<Query> query = ParseQuery(filter);
    if (query.ok() && !reason.empty()) {
      acceptances.push_back({file.commit, *std::move(query), std::string(reason)});
    } else {
      warnings.Add(
          {.path = file.Name(), .message = "has a bad filter or no reason, so it is skipped"});
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReadFiles(store.repository(), files, warnings, parse));
  return acceptances;
}

}  // namespace benchsieve::history
