// Evaluates a parsed query against measurements, and caches the answers.
#pragma once

#include <cstdint>
#include <vector>

#include "query/query.h"
#include "record/catalog.h"

namespace benchsieve {

// Decides a query for measurements. Each of its tests looks at a distinct name, configuration or
// unit once. One thread at a time; the catalog must outlive it.
class Matcher {
 public:
  // The answers that each test keeps. All of them take room for every name, which is too much
  // where there are as many matchers as names.
  enum class Keep : uint8_t { kAllAnswers, kLastAnswer };

  Matcher(const Query& query, const Catalog& catalog, Keep keep = Keep::kAllAnswers);

  // Sets the value of `.file`.
  void SetLabel(std::string_view label) { label_ = labels_.Intern(label); }

  // `.unit` matches `unit` as it is or tidied.
  bool Matches(ConfigId config, NameId name, UnitId unit) {
    return Evaluate(root_, {config, name, unit});
  }

 private:
  enum class Answer : uint8_t { kUnknown, kNo, kYes };

  struct Node {
    Query::Kind kind;
    std::vector<Node> operands;
    Key key;
    std::function<bool(std::string_view)> accepts;
    std::vector<Answer> answers;  // By the id of what the key looks at, from `first_id`.
    uint32_t first_id = 0;
  };
  struct MeasurementIds {
    ConfigId config;
    NameId name;
    UnitId unit;
  };

  static Node Compile(const Query& query);
  bool Evaluate(Node& node, MeasurementIds ids);
  uint32_t IdFor(const Key& key, MeasurementIds ids) const;
  bool Test(const Node& node, MeasurementIds ids) const;

  const Catalog& catalog_;
  Keep keep_;
  Node root_;
  StringTable labels_;
  uint32_t label_;
};

}  // namespace benchsieve
