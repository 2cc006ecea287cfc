#include "input/other_formats.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "repair/prefix.h"
#include "repair/split_log.h"

namespace benchsieve {
namespace {

using repair::LogStream;

// What a stream holds. The one that holds most is read.
enum class Yield : uint8_t { kNothing, kError, kMessages, kTable, kHarnessResults };

Yield YieldOf(const LogStream& stream, const std::string& path, const formats::Options& options) {
  const auto found = formats::ParseText({.text = stream.text}, path, options);
  if (!found.ok()) return Yield::kError;
  const std::optional<formats::FoundResults>& results = *found;
  if (!results) return Yield::kNothing;
  if (!results->has_samples) return Yield::kMessages;
  return results->harness == formats::kTableFormat ? Yield::kTable : Yield::kHarnessResults;
}

// Two streams with results may be two machines or the two sides of a comparison.
absl::StatusOr<const LogStream*> ChooseStream(std::span<const LogStream> streams,
                                              const std::string& path,
                                              const formats::Options& options) {
  const LogStream* best = streams.data();
  if (streams.size() == 1) return best;
  const LogStream* rival = nullptr;
  Yield most = Yield::kNothing;
  for (const LogStream& stream : streams) {
    const Yield yield = YieldOf(stream, path, options);
    if (yield > most) {
      most = yield;
      best = &stream;
      rival = nullptr;
    } else if (yield == most && rival == nullptr) {
      rival = &stream;
    }
  }
  if (rival == nullptr || most < Yield::kTable) return best;
  return repair::DifferentPrefixes(path, {best->prefix, best->numbers[0]},
                                   {rival->prefix, rival->numbers[0]});
}

// The stream's text with each line where it is in the file.
std::string InPlace(const LogStream& stream) {
  std::string text;
  std::string_view rest = stream.text;
  int64_t last = 0;
  for (const int64_t number : stream.numbers) {
    const std::string_view line = rest.substr(0, rest.find('\n') + 1);
    rest.remove_prefix(line.size());
    text.append(number - last - 1, '\n').append(line);
    last = number;
  }
  return text;
}

}  // namespace

absl::StatusOr<std::optional<formats::FoundResults>> ParseOtherFormats(
    std::string_view text, const std::string& path, const formats::Options& options,
    bool likely_go) {
  const std::vector<LogStream> streams = repair::SplitLog(text);
  if (streams.empty()) {
    return formats::ParseText({.text = text, .may_be_table = !likely_go}, path, options);
  }
  // Go's results win here as they do in a text with no prefixes.
  if (likely_go) return std::nullopt;
  ASSIGN_OR_RETURN(const LogStream* stream, ChooseStream(streams, path, options));
  std::string own = InPlace(*stream);
  // A reader may have to know that the text breaks off.
  if (!text.ends_with('\n') && stream->numbers.back() > std::ranges::count(text, '\n')) {
    own.pop_back();
  }
  return formats::ParseText({.text = own, .own_lines = stream->numbers}, path, options);
}

}  // namespace benchsieve
