#include "formats/common/json_documents.h"

#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// Programs print `{1 2}` and `{ size: 3 }` too. That is text, not damage.
bool StartsDocument(std::string_view text) {
  if (ConsumePrefix(text, "[")) text = TrimLeft(text);
  if (!ConsumePrefix(text, "{")) return false;
  const std::string_view inside = TrimLeft(text);
  return text.starts_with('\n') || inside.empty() || inside[0] == '"' || inside[0] == '}';
}

}  // namespace

JsonDocuments FindJsonDocuments(std::string_view text) {
  JsonDocuments found;
  for (std::string_view rest = TrimLeft(text); !rest.empty();) {
    if (!StartsDocument(rest)) {
      found.has_other_text = true;
      const size_t end = rest.find('\n');
      rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + 1);
      continue;
    }
    JsonPrefix parsed = ParseJsonPrefix(text, text.size() - rest.size());
    if (!parsed.ok()) {
      found.has_other_text = true;
      found.damage = parsed.error;
      found.damage_offset = parsed.end;
      break;
    }
    found.whole.push_back(std::move(parsed.value));
    rest = TrimLeft(text.substr(parsed.end));
  }
  return found;
}

}  // namespace benchsieve::formats
