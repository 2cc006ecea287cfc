// Reads a log in blocks of whole lines, cleaned so that patterns see plain UTF-8 text.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/block_reader.h"
#include "io/source.h"

namespace benchsieve::extract {

// CR LF and a lone CR become LF, and an invalid byte becomes U+FFFD. Terminal escapes are removed,
// and so are byte order marks and NULs that start a line.
//
//   LogText log(source, {});
//   while (log.Next()) Use(log.text());
//   return log.Finish(path, lines_seen);
class LogText {
 public:
  struct Options {
    bool keeps_escapes = false;
    size_t block_size = BlockReader::kUsualSize;
  };

  // `source` must outlive this.
  LogText(Source& source, Options options);

  // Returns false at the end, and on failure.
  bool Next();

  // The text lasts until the next block is read. The log's last line may lack a line feed.
  std::string_view text() const { return text_; }

  absl::Status Finish(std::string_view path, int64_t lines_seen) const {
    return reader_.Finish(path, lines_seen);
  }

 private:
  void Clean();

  bool keeps_escapes_;
  std::unique_ptr<Source> line_feeds_only_;
  BlockReader reader_;
  Block block_;
  std::string cleaned_;
  std::string_view text_;
};

}  // namespace benchsieve::extract
