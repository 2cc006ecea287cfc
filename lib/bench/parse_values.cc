#include <functional>

#include "benchsieve/bench.h"
#include "record/typed_value.h"

namespace benchsieve::bench {

std::vector<ValueParser> DefaultValueParsers() {
  std::vector<ValueParser> parsers;
  for (const TypedParser parse : DefaultTypedParsers()) {
    parsers.emplace_back([parse](std::string_view text) {
      const std::optional<TypedValue> typed = parse(text);
      return typed ? std::visit([](auto value) { return std::any(value); }, *typed) : std::any();
    });
  }
  return parsers;
}

void ParseValues(std::span<Benchmark> benchmarks, const std::vector<ValueParser>& parsers) {
  // ParseWithFirstFit takes parsers that refuse a text with nullopt, not with an empty value.
  std::vector<std::function<std::optional<std::any>(std::string_view)>> in_order;
  in_order.reserve(parsers.size());
  for (const ValueParser& parse : parsers) {
    in_order.emplace_back([&parse](std::string_view text) {
      std::any value = parse(text);
      return value.has_value() ? std::optional(std::move(value)) : std::nullopt;
    });
  }

  std::map<std::string_view, std::vector<Config*>> by_key;
  for (Benchmark& benchmark : benchmarks) {
    for (auto& [key, config] : benchmark.config) by_key[key].push_back(&config);
  }
  for (const auto& [key, configs] : by_key) {
    std::vector<std::string_view> texts;
    texts.reserve(configs.size());
    for (const Config* config : configs) texts.emplace_back(config->raw_value);
    std::optional<std::vector<std::any>> values = ParseWithFirstFit<std::any>(texts, in_order);
    for (size_t i = 0; i < configs.size(); ++i) {
      configs[i]->value = values ? std::move((*values)[i]) : std::any(configs[i]->raw_value);
    }
  }
}

}  // namespace benchsieve::bench
