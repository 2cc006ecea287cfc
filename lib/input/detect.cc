#include "input/detect.h"

#include "io/whole_input.h"
#include "repair/repair.h"
#include "repair/scrub.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr std::string_view kGoFormat = "bench";

absl::StatusOr<std::string> ReadScrubbed(Source& source, std::string_view path) {
  ASSIGN_OR_RETURN(std::string text, ReadWhole(source, path, kResultsLimit));
  return repair::ScrubText(std::move(text), path);
}

const exchange::Format* FindExchangeFormat(std::string_view head, std::string_view from) {
  for (const exchange::Format& format : exchange::AllFormats()) {
    const bool allowed = from.empty() || from == format.name;
    if (allowed && format.read != nullptr && format.recognizes(head)) return &format;
  }
  return nullptr;
}

absl::Status ReadNamedFormat(Source& source, const formats::Options& options, Recorder& recorder) {
  const std::string& path = recorder.input().path;
  ASSIGN_OR_RETURN(const std::string text, ReadScrubbed(source, path));
  bool held_json = false;
  ASSIGN_OR_RETURN(const bool known,
                   formats::ReadHarnessOutput(text, options, recorder, held_json));
  if (known) return absl::OkStatus();
  return Error("%s: no benchmark results in the format %s; without --from, the content decides",
               path, options.from);
}

// Returns false if the input is in none of the formats that may come before `go`.
absl::StatusOr<bool> ReadOtherFormat(Source& source, repair::Evidence go,
                                     const formats::Options& options, Recorder& recorder) {
  const bool wrapped = go == repair::Evidence::kWrapped;
  const absl::StatusOr<std::string> text = ReadScrubbed(source, recorder.input().path);
  if (wrapped && absl::IsResourceExhausted(text.status())) return false;
  RETURN_IF_ERROR(text.status());
  bool held_json = false;
  ASSIGN_OR_RETURN(const bool known,
                   formats::ReadHarnessOutput(*text, options, recorder, held_json));
  if (known || wrapped || held_json) return known;
  return formats::ReadGenericTable(*text, options, recorder);
}

// Returns nothing if the input was clean, and is read.
absl::StatusOr<std::optional<repair::Rewritten>> ReadOrRewrite(Source& source, Recorder& recorder) {
  ASSIGN_OR_RETURN(const bool clean, repair::ReadIfClean(source, recorder));
  if (clean && recorder.counts().results > 0) return std::nullopt;
  recorder.Restart();
  return repair::Rewrite(source, recorder.input().path);
}

bool MayBeJson(std::string_view head) {
  for (const std::string_view line : Split(head, '\n')) {
    if (TrimLeft(line).starts_with('{') || TrimLeft(line).starts_with('[')) return true;
  }
  return false;
}

}  // namespace

absl::Status ReadSource(Source& source, const ReadOptions& options, Recorder& recorder) {
  const std::string& from = options.formats.from;
  ASSIGN_OR_RETURN(const std::string head, PeekHead(source, exchange::kHeadBytes));
  if (const exchange::Format* format = FindExchangeFormat(head, from)) {
    ASSIGN_OR_RETURN(const std::string bytes,
                     ReadWhole(source, recorder.input().path, kResultsLimit));
    return format->read(bytes, options.exchange, recorder);
  }
  if (!from.empty() && from != kGoFormat) return ReadNamedFormat(source, options.formats, recorder);
  if (from.empty() && formats::MayBeLoneDocument(head)) {
    const absl::StatusOr<std::string> text =
        ReadWhole(source, recorder.input().path, kResultsLimit);
    if (text.ok() && formats::ReadLoneDocument(*text, options.formats, recorder)) {
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(source.Rewind());
  }

  const absl::StatusOr<std::optional<repair::Rewritten>> go = ReadOrRewrite(source, recorder);
  if (absl::IsOutOfRange(go.status()) && from.empty() && MayBeJson(head)) {
    // A JSON document may be longer than a line may be.
    recorder.Restart();
    ASSIGN_OR_RETURN(const bool known, ReadOtherFormat(source, repair::Evidence::kWrapped,
                                                       options.formats, recorder));
    if (known) return absl::OkStatus();
  }
  RETURN_IF_ERROR(go.status());
  const std::optional<repair::Rewritten>& rewritten = *go;
  if (!rewritten) return absl::OkStatus();
  if (rewritten->evidence != repair::Evidence::kCertain && from.empty()) {
    ASSIGN_OR_RETURN(const bool known,
                     ReadOtherFormat(source, rewritten->evidence, options.formats, recorder));
    if (known) return absl::OkStatus();
  }
  return rewritten->ReadInto(recorder);
}

}  // namespace benchsieve
