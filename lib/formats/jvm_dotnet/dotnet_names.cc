#include "formats/jvm_dotnet/dotnet_names.h"

#include <string>
#include <vector>

#include "text/strings.h"

namespace benchsieve::formats {

NameBuilder DotnetMethodName(std::string_view type, std::string_view method) {
  if (method.size() > 2 && method.starts_with('\'') && method.ends_with('\'')) {
    method = method.substr(1, method.size() - 2);
  }
  return NameBuilder(Concat(type, type.empty() ? "" : ".", method));
}

// Nothing is escaped, so a piece without `=` is the rest of a value.
void AddParameterList(std::string_view list, NameBuilder& name) {
  std::vector<std::string> parameters;
  for (const std::string_view piece : Split(list, '&')) {
    if (piece.find('=') != std::string_view::npos || parameters.empty()) {
      parameters.emplace_back(piece);
    } else {
      Append(parameters.back(), '&', piece);
    }
  }
  for (const std::string_view parameter : parameters) {
    const size_t equals = parameter.find('=');
    equals == std::string_view::npos
        ? name.Path(parameter)
        : name.Parameter(parameter.substr(0, equals), parameter.substr(equals + 1));
  }
}

}  // namespace benchsieve::formats
