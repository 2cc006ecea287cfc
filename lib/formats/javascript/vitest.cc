// What `vitest bench` writes: with `--outputJson` from version 1.6 to 4, and with `--reporter=json`
// before and since.

#include <algorithm>
#include <string>
#include <vector>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr std::string_view kTitleSeparator = " > ";

// The folder that the name of a file is relative to. Two projects of a workspace may have files
// and benchmarks with the same names.
struct ProjectFolder {
  std::string_view last_part;
  std::string_view own_parts;  // Those that the other folders of the report do not all have.

  // The checkout's own path differs from run to run, so it never enters a name.
  NameBuilder Place(NameBuilder name) const {
    name.TellApartBy(last_part);
    return own_parts.empty() ? name : name.Qualify("dir", own_parts);
  }
};

std::vector<ProjectFolder> ProjectFoldersOf(std::span<const std::string_view> paths) {
  size_t shared = paths.empty() ? 0 : paths[0].size();
  for (const std::string_view path : paths) {
    shared = std::min<size_t>(shared, std::ranges::mismatch(path, paths[0]).in1 - path.begin());
  }
  const bool differ = std::ranges::any_of(paths, [&](auto path) { return path != paths[0]; });
  std::vector<ProjectFolder> folders;
  for (std::string_view path : paths) {
    const size_t start = path.substr(0, shared).rfind('/') + 1;
    if (path.ends_with('/')) path.remove_suffix(1);
    const std::string_view own_parts = start < path.size() ? path.substr(start) : ".";
    folders.push_back({path.substr(path.rfind('/') + 1), differ ? own_parts : ""});
  }
  return folders;
}

NameBuilder NameOfTitles(std::string_view titles) {
  NameBuilder name;
  for (size_t at; (at = titles.find(kTitleSeparator)) != kNowhere;) {
    name.Path(titles.substr(0, at));
    titles.remove_prefix(at + kTitleSeparator.size());
  }
  return name.Path(titles);
}

// A group's full name is its file's, and then the titles of the suites.
std::string_view FileOfGroup(const JsonValue& group) {
  const std::string_view full_name = StringOrEmpty(group["fullName"]);
  return full_name.substr(0, full_name.find(kTitleSeparator));
}

absl::Status ReadVitestBenchmark(const NameBuilder& name, const JsonValue& benchmark,
                                 Collector& out) {
  if (benchmark["rank"].exists() && !benchmark["mean"].exists() && !benchmark["median"].exists() &&
      benchmark["samples"].items().empty()) {
    out.Fail(name, "it has no figures, so it threw an error");
    return absl::OkStatus();
  }
  return AddTimes(benchmark, {"samples", "median", "mean", "ms"}, name, 1, out);
}

// The earliest reports have the title of each suite, and no files.
absl::Status ReadEarlySuite(const JsonValue& suite, Collector& out) {
  for (const JsonValue& benchmark : suite.items()) {
    out.AtOffset(benchmark.offset());
    ASSIGN_OR_RETURN(const std::string_view title, benchmark.StringAt("name"));
    const NameBuilder name = out.Distinct(NameBuilder(suite.key()).Path(title));
    RETURN_IF_ERROR(ReadVitestBenchmark(name, benchmark, out));
  }
  return absl::OkStatus();
}

absl::Status ReadGroup(const ProjectFolder& folder, const JsonValue& group, Collector& out) {
  ASSIGN_OR_RETURN(std::string_view titles, group.StringAt("fullName"));
  out.Configure(FileOfGroup(group), "");
  titles.remove_prefix(FileOfGroup(group).size());
  ConsumePrefix(titles, kTitleSeparator);
  ASSIGN_OR_RETURN(const auto benchmarks, group.ArrayAt("benchmarks"));
  for (const JsonValue& benchmark : benchmarks) {
    out.AtOffset(benchmark.offset());
    ASSIGN_OR_RETURN(const std::string_view title, benchmark.StringAt("name"));
    const NameBuilder name = out.Distinct(folder.Place(NameOfTitles(titles).Path(title)),
                                          StringOrEmpty(benchmark["id"]));
    RETURN_IF_ERROR(ReadVitestBenchmark(name, benchmark, out));
  }
  return absl::OkStatus();
}

absl::Status ReadOutputJson(std::span<const JsonValue> files, Collector& out) {
  std::vector<std::string_view> roots;
  for (const JsonValue& file : files) {
    std::string_view root = StringOrEmpty(file["filepath"]);
    const auto groups = file["groups"].items();
    const std::string_view name = groups.empty() ? "" : FileOfGroup(groups[0]);
    root = !name.empty() && root.ends_with(name) ? root.substr(0, root.size() - name.size())
                                                 : root.substr(0, root.rfind('/') + 1);
    roots.push_back(root);
  }
  const std::vector<ProjectFolder> folders = ProjectFoldersOf(roots);
  for (size_t i = 0; i < files.size(); ++i) {
    out.AtOffset(files[i].offset());
    ASSIGN_OR_RETURN(const auto groups, files[i].ArrayAt("groups"));
    RETURN_IF_ERROR(ReadEach(groups, std::bind_front(ReadGroup, folders[i]), out));
  }
  return absl::OkStatus();
}

std::string_view FirstLineOf(const JsonValue& message) {
  const std::string_view text = StringOrEmpty(message);
  return text.substr(0, text.find('\n'));
}

absl::Status ReadTest(const ProjectFolder& folder, const JsonValue& test, Collector& out) {
  NameBuilder test_name;
  for (const JsonValue& title : test["ancestorTitles"].items()) test_name.Path(title.text());
  test_name.Path(StringOrEmpty(test["title"]));
  if (StringOrEmpty(test["status"]) == "failed") {
    const auto messages = test["failureMessages"].items();
    out.Fail(folder.Place(test_name), messages.empty() ? "" : FirstLineOf(messages[0]));
  }
  ASSIGN_OR_RETURN(const auto benchmarks, ItemsOf(test["benchmarks"], "benchmarks"));
  for (const JsonValue& benchmark : benchmarks) {
    ASSIGN_OR_RETURN(const auto tasks, benchmark.ArrayAt("tasks"));
    for (const JsonValue& task : tasks) {
      out.AtOffset(task.offset());
      ASSIGN_OR_RETURN(const std::string_view title, task.StringAt("name"));
      const NameBuilder name = out.Distinct(folder.Place(NameBuilder(test_name).Path(title)));
      if (task["fromStore"].AsBool().value_or(false)) {
        out.Skip(name, "it is a stored result, and did not run");
      } else {
        RETURN_IF_ERROR(AddTimes(task["latency"], {"samples", "p50", "mean", "ms"}, name, 1, out));
      }
    }
  }
  return absl::OkStatus();
}

// This report has only whole paths, so a file's own name stands for its package.
absl::Status ReadTestReport(std::span<const JsonValue> files, Collector& out) {
  std::vector<std::string_view> roots;
  for (const JsonValue& file : files) {
    const std::string_view path = StringOrEmpty(file["name"]);
    roots.push_back(path.substr(0, path.rfind('/') + 1));
  }
  const std::vector<ProjectFolder> folders = ProjectFoldersOf(roots);
  for (size_t i = 0; i < files.size(); ++i) {
    out.AtOffset(files[i].offset());
    const std::string_view file_name = StringOrEmpty(files[i]["name"]).substr(roots[i].size());
    out.Configure(file_name, "");
    ASSIGN_OR_RETURN(const auto tests, files[i].ArrayAt("assertionResults"));
    // The file itself fails if it cannot be loaded, or if a hook throws.
    const auto has_failed = [](const JsonValue& one) { return one["status"].text() == "failed"; };
    if (has_failed(files[i]) && std::ranges::none_of(tests, has_failed)) {
      out.Fail(NameBuilder(file_name), FirstLineOf(files[i]["message"]));
    }
    RETURN_IF_ERROR(ReadEach(tests, std::bind_front(ReadTest, folders[i]), out));
  }
  return absl::OkStatus();
}

}  // namespace

bool IsVitest(const JsonValue& document) {
  const auto has_benchmarks = [](const JsonValue& file) {
    return AnyItemHas(file["assertionResults"], "benchmarks") || AnyItemHas(file, "hz");
  };
  return AnyItemHas(document["files"], "groups") ||
         std::ranges::any_of(document["testResults"].items(), has_benchmarks);
}

absl::Status ReadVitest(const JsonValue& document, Collector& out) {
  const JsonValue& results = document["testResults"];
  if (results.is_object()) return ReadEach(results.items(), ReadEarlySuite, out);
  return results.exists() ? ReadTestReport(results.items(), out)
                          : ReadOutputJson(document["files"].items(), out);
}

}  // namespace benchsieve::formats
