// Finds where a profiled function is defined, and whether a change touches it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cause/differential.h"
#include "git/revisions.h"

namespace benchsieve::cause {

// Returns the lines of the definition around the lines `seen`. A profile has no more than those, so
// this goes by the name and the indentation, which serves every language that is laid out as usual.
git::LineRange DefinitionIn(std::string_view source, std::string_view function,
                            git::LineRange seen);

// The repository must outlive it.
class SourceChanges {
 public:
  // `roots` are the tops of the two sides. `commits` are as `git diff` takes them, and none means
  // that the sides are no revisions.
  SourceChanges(const git::Repository& repository, Sided<std::string> roots,
                std::vector<std::string> commits)
      : repository_(repository), roots_(std::move(roots)), commits_(std::move(commits)) {}

  // These two are SourceLookups. The first gives the start of the function. The second gives its
  // dearest line, and prefers one that changed.
  SourcePlace FindFunction(const std::string& function, const std::string& file,
                           const std::map<int, double>& lines);
  SourcePlace FindSite(const std::string& function, const std::string& file,
                       const std::map<int, double>& lines);

 private:
  struct File {
    std::string text;
    bool is_new = false;
    std::vector<git::LineRange> hunks;

    bool Touches(git::LineRange lines) const;
  };

  const File& FileAt(const std::string& path);

  const git::Repository& repository_;
  Sided<std::string> roots_;
  std::vector<std::string> commits_;
  std::map<std::string, File> files_;
};

}  // namespace benchsieve::cause
