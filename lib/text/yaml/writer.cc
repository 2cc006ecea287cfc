#include "text/yaml/writer.h"

#include "yaml-cpp/emitter.h"

namespace benchsieve {
namespace {

void Emit(YAML::Emitter& out, const YamlNode& node) {
  if (node.is_null()) {
    out << YAML::Null;
  } else if (node.is_scalar()) {
    if (node.quoted) out << YAML::DoubleQuoted;
    out << node.text;
  } else {
    out << (node.is_map() ? YAML::BeginMap : YAML::BeginSeq);
    for (const YamlNode& item : node.items) {
      if (node.is_map()) out << YAML::Key << item.key << YAML::Value;
      Emit(out, item);
    }
    out << (node.is_map() ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

std::string WriteYaml(const YamlNode& root) {
  YAML::Emitter out;
  Emit(out, root);
  return std::string(out.c_str(), out.size()) + '\n';
}

}  // namespace benchsieve
