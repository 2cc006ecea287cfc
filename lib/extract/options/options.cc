#include "extract/options/options.h"

#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve::extract {

using Type = Option::Type;

absl::StatusOr<Options::Setting> Options::ReadSetting(const Option& option, const YamlNode& node,
                                                      const YamlPlace& place) {
  const bool is_list = option.type == Type::kTexts || option.type == Type::kPatterns;
  Setting setting = {.line = node.line};
  for (const YamlNode& item : is_list ? ItemsOf(node) : std::span(&node, 1)) {
    std::string& text = setting.texts.emplace_back();
    if (!item.is_null()) {
      ASSIGN_OR_RETURN(text, place.In(option.name).TextOf(item));
    }
    if (option.type == Type::kPattern || option.type == Type::kPatterns) {
      ASSIGN_OR_RETURN(setting.patterns.emplace_back(),
                       place.At(item.line).Blame(expr::Pattern::Compile(text)));
    }
    if (option.type != Type::kChoice) continue;
    if (const std::vector<Choice> choices = option.choices(); !FindByName(choices, text)) {
      return place.At(item.line).Blame(UnknownWord(option.name, text, NamesOf(choices)));
    }
  }
  return setting;
}

absl::StatusOr<Options> Options::Read(std::span<const Option> known, const YamlNode& key,
                                      const YamlNode& defaults, const YamlPlace& place) {
  RETURN_IF_ERROR(place.ExpectKeys(key, NamesOf(known), "option"));
  Options options;
  for (const Option& option : known) {
    const YamlNode fallback = {.kind = YamlNode::Kind::kScalar,
                               .line = key.key_line,
                               .text = std::string(option.fallback)};
    const YamlNode* node = FindSetMember(key, option.name);
    if (node == nullptr) node = FindSetMember(defaults, option.name);
    Setting& setting = options.settings_[option.name];
    setting.line = key.key_line;
    if (node == nullptr && option.required) {
      return place.Fault(key.key_line, Concat("the option ", option.name, " is required"));
    }
    if (node == nullptr && option.fallback.empty()) continue;
    ASSIGN_OR_RETURN(setting, ReadSetting(option, node ? *node : fallback, place));
  }
  return options;
}

std::string Options::Text(std::string_view name) const {
  return Texts(name).empty() ? "" : Texts(name).front();
}

bool Options::Flag(std::string_view name) const {
  const std::string text = Text(name);
  return EqualsIgnoringCase(text, "true") || EqualsIgnoringCase(text, "yes") ||
         EqualsIgnoringCase(text, "on");
}

std::optional<expr::Pattern> Options::Pattern(std::string_view name) const {
  return Text(name).empty() ? std::nullopt : std::optional(Patterns(name).front());
}

}  // namespace benchsieve::extract
