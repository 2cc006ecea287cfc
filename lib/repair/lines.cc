#include "repair/lines.h"

#include "io/block_reader.h"
#include "io/utf16.h"

namespace benchsieve::repair {

absl::Status ForEachLine(Source& source, std::string_view path,
                         const std::function<void(const TextLine&)>& take) {
  RETURN_IF_ERROR(source.Rewind());
  BlockReader reader(source);
  Block block;
  int64_t number = 0;
  while (reader.Next(block)) {
    for (std::string_view rest = block.text(); !rest.empty();) {
      const std::string_view text = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(text.size() + 1);
      RETURN_IF_ERROR(CheckNoUtf16(text, path, ++number));
      take({.text = text, .number = number, .unterminated = rest.empty() && block.unterminated()});
    }
  }
  return reader.Finish(path, number);
}

}  // namespace benchsieve::repair
