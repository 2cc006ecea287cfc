#include "render/gate/digest.h"
#include "render/gate/formats.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// GitHub shows no more errors than this for a step, and no more warnings.
constexpr size_t kMostAnnotations = 10;
constexpr size_t kMostBytesInMessage = 1000;

// Printable has already replaced the line ends, which would need escaping too.
std::string Escaped(std::string_view message) {
  return Join(Split(Printable(Shortened(message, kMostBytesInMessage)), '%'), "%25");
}

std::string Annotations(const GateDigest& digest, DigestSection::Level level,
                        std::string_view command) {
  size_t total = 0;
  for (const DigestSection& section : digest.sections) {
    if (section.level == level) total += section.rows.size();
  }
  const size_t room = total > kMostAnnotations ? kMostAnnotations - 1 : total;
  std::string lines;
  size_t written = 0;
  for (const DigestSection& section : digest.sections) {
    for (size_t i = 0; section.level == level && i < section.rows.size() && written < room;
         ++i, ++written) {
      Append(lines, "::", command, " title=benchsieve%3A ", section.title,
             "::", Escaped(SentenceOf(section.rows[i])), '\n');
    }
  }
  if (written < total) {
    absl::StrAppendFormat(&lines, "::%s title=benchsieve::And %d more; see the job summary.\n",
                          command, total - written);
  }
  return lines;
}

}  // namespace

std::string GithubAnnotations(const GateReport& report) {
  GateDigest digest = Digest(report, /*list_all=*/false, Style());
  const auto announce = [&](const char* title, std::string text) {
    digest.sections.insert(digest.sections.begin(),
                           {title, DigestSection::Level::kWarning, {{.subject = std::move(text)}}});
  };
  if (!report.decided) {
    announce("Undecided", Join(digest.summary, " "));
  } else if (report.other_machine || report.unsteady || report.base_is_empty) {
    announce("Caution", digest.summary[0]);
  }
  return Annotations(digest, DigestSection::Level::kError, "error") +
         Annotations(digest, DigestSection::Level::kWarning, "warning");
}

}  // namespace benchsieve
