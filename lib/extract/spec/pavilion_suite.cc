#include "extract/spec/pavilion_suite.h"

#include <algorithm>
#include <set>

#include "extract/options/options.h"
#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve::extract {
namespace {

constexpr std::string_view kSections[] = {"result_parse", "result_evaluate", "variables",
                                          "benchmarks"};
constexpr std::string_view kTestKeys[] = {"result_parse", "result_evaluate", "variables",
                                          "benchmarks", "inherits_from"};

bool IsSection(std::string_view key) { return std::ranges::count(kSections, key) > 0; }

bool LooksLikeTest(const YamlNode& node) {
  return node.Find("result_parse") || node.Find("result_evaluate") || node.Find("inherits_from");
}

// A suite may have a test called `benchmarks`, and a plain spec may misspell its only section.
bool IsPlain(const YamlNode& root, const std::string& wanted) {
  if (root.Find(wanted)) return false;
  return std::ranges::any_of(root.items, [](const YamlNode& member) {
    const bool is_misspelt =
        NearestWord(member.key, kSections).starts_with("result_") && member.key.size() > 9;
    return (IsSection(member.key) || is_misspelt) && !LooksLikeTest(member);
  });
}

void SpellBooleans(YamlNode& node) {
  for (const char* const spelling : {"True", "False"}) {
    if (!node.quoted && EqualsIgnoringCase(node.text, spelling)) node.text = spelling;
  }
  for (YamlNode& item : node.items) SpellBooleans(item);
}

std::vector<std::string_view> TestNames(const YamlNode& root, bool with_hidden) {
  std::vector<std::string_view> names;
  for (const YamlNode& test : root.items) {
    if (with_hidden || !test.key.starts_with('_')) names.push_back(test.key);
  }
  return names;
}

absl::StatusOr<const YamlNode*> ChooseTest(const YamlNode& root, const std::string& wanted,
                                           const YamlPlace& file) {
  std::vector<std::string_view> names = TestNames(root, /*with_hidden=*/false);
  if (wanted.empty() && names.size() == 1) return root.Find(names[0]);
  if (const YamlNode* test = root.Find(wanted)) return test;
  if (names.empty()) names = TestNames(root, /*with_hidden=*/true);
  const std::string problem = wanted.empty() ? "this is a suite" : "unknown test " + wanted;
  return file.Fault(root.line, Concat(problem, "; pick a test with --test: ",
                                      ListAlternatives(names), DidYouMean(wanted, names)));
}

// The test, then its parent, and so on.
absl::StatusOr<std::vector<const YamlNode*>> ChainOf(const YamlNode* test, const YamlNode& root,
                                                     const YamlPlace& file) {
  std::vector<const YamlNode*> chain;
  std::set<const YamlNode*> seen;
  while (true) {
    RETURN_IF_ERROR(file.In(test->key).ExpectMap(*test));
    chain.push_back(test);
    seen.insert(test);
    const YamlNode* const link = FindSetMember(*test, "inherits_from");
    if (link == nullptr) return chain;
    const YamlPlace place = file.In(test->key).In(link->key);
    ASSIGN_OR_RETURN(const std::string parent, place.TextOf(*link));
    test = root.Find(parent);
    if (test == nullptr) {
      return place.At(link->line).Blame(UnknownWord("test", parent, TestNames(root, true)));
    }
    if (seen.contains(test)) {
      return place.Fault(link->line, Concat("a loop: ", parent, " inherits from itself"));
    }
  }
}

void Inherit(const YamlNode& test, PickedTest& picked) {
  YamlNode sections = {.kind = YamlNode::Kind::kMap};
  for (const YamlNode& member : test.items) {
    const std::string_view nearest = NearestWord(member.key, kTestKeys);
    if (member.key == "variables") {
      picked.variables.push_back(member);
    } else if (member.key == "permute_on") {
      MergeInto(picked.permute_on, member);
    } else if (IsSection(member.key)) {
      sections.items.push_back(member);
    } else if (!nearest.empty() && nearest != member.key) {
      picked.warnings.push_back({.line = member.key_line,
                                 .message = Concat("the section ", member.key, " is skipped",
                                                   DidYouMean(member.key, kTestKeys))});
    }
  }
  MergeInto(picked.sections, sections);
}

}  // namespace

void MergeInto(YamlNode& parent, const YamlNode& child) {
  if (child.is_null()) return;
  if (!parent.is_map() || !child.is_map()) {
    parent = child;
    return;
  }
  for (const YamlNode& member : child.items) {
    const auto inherited = std::ranges::find(parent.items, member.key, &YamlNode::key);
    if (inherited == parent.items.end()) {
      parent.items.push_back(member);
    } else {
      MergeInto(*inherited, member);
    }
  }
}

absl::StatusOr<PickedTest> PickTest(YamlNode root, const std::string& wanted,
                                    const YamlPlace& file) {
  if (!root.is_map() || root.items.empty()) {
    return file.Fault(root.line, Concat("expected a spec, which is a map with result_parse, but "
                                        "this is ",
                                        root.is_map() ? "empty" : root.Describe()));
  }
  SpellBooleans(root);
  PickedTest picked;
  if (IsPlain(root, wanted)) {
    RETURN_IF_ERROR(file.ExpectKeys(root, kSections, "section"));
    if (!wanted.empty()) {
      return file.Fault(root.line, Concat("--test ", wanted, ": this is a plain spec, no suite"));
    }
    Inherit(root, picked);
    return picked;
  }
  ASSIGN_OR_RETURN(const YamlNode* test, ChooseTest(root, wanted, file));
  ASSIGN_OR_RETURN(const auto chain, ChainOf(test, root, file));
  picked.name = test->key;
  for (auto link = chain.rbegin(); link != chain.rend(); ++link) Inherit(**link, picked);
  return picked;
}

}  // namespace benchsieve::extract
