#include "input/detect.h"

#include "io/whole_input.h"
#include "repair/prefix.h"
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

// The fast path for the two usual large inputs: a clean Go file, and Google Benchmark's JSON. For
// any other input it returns false, and leaves nothing recorded.
absl::StatusOr<bool> ReadIfClean(Source& source, std::string_view head,
                                 const formats::Options& options, Recorder& recorder) {
  if (formats::StartsLikeGbenchJson(head, options)) {
    const absl::StatusOr<std::string> text =
        ReadWhole(source, recorder.input().path, kResultsLimit);
    return text.ok() && formats::ReadIfOnlyGbenchJson(*text, options, recorder);
  }
  if (!AllowsGo(options.from)) return false;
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

}  // namespace

absl::Status ReadSource(Source& source, const ReadOptions& options, Recorder& recorder) {
  const std::string& path = recorder.input().path;
  const std::string& from = options.formats.from;
  ASSIGN_OR_RETURN(const std::string head, PeekHead(source, exchange::kHeadBytes));
  if (const exchange::Format* format = FindExchangeFormat(head, from)) {
    ASSIGN_OR_RETURN(const std::string bytes, ReadWhole(source, path, kResultsLimit));
    return format->read(bytes, options.exchange, recorder);
  }
  ASSIGN_OR_RETURN(const bool was_clean, ReadIfClean(source, head, options.formats, recorder));
  if (was_clean) return absl::OkStatus();

  ASSIGN_OR_RETURN(const repair::RepairedInput go, RepairAsGo(source, head, from, path));
  if (go.certainty == repair::Certainty::kCertain || from == kGoFormat)
    return go.ReadInto(recorder);

  // All other formats are held in memory, so only Go's text may be larger than the limit.
  const bool likely_go = go.certainty == repair::Certainty::kLikely;
  absl::StatusOr<std::string> whole = ReadWhole(source, path, kResultsLimit);
  if (likely_go && absl::IsResourceExhausted(whole.status())) return go.ReadInto(recorder);
  RETURN_IF_ERROR(whole.status());
  ASSIGN_OR_RETURN(const std::string text, repair::ScrubText(*std::move(whole), path));
  const std::optional<std::string> without_prefixes = repair::WithoutLogPrefixes(text);
  const formats::InputText input = {.log = without_prefixes ? *without_prefixes : text,
                                    .table = likely_go ? std::string_view() : text};
  ASSIGN_OR_RETURN(const bool was_other, formats::ReadText(input, options.formats, recorder));
  return was_other ? absl::OkStatus() : go.ReadInto(recorder);
}

}  // namespace benchsieve
