#include "input/detect.h"

#include "input/other_formats.h"
#include "io/whole_input.h"
#include "repair/repair.h"
#include "repair/scrub.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr std::string_view kGoFormat = "bench";

bool AllowsGo(std::string_view from) { return from.empty() || from == kGoFormat; }

const exchange::Format* FindExchangeFormat(std::string_view head, std::string_view from) {
  for (const exchange::Format& format : exchange::AllFormats()) {
    const bool allowed = from.empty() || from == format.name;
    if (allowed && format.read != nullptr && format.recognizes(head)) return &format;
  }
  return nullptr;
}

bool MayBeJson(std::string_view head) {
  for (const std::string_view line : Split(head, '\n')) {
    if (TrimLeft(line).starts_with('{') || TrimLeft(line).starts_with('[')) return true;
  }
  return false;
}

// The fast path for Google Benchmark's JSON. It returns nothing for any other input.
std::optional<ParsedSource> ParseIfGbenchJson(Source& source, const std::string& path,
                                              const formats::Options& options) {
  const absl::StatusOr<std::string> text = ReadWhole(source, path, kResultsLimit);
  if (!text.ok()) return std::nullopt;
  ParsedSource parsed = {formats::ParseIfOnlyGbenchJson(*text, path, options)};
  if (!parsed.found) return std::nullopt;
  return parsed;
}

// The fast path for a clean Go file. For any other input it returns false, and leaves nothing
// recorded.
absl::StatusOr<bool> ReadIfClean(Source& source, Recorder& recorder) {
  const absl::StatusOr<bool> clean = repair::ReadIfClean(source, recorder);
  if (!absl::IsOutOfRange(clean.status())) RETURN_IF_ERROR(clean.status());
  if (clean.value_or(false) && recorder.counts().results > 0) return true;
  recorder.Restart();
  return false;
}

// Finds what the input gives as Go's text. This works in blocks, so a Go log may be of any size.
absl::StatusOr<repair::RepairedInput> RepairAsGo(Source& source, std::string_view head,
                                                 std::string_view from, std::string_view path) {
  if (!AllowsGo(from)) {
    return repair::RepairedInput{
        .refusal =
            Error("%s: no benchmark results in the format %s; without --from, the content decides",
                  path, from)};
  }
  absl::StatusOr<repair::RepairedInput> go = repair::Repair(source, path);
  // A line that is too long for Go's format may still be a harness's JSON document.
  if (absl::IsOutOfRange(go.status()) && MayBeJson(head)) {
    return repair::RepairedInput{.certainty = repair::Certainty::kLikely, .refusal = go.status()};
  }
  return go;
}

// For an input that is neither a format of `convert` nor a clean Go file.
absl::StatusOr<ParsedSource> ParseWhole(Source& source, std::string_view head,
                                        const std::string& path, const formats::Options& options) {
  if (formats::StartsLikeGbenchJson(head, options)) {
    std::optional<ParsedSource> parsed = ParseIfGbenchJson(source, path, options);
    if (parsed) return *std::move(parsed);
  }
  ParsedSource parsed;
  ASSIGN_OR_RETURN(parsed.go, RepairAsGo(source, head, options.from, path));
  if (parsed.go.certainty == repair::Certainty::kCertain || options.from == kGoFormat)
    return parsed;

  // All other formats are held in memory, so only Go's text may be larger than the limit.
  const bool likely_go = parsed.go.certainty == repair::Certainty::kLikely;
  absl::StatusOr<std::string> whole = ReadWhole(source, path, kResultsLimit);
  if (likely_go && absl::IsResourceExhausted(whole.status())) return parsed;
  RETURN_IF_ERROR(whole.status());
  ASSIGN_OR_RETURN(const std::string text, repair::ScrubText(*std::move(whole), path));
  ASSIGN_OR_RETURN(parsed.found, ParseOtherFormats(text, path, options, likely_go));
  return parsed;
}

bool MayBeCleanGo(std::string_view head, const formats::Options& options) {
  return AllowsGo(options.from) && !formats::StartsLikeGbenchJson(head, options);
}

}  // namespace

absl::Status ParsedSource::RecordInto(const ReadOptions& options, Recorder& recorder) const {
  if (!found) return go.ReadInto(recorder);
  formats::RecordResults(*found, options.formats, recorder);
  return absl::OkStatus();
}

absl::Status ReadSource(Source& source, const ReadOptions& options, Recorder& recorder) {
  const std::string& path = recorder.input().path;
  ASSIGN_OR_RETURN(const std::string head, PeekHead(source, exchange::kHeadBytes));
  if (const exchange::Format* format = FindExchangeFormat(head, options.formats.from)) {
    ASSIGN_OR_RETURN(const std::string bytes, ReadWhole(source, path, kResultsLimit));
    return format->read(bytes, options.exchange, recorder);
  }
  if (MayBeCleanGo(head, options.formats)) {
    ASSIGN_OR_RETURN(const bool was_clean, ReadIfClean(source, recorder));
    if (was_clean) return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const ParsedSource parsed, ParseWhole(source, head, path, options.formats));
  return parsed.RecordInto(options, recorder);
}

absl::StatusOr<std::optional<ParsedSource>> ParseIfHeldWhole(Source& source,
                                                             const std::string& path,
                                                             const ReadOptions& options) {
  ASSIGN_OR_RETURN(const std::string head, PeekHead(source, exchange::kHeadBytes));
  if (FindExchangeFormat(head, options.formats.from) != nullptr) return std::nullopt;
  if (MayBeCleanGo(head, options.formats)) {
    ASSIGN_OR_RETURN(const bool is_go, repair::HasPlainResult(source, path));
    if (is_go) return std::nullopt;
  }
  ASSIGN_OR_RETURN(ParsedSource parsed, ParseWhole(source, head, path, options.formats));
  return std::optional(std::move(parsed));
}

}  // namespace benchsieve
