#include "formats/formats.h"

#include <algorithm>
#include <filesystem>

#include "formats/common/crashes.h"
#include "formats/common/readers.h"
#include "formats/common/record_entries.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr FormatInfo kTable = {kTableFormat,
                               "any table with a header: commas, semicolons, tabs or Markdown"};

bool Allows(const Options& options, std::string_view name) {
  return options.from.empty() || options.from == name;
}

bool Allows(const Options& options, const HarnessFormat& format) {
  return options.from.empty() ? !format.needs_from : options.from == format.name;
}

// The JSON documents in a log, or in several files that were joined into one.
struct JsonDocuments {
  std::vector<JsonValue> whole;
  bool has_other_text = false;  // A damaged document counts as other text.

  std::string damage;  // The fault of the first document that has one. The search ends there.
  size_t damage_offset = 0;

  bool empty() const { return whole.empty() && damage.empty(); }
};

// Programs print `{1 2}` and `{ size: 3 }` too. That is text, not damage.
bool StartsDocument(std::string_view text) {
  if (ConsumePrefix(text, "[")) text = TrimLeft(text);
  if (!ConsumePrefix(text, "{")) return false;
  const std::string_view inside = TrimLeft(text);
  return text.starts_with('\n') || inside.empty() || inside[0] == '"' || inside[0] == '}';
}

// A document is an object, or an array that starts with one. It starts a line or the text, or
// follows another document.
JsonDocuments FindJsonDocuments(std::string_view text) {
  JsonDocuments found;
  std::string_view rest = TrimLeft(text);
  // github-action-benchmark makes a script of its JSON.
  if (ConsumePrefix(rest, "window.BENCHMARK_DATA =")) rest = TrimLeft(rest);
  while (!rest.empty()) {
    if (!StartsDocument(rest)) {
      found.has_other_text = true;
      const size_t end = rest.find('\n');
      rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + 1);
      continue;
    }
    JsonPrefix parsed = ParseJsonPrefix(text, text.size() - rest.size());
    if (!parsed.ok()) {
      found.has_other_text = true;
      found.damage = parsed.error;
      found.damage_offset = parsed.end;
      break;
    }
    found.whole.push_back(std::move(parsed.value));
    rest = TrimLeft(text.substr(parsed.end));
  }
  return found;
}

// What a text holds, as far as that can be told without reading any result.
struct Contents {
  std::vector<const HarnessFormat*>
      line_formats;  // One log may have the output of several harnesses.
  JsonDocuments json;
};

Contents Detect(std::string_view text, const Options& options) {
  const bool may_be_json = std::ranges::any_of(kFormats, [&](const HarnessFormat& format) {
    return Allows(options, format) && format.reader.is_json != nullptr;
  });
  Contents contents = {.json = may_be_json ? FindJsonDocuments(text)
                                           : JsonDocuments{.has_other_text = true}};
  if (!contents.json.has_other_text) return contents;
  const auto is_in_text = [&](std::string_view mark) {
    return !mark.empty() && Contains(text, mark);
  };
  for (const HarnessFormat& format : kFormats) {
    if (Allows(options, format) && std::ranges::any_of(format.reader.marks, is_in_text)) {
      contents.line_formats.push_back(&format);
    }
  }
  return contents;
}

const HarnessFormat* FormatOf(const JsonValue& document, const Options& options) {
  for (const HarnessFormat& format : kFormats) {
    JsonTest* test = format.reader.is_json;
    if (Allows(options, format) && test != nullptr && test(document)) return &format;
  }
  return nullptr;
}

absl::Status ReadLines(const std::vector<const HarnessFormat*>& formats,
                       std::span<const int64_t> own_lines, Collector& out,
                       std::string_view& harness) {
  if (formats.empty()) return absl::OkStatus();
  std::vector<Line> lines = SplitLines(out.text());
  if (!own_lines.empty()) {
    std::erase_if(lines, [&](const Line& line) {
      return !std::ranges::binary_search(own_lines, line.number);
    });
  }
  for (const HarnessFormat* format : formats) {
    const bool is_first = !out.has_samples();
    out.StartRun();
    RETURN_IF_ERROR(out.WithPlace(format->reader.read_lines(lines, out)));
    if (is_first && out.has_samples()) harness = format->name;
  }
  if (!out.empty()) ReportCrashes(lines, out);
  return absl::OkStatus();
}

// Returns true if any document is in a known format.
absl::StatusOr<bool> ReadDocuments(const JsonDocuments& documents, Collector& out,
                                   std::string_view& harness) {
  if (!documents.damage.empty()) {
    out.AtOffset(documents.damage_offset);
    return out.WithPlace(
        Error("invalid JSON: %s; let the harness finish, and have it write to a file of its own",
              documents.damage));
  }
  bool known = false;
  for (const JsonValue& document : documents.whole) {
    const HarnessFormat* format = FormatOf(document, out.options());
    if (format == nullptr) continue;
    known = true;
    harness = format->name;
    out.Configure("", "");
    out.StartRun();
    out.AtOffset(document.offset());
    if (const absl::Status status = format->reader.read_json(document, out); !status.ok()) {
      return out.WithPlace(Error("%s; expected the JSON of %s, as the harness writes it",
                                 MessageOf(status), format->name));
    }
  }
  return known;
}

// The same run is often there in both forms, so reading both would count it twice.
void WarnOfUnreadDocuments(const JsonDocuments& documents, Collector& out) {
  for (const JsonValue& document : documents.whole) {
    if (const HarnessFormat* format = FormatOf(document, out.options())) {
      out.AtOffset(document.offset());
      return out.Warn(Concat("the JSON of ", format->name,
                             " is not read, because the file also has results as text; give it a "
                             "file of its own"));
    }
  }
}

FoundResults ResultsIn(Collector& out, std::string_view harness) {
  return {std::make_shared<const ParsedInput>(out.TakeParsed()), harness, out.has_samples()};
}

}  // namespace

std::vector<FormatInfo> AllFormats() {
  std::vector<FormatInfo> all;
  for (const HarnessFormat& format : kFormats) {
    if (!format.summary.empty()) all.push_back({format.name, format.summary});
  }
  all.push_back(kTable);
  return all;
}

absl::StatusOr<std::optional<FoundResults>> ParseText(const InputText& input,
                                                      const std::string& path,
                                                      const Options& options) {
  const Contents contents = Detect(input.text, options);
  Collector out(input.text, path, options);
  std::string_view harness;
  bool has_known_json = false;
  RETURN_IF_ERROR(ReadLines(contents.line_formats, input.own_lines, out, harness));
  if (out.has_samples()) {
    WarnOfUnreadDocuments(contents.json, out);
  } else if (!contents.json.empty()) {
    ASSIGN_OR_RETURN(has_known_json, ReadDocuments(contents.json, out, harness));
  } else if (out.empty() && input.may_be_table && Allows(options, kTable.name)) {
    RETURN_IF_ERROR(out.WithPlace(ReadTable(input.text, out)));
    if (out.has_samples()) harness = kTable.name;
  }
  if (has_known_json || !out.empty()) return ResultsIn(out, harness);

  const std::vector<FormatInfo> all = AllFormats();
  const FormatInfo* named = FindByName(all, options.from);
  if (named == nullptr || Trim(input.text).empty()) return std::nullopt;
  return Error("%s: no results in the format %s (%s); without --from the content decides",
               out.path(), named->name, named->summary);
}

bool StartsLikeGbenchJson(std::string_view head, const Options& options) {
  head = TrimLeft(head);
  return Allows(options, "gbench") && ConsumePrefix(head, "{") &&
         TrimLeft(head).starts_with(R"("context")");
}

std::optional<FoundResults> ParseIfOnlyGbenchJson(std::string_view text, const std::string& path,
                                                  const Options& options) {
  Collector out(text, path, options);
  if (!StreamGbenchJson(text, out)) return std::nullopt;
  return ResultsIn(out, "gbench");
}

void RecordResults(const FoundResults& found, const Options& options, Recorder& recorder) {
  if (!found.harness.empty()) recorder.catalog().harness = found.harness;
  RecordEntries(*found.parsed, options, recorder);
}

absl::StatusOr<bool> ReadDirectory(const Options& options, Recorder& recorder) {
  const std::string& path = recorder.input().path;
  std::error_code ignored;  // If the path is bad, opening it as a file will say so.
  if (path == "-" || !Allows(options, "criterion") ||
      !std::filesystem::is_directory(path, ignored)) {
    return false;
  }
  Collector out("", path, options);
  RETURN_IF_ERROR(ReadCriterionDirectory(out));
  recorder.catalog().harness = "criterion";
  RecordEntries(out.parsed(), options, recorder);
  return !out.empty();
}

}  // namespace benchsieve::formats
