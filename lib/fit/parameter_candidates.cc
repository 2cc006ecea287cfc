#include "fit/parameter_candidates.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "fit/magnitude.h"
#include "record/name.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

// No number with its suffix is longer, and the search for one takes quadratic time.
constexpr size_t kLongestNumber = 32;

bool IsLetter(char c) { return absl::ascii_isalpha(static_cast<unsigned char>(c)); }
bool IsLowerCase(char c) { return absl::ascii_islower(static_cast<unsigned char>(c)); }

// The longest number that `text` starts with. Its suffix is not the start of a longer word: the
// number of `8keys` is 8, and that of `8KUnaligned` is 8K.
std::string_view LeadingMagnitude(std::string_view text) {
  for (size_t size = std::min(text.size(), kLongestNumber); size > 1; --size) {
    const std::string_view number = text.substr(0, size);
    const bool cuts_word = IsLetter(number.back()) && size < text.size() && IsLowerCase(text[size]);
    if (!cuts_word && number.back() != '.' && IsMagnitude(number)) return number;
  }
  return text.substr(0, 1);
}

std::string_view LastWord(std::string_view text) {
  while (!text.empty() && !IsLetter(text.back())) text.remove_suffix(1);
  size_t start = text.size();
  while (start > 0 && IsLetter(text[start - 1])) --start;
  return text.substr(start);
}

std::optional<ParameterCandidate> AsWholePart(std::string_view part, size_t position) {
  const size_t separator = part.find_first_of("=:");
  ParameterCandidate candidate = {.position = position, .value = part.substr(separator + 1)};
  if (separator != kNowhere) candidate.key = part.substr(0, separator);
  return position > 0 && IsMagnitude(candidate.value) ? std::optional(candidate) : std::nullopt;
}

void AddEmbedded(std::string_view rest, size_t position,
                 std::vector<ParameterCandidate>& candidates) {
  for (size_t at = 0; (at = rest.find_first_of("0123456789")) != kNowhere;) {
    const std::string_view value = LeadingMagnitude(rest.substr(at));
    candidates.push_back(
        {ParameterCandidate::Kind::kEmbedded, LastWord(rest.substr(0, at)), position, value});
    rest.remove_prefix(at + value.size());
  }
}

}  // namespace

std::string ParameterCandidate::Name() const {
  return key.empty() ? std::to_string(position) : std::string(key);
}

bool ParameterCandidate::AnswersTo(std::string_view name) const {
  if (kind == Kind::kSetting) return name == key;
  ConsumePrefix(name, "/");
  return name == Name() || (kind != Kind::kSuffix && name == std::to_string(position));
}

std::vector<ParameterCandidate> CandidatesOf(std::string_view name, Numbers numbers) {
  std::vector<ParameterCandidate> candidates;
  size_t position = 0;
  for (const std::string_view part : Split(WithoutGomaxprocs(name), '/')) {
    if (const std::optional<ParameterCandidate> whole = AsWholePart(part, position)) {
      candidates.push_back(*whole);
    } else if (numbers == Numbers::kAll) {
      AddEmbedded(part, position, candidates);
    }
    ++position;
  }
  return candidates;
}

ParameterCandidate SuffixCandidate(std::string_view name) {
  const std::string_view count = SplitName(name).gomaxprocs;
  return {.kind = ParameterCandidate::Kind::kSuffix,
          .key = kGomaxprocs,
          .value = count.empty() ? "1" : count};
}

std::string Masked(std::string_view name, const std::vector<ParameterCandidate>& candidates,
                   char mark) {
  std::string masked;
  size_t done = 0;
  for (const ParameterCandidate& candidate : candidates) {
    if (candidate.kind == ParameterCandidate::Kind::kPart ||
        candidate.kind == ParameterCandidate::Kind::kEmbedded) {
      const auto start = static_cast<size_t>(candidate.value.data() - name.data());
      Append(masked, name.substr(done, start - done), mark);
      done = start + candidate.value.size();
    } else if (candidate.kind == ParameterCandidate::Kind::kSuffix) {
      Append(masked, WithoutGomaxprocs(name).substr(done), '-', mark);
      done = name.size();
    }
  }
  return masked.append(name.substr(done));
}

}  // namespace benchsieve::fit
