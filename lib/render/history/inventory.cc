#include "render/history/inventory.h"

#include <algorithm>
#include <map>

#include "git/revisions.h"
#include "render/common/json_values.h"
#include "render/common/log_text.h"
#include "render/common/text_grid.h"
#include "text/strings.h"

namespace benchsieve::history {
namespace {

std::string SizeText(double bytes) {
  return bytes < 1e6 ? absl::StrFormat("%.1f kB", bytes / 1e3)
                     : absl::StrFormat("%.1f MB", bytes / 1e6);
}

std::string RemarksOn(const StoredCommit& commit) {
  std::vector<std::string> remarks;
  if (commit.failures > 0) remarks.push_back(Counted(commit.failures, "failure"));
  if (commit.pairs > 0) remarks.push_back(Counted(commit.pairs, "pair"));
  if (commit.acceptances > 0) remarks.emplace_back("accepted");
  if (!commit.is_ancestor)
    remarks.emplace_back(commit.subject ? "not on this branch" : "not in this clone");
  return remarks.empty() ? "" : Concat('(', Join(remarks, ", "), ')');
}

}  // namespace

void WriteInventoryText(const Inventory& inventory, Output& out) {
  TextGrid grid;
  const auto add_line = [&](std::string hash, std::string benchmarks, std::string samples,
                            std::string machines, std::string_view subject) {
    grid.NewLine();
    grid.Add({0, std::move(hash)});
    grid.Add({1, std::move(benchmarks), "  ", Align::kRight});
    grid.Add({2, std::move(samples), "  ", Align::kRight});
    grid.Add({3, std::move(machines), "  "});
    grid.Add({4, SafeForCiLog(Trim(subject)), "  "});
  };
  if (!inventory.commits.empty()) add_line("commit", "benchmarks", "samples", "machine", "subject");
  std::set<std::string_view> machines;
  for (const StoredCommit& commit : inventory.commits) {
    machines.insert(commit.machines.begin(), commit.machines.end());
    add_line(git::Abbreviated(commit.hash), std::to_string(commit.benchmarks),
             std::to_string(commit.samples),
             commit.machines.empty() ? "-" : SafeForCiLog(Join(commit.machines, ", ")),
             Concat(Shortened(commit.subject.value_or(""), 50), ' ', RemarksOn(commit)));
  }
  grid.Write(out);
  if (inventory.commits.empty()) {
    return out.Write(
        "No results are stored in this clone. `benchsieve history pull` fetches the team's.\n");
  }
  out.Write(
      Concat('\n', Counted(inventory.commits.size(), "commit"),
             machines.empty() ? "" : " on " + Counted(machines.size(), "machine"), ", in ",
             Counted(inventory.files, "file"), ": ",
             SizeText(static_cast<double>(inventory.text_bytes)), " of text",
             inventory.disk_bytes > 0
                 ? Concat(", ", SizeText(static_cast<double>(inventory.disk_bytes)), " in git")
                 : "",
             '\n'));
}

void WriteInventoryJson(const Inventory& inventory, Output& out) {
  JsonWriter json;
  json.BeginObject().Key("version").Integer(1).Key("command").String("history");
  json.Key("files").Count(inventory.files).Key("text_bytes").Count(inventory.text_bytes);
  json.Key("disk_bytes").Integer(inventory.disk_bytes).Key("commits").BeginArray();
  for (const StoredCommit& commit : inventory.commits) {
    json.BeginObject().Key("commit").String(commit.hash);
    WriteOptionalText(json.Key("subject"), commit.subject.value_or(""));
    json.Key("on_branch").Bool(commit.is_ancestor).Key("machines").Strings(commit.machines);
    json.Key("benchmarks").Count(commit.benchmarks).Key("samples").Count(commit.samples);
    json.Key("failures").Count(commit.failures).Key("pairs").Count(commit.pairs);
    json.Key("acceptances").Count(commit.acceptances).EndObject();
  }
  out.Write(json.EndArray().EndObject().Finish());
}

}  // namespace benchsieve::history
