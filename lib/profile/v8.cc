#include "profile/v8.h"

#include <algorithm>
#include <map>

#include "io/source.h"
#include "text/json/value.h"

namespace benchsieve::profile {

absl::StatusOr<Profile> ReadV8Profile(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  ASSIGN_OR_RETURN(const JsonValue root, ParseJson(text, path));
  ASSIGN_OR_RETURN(const std::span<const JsonValue> nodes, root.ArrayAt("nodes"));
  std::map<std::string, const JsonValue*> parents;  // By id.
  for (const JsonValue& node : nodes) {
    for (const JsonValue& child : node["children"].items()) parents[child.text()] = &node;
  }
  Profile profile;
  for (const JsonValue& leaf : nodes) {
    Stack stack = {.weight = leaf["hitCount"].AsNumber().value_or(0)};
    // The one node without a parent is `(root)`.
    for (const JsonValue* node = &leaf; stack.weight > 0 && parents.contains((*node)["id"].text());
         node = parents[(*node)["id"].text()]) {
      if (stack.frames.size() > nodes.size()) return Error("%s: the nodes form a circle", path);
      const JsonValue& frame = (*node)["callFrame"];
      const std::string& name = frame["functionName"].text();
      stack.frames.push_back({name.empty() ? "(anonymous)" : name, frame["url"].text(),
                              static_cast<int>(frame["lineNumber"].AsInteger().value_or(-1)) + 1});
    }
    std::ranges::reverse(stack.frames);
    if (!stack.frames.empty()) profile.push_back(std::move(stack));
  }
  return profile;
}

}  // namespace benchsieve::profile
