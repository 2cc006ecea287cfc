// Joins the lines that GitLab's job logs have split. A line there is `TIME 01O text`, where the tag
// names the stream: `O` is standard output and `E` standard error. A `+` after the tag continues
// the last line with the same tag.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "repair/lines.h"

namespace benchsieve::repair {

struct GitLabLine {
  std::string_view tag;
  bool continues = false;
  std::string_view text;
};

std::optional<GitLabLine> ParseGitLabLine(std::string_view line);

// Puts continued lines together again, under the time and number of their first piece.
class GitLabJoiner final : public LineSink {
 public:
  explicit GitLabJoiner(LineSink& next) : next_(next) {}

  void Add(const TextLine& line) override;
  void Flush() override;

 private:
  struct Pending {
    std::string text;
    TextLine line;  // Its own `text` is no longer valid.
  };

  void Release(std::string_view tag);

  LineSink& next_;
  std::map<std::string, Pending, std::less<>> pending_;  // By tag.
  std::string last_tag_;
};

}  // namespace benchsieve::repair
