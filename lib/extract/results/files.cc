#include "extract/results/files.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "extract/parsers/identifier.h"
#include "extract/results/scan.h"
#include "io/decode.h"
#include "io/glob.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

namespace fs = std::filesystem;

fs::file_type TypeOf(const std::string& path) {
  std::error_code ignored;
  return path == "-" ? fs::file_type::fifo : fs::status(path, ignored).type();
}

// Returns one text for all spellings of a path. Links are not resolved, since each has a name of
// its own in `per_file`.
std::string IdentityOf(const std::string& path) {
  if (path == "-") return path;
  std::error_code error;
  const fs::path whole = fs::path(".") / path;
  const fs::path folder = fs::canonical(whole.parent_path(), error);
  return error ? path : (folder / whole.filename()).string();
}

std::vector<std::string> Matches(const std::string& glob, const std::string& directory) {
  if (glob.starts_with('/')) return ExpandGlob(glob);
  std::string base;
  for (const char c : directory) Append(base, IsGlob({&c, 1}) || c == '\\' ? "\\" : "", c);
  std::vector<std::string> paths = ExpandGlob(Concat(base, base.ends_with('/') ? "" : "/", glob));
  for (std::string& path : paths) {
    if (directory == "." && path != "./-") path.erase(0, 2);
  }
  return paths;
}

// A pattern that spells out the escape character wants to see the colours.
bool WantsEscapes(const std::optional<expr::Pattern>& pattern) {
  static const expr::Pattern escape = *expr::Pattern::Compile(R"(\x1B|\\(033|x\{?0*1[bB]))");
  return pattern && escape.IsFoundIn(pattern->text());
}

bool KeyWantsEscapes(const Key* key) {
  const auto* const parser = std::get_if<LineParser>(&key->parser);
  return std::ranges::any_of(key->window, WantsEscapes) ||
         (parser &&
          (WantsEscapes(parser->needs) || std::ranges::any_of(parser->headings, WantsEscapes)));
}

std::string StemOf(const std::string& path) { return ToIdentifier(fs::path(path).stem().string()); }

std::vector<SearchedFile> FilesOf(const Key& key, const RunFiles& run,
                                  const std::string& log_identity) {
  std::vector<SearchedFile> files;
  std::set<std::string> identities;
  for (const std::string& glob : key.files) {
    std::vector<std::string> paths =
        glob == kRunLog ? std::vector{run.log} : Matches(glob, run.Directory());
    if (glob != kRunLog && !std::holds_alternative<PresenceParser>(key.parser)) {
      std::erase_if(paths, [](auto& path) { return TypeOf(path) == fs::file_type::directory; });
    }
    if (paths.empty()) files.push_back({.path = glob, .name = StemOf(glob), .exists = false});
    for (const std::string& path : paths) {
      if (!identities.insert(path == run.log ? log_identity : IdentityOf(path)).second) continue;
      files.push_back({.path = path, .name = glob == kRunLog ? "run" : StemOf(path)});
    }
  }
  return files;
}

// A file that got `_2` under an earlier key keeps it, so that its values stay together. `renamed`
// holds those names by path.
void SettleClashes(std::span<SearchedFile> files, std::map<std::string, std::string>& renamed) {
  std::set<std::string> taken;
  for (const bool named_before : {true, false}) {
    for (SearchedFile& file : files) {
      const auto earlier = renamed.find(file.path);
      if (!file.exists || (earlier != renamed.end()) != named_before) continue;
      const std::string stem = file.name;
      file.name = UniqueIdentifier(named_before ? earlier->second : stem, taken);
      if (file.name != stem) renamed.emplace(file.path, file.name);
    }
  }
}

// The keys that read one file, and where each wants its outcome.
struct Readers {
  std::vector<const Key*> keys;
  std::vector<SearchedFile*> files;
};

// `text`, if set, stands for the file.
absl::Status ReadFor(const Readers& readers, std::optional<std::string_view> text) {
  const std::string& path = readers.files[0]->path;
  ASSIGN_OR_RETURN(std::unique_ptr<Source> file,
                   text ? std::make_unique<TextSource>(*text) : OpenFile(path));
  const Source* const raw = file.get();
  ASSIGN_OR_RETURN(const std::unique_ptr<Source> source, Decode(std::move(file), path));
  // Only the checksum at the end of a packed file tells whether its start was sound.
  const ScanOptions options = {
      .text = {.keeps_escapes = std::ranges::any_of(readers.keys, KeyWantsEscapes)},
      .may_stop_early = source.get() == raw && TypeOf(path) == fs::file_type::regular};
  ASSIGN_OR_RETURN(std::vector<FileOutcome> outcomes, Scan(*source, path, readers.keys, options));
  for (size_t i = 0; i < outcomes.size(); ++i) readers.files[i]->outcome = std::move(outcomes[i]);
  return absl::OkStatus();
}

FileOutcome Presence(const Key& key, bool exists) {
  return {.value = key.action->Apply(exists),
          .matched = exists,
          .explanation = exists ? "the file exists" : "no file matches"};
}

}  // namespace

std::string RunFiles::Directory() const {
  if (!directory.empty()) return directory;
  const std::string folder = fs::path(log).parent_path().string();
  return folder.empty() ? "." : folder;
}

bool ReadsLog(std::span<const Key> keys) {
  return std::ranges::any_of(
      keys, [](const Key& key) { return std::ranges::count(key.files, kRunLog) > 0; });
}

absl::StatusOr<std::vector<std::vector<SearchedFile>>> ReadFiles(std::span<const Key> keys,
                                                                 const RunFiles& run) {
  if (TypeOf(run.Directory()) != fs::file_type::directory && !run.directory.empty()) {
    return Error("--dir: %s is no folder", Quoted(run.directory));
  }
  // Most keys read the log, and finding an identity takes several system calls.
  const std::string log = IdentityOf(run.log);
  std::map<std::string, std::string> renamed;
  std::vector<std::vector<SearchedFile>> files_by_key;
  files_by_key.reserve(keys.size());
  std::map<std::string, Readers> readers_by_file;
  for (const Key& key : keys) {
    SettleClashes(files_by_key.emplace_back(FilesOf(key, run, log)), renamed);
    for (SearchedFile& file : files_by_key.back()) {
      if (std::holds_alternative<PresenceParser>(key.parser)) {
        file.outcome = Presence(key, file.exists);
      } else if (file.exists) {
        Readers& readers = readers_by_file[file.path == run.log ? log : IdentityOf(file.path)];
        readers.keys.push_back(&key);
        readers.files.push_back(&file);
      } else {
        file.outcome = {.explanation = "no file matches in " + Quoted(run.Directory()),
                        .failed = true};
      }
    }
  }

  if (!run.log.empty() && !run.log_text && !readers_by_file.contains(log))
    RETURN_IF_ERROR(OpenFile(run.log).status());
  for (const auto& [identity, readers] : readers_by_file) {
    const absl::Status read = ReadFor(readers, identity == log ? run.log_text : std::nullopt);
    if (read.ok()) continue;
    if (identity == log) return read;
    for (size_t i = 0; i < readers.keys.size(); ++i) {
      readers.files[i]->outcome = {.value = readers.keys[i]->action->Apply({}),
                                   .explanation = MessageOf(read),
                                   .failed = true};
    }
  }
  return files_by_key;
}

}  // namespace benchsieve::extract
