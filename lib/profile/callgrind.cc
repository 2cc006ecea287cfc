#include "profile/callgrind.h"

#include <filesystem>
#include <map>

#include "io/source.h"
#include "profile/call_graph.h"
#include "profile/names.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::profile {
namespace {

// The format has lines `KEY=VALUE` that set the context, and lines `LINE COST`. The keys of a
// callee start with `c`, and after `calls=` the next cost is that of the call.
class CallgrindReader {
 public:
  void Read(std::string_view text) {
    std::map<std::string_view, std::string_view> context;
    for (const std::string_view line : Split(text, '\n')) {
      if (line.empty() || !IsDigit(line[0])) {
        const size_t equals = line.find('=');
        if (equals != kNowhere) context[line.substr(0, equals)] = line.substr(equals + 1);
        // These two mark code that was inlined from another file.
        if (line.starts_with("fn=")) context["fi"] = context["fl"];
        if (line.starts_with("fe=")) context["fi"] = context["fe"];
        continue;
      }
      const std::vector<std::string_view> fields = Split(line, ' ');
      const double cost = fields.size() > 1 ? ParseFloat(fields[1]).value : 0;
      const size_t index = IndexOf(context["ob"], context["fn"]);
      Frame& frame = graph_.functions[index].frame;
      if (frame.line == 0 && context["fi"] == context["fl"] && context["fl"] != "???") {
        frame.file = context["fl"];
        frame.line = static_cast<int>(ParseInteger(fields[0]).value);
      }
      if (context.erase("calls") == 0) {
        graph_.functions[index].own_cost += cost;
        continue;
      }
      const size_t callee =
          IndexOf(context[context.contains("cob") ? "cob" : "ob"], context["cfn"]);
      graph_.functions[callee].callers.push_back({index, cost});
      context.erase("cob");
    }
  }

  const CallGraph& graph() const { return graph_; }

 private:
  size_t IndexOf(std::string_view module, std::string_view function) {
    std::string name = function.starts_with("0x") ? UnnamedCodeIn(module) : std::string(function);
    const auto [entry, is_new] = indexes_.try_emplace(Concat(module, '\n', name), indexes_.size());
    if (is_new) graph_.functions.push_back({{std::move(name)}});
    return entry->second;
  }

  CallGraph graph_;
  std::map<std::string, size_t> indexes_;
};

}  // namespace

std::vector<std::string> CallgrindCommand(const std::string& folder) {
  return {"valgrind",
          "--quiet",
          "--tool=callgrind",
          "--trace-children=yes",
          "--demangle=no",
          "--compress-strings=no",
          "--compress-pos=no",
          "--separate-recs=1",
          Concat("--callgrind-out-file=", Join(Split(folder, '%'), "%%"), "/%p")};
}

absl::StatusOr<Profile> ReadCallgrind(const std::string& folder, const ToolRunner& run) {
  CallgrindReader reader;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    ASSIGN_OR_RETURN(const std::string text, ReadFile(entry.path()));
    reader.Read(text);
  }
  Profile profile = StacksOf(reader.graph());
  RETURN_IF_ERROR(Demangle(profile, run));
  return profile;
}

}  // namespace benchsieve::profile
