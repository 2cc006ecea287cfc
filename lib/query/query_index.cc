#include "query/query_index.h"

#include <algorithm>
#include <optional>

namespace benchsieve {
namespace {

using WordTests = std::vector<const Query*>;

// Tests of which at least one holds wherever the query matches, or nothing if there are none such.
std::optional<WordTests> NeededTests(const Query& query) {
  switch (query.kind) {
    case Query::Kind::kTest:
      if (query.words.empty()) return std::nullopt;
      if (!query.key.IsOfName() && query.key.kind != Key::Kind::kSetting) return std::nullopt;
      return WordTests{&query};
    case Query::Kind::kAll: {
      // Any operand will do, but a name sorts out more than a setting.
      std::optional<WordTests> best;
      for (const Query& operand : query.operands) {
        std::optional<WordTests> tests = NeededTests(operand);
        if (!tests) continue;
        if (tests->empty() || tests->front()->key.IsOfName()) return tests;
        if (!best) best = std::move(tests);
      }
      return best;
    }
    case Query::Kind::kAny: {
      WordTests all;
      for (const Query& operand : query.operands) {
        const std::optional<WordTests> tests = NeededTests(operand);
        if (!tests) return std::nullopt;
        all.insert(all.end(), tests->begin(), tests->end());
      }
      return all;
    }
    case Query::Kind::kNot:
      break;
  }
  return std::nullopt;
}

}  // namespace

void QueryIndex::Add(const Query& query) {
  const size_t number = count_++;
  const std::optional<WordTests> tests = NeededTests(query);
  if (!tests) return unfiled_.push_back(number);
  for (const Query* test : *tests) {
    KeyIndex& index = by_key_[test->key.text];
    index.key = test->key;
    for (const std::string& word : test->words) index.by_word[word].push_back(number);
  }
}

std::vector<size_t> QueryIndex::Candidates(const Catalog& catalog, ConfigId config,
                                           NameId name) const {
  std::vector<size_t> numbers = unfiled_;
  for (const auto& [spelling, index] : by_key_) {
    const auto filed = index.by_word.find(std::string(index.key.IsOfName()
                                                          ? index.key.ValueIn(catalog.names[name])
                                                          : catalog.ConfigValue(config, spelling)));
    if (filed == index.by_word.end()) continue;
    const auto added = numbers.insert(numbers.end(), filed->second.begin(), filed->second.end());
    std::inplace_merge(numbers.begin(), added, numbers.end());
  }
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

}  // namespace benchsieve
