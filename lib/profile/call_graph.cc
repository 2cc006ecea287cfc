#include "profile/call_graph.h"

#include <algorithm>

#include "io/source.h"
#include "text/json/value.h"

namespace benchsieve::profile {
namespace {

// `chain` starts with the function that spent the cost. A cost below `least` follows only the
// dearest caller, since the paths through a graph are too many to list.
void AddCallers(const CallGraph& graph, std::vector<size_t>& chain, double cost, double least,
                Profile& profile) {
  std::vector<CallGraph::Call> calls = graph.functions[chain.back()].callers;
  std::erase_if(calls, [&](const CallGraph::Call& call) {
    return call.cost <= 0 || std::ranges::count(chain, call.caller) > 0;
  });
  if (calls.empty()) {
    Stack& stack = profile.emplace_back(Stack{.weight = cost});
    for (const size_t index : chain) stack.frames.push_back(graph.functions[index].frame);
    std::ranges::reverse(stack.frames);
    return;
  }
  std::ranges::sort(calls, std::greater(), &CallGraph::Call::cost);
  double total = 0;
  for (const CallGraph::Call& call : calls) total += call.cost;
  for (; calls.size() > 1 && cost * calls.back().cost < least * total; calls.pop_back())
    total -= calls.back().cost;
  for (const CallGraph::Call& call : calls) {
    chain.push_back(call.caller);
    AddCallers(graph, chain, cost * call.cost / total, least, profile);
    chain.pop_back();
  }
}

}  // namespace

Profile StacksOf(const CallGraph& graph) {
  double total = 0;
  for (const CallGraph::Function& function : graph.functions) total += function.own_cost;
  Profile profile;
  for (size_t index = 0; index < graph.functions.size(); ++index) {
    std::vector<size_t> chain = {index};
    if (const double cost = graph.functions[index].own_cost; cost > 0)
      AddCallers(graph, chain, cost, total / 1000, profile);
  }
  return profile;
}

absl::StatusOr<Profile> ReadCProfile(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  ASSIGN_OR_RETURN(const JsonValue list, ParseJson(text, path));
  CallGraph graph = {std::vector<CallGraph::Function>(list.items().size())};
  for (size_t index = 0; index < graph.functions.size(); ++index) {
    const JsonValue& item = list.items()[index];
    graph.functions[index].frame = {item["name"].text(), item["file"].text(),
                                    static_cast<int>(item["line"].AsInteger().value_or(0))};
    ASSIGN_OR_RETURN(graph.functions[index].own_cost, item.NumberAt("own"));
    for (const JsonValue& call : item["calls"].items()) {
      const std::span<const JsonValue> pair = call.items();
      const size_t callee = pair.size() == 2 ? pair[0].AsInteger().value_or(-1) : SIZE_MAX;
      if (callee >= graph.functions.size()) return Error("%s: a call has no callee", path);
      graph.functions[callee].callers.push_back({index, pair[1].AsNumber().value_or(0)});
    }
  }
  return StacksOf(graph);
}

}  // namespace benchsieve::profile
