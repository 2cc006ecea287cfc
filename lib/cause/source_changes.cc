#include "cause/source_changes.h"

#include <algorithm>

#include "io/glob.h"
#include "io/source.h"
#include "re2/re2.h"
#include "text/strings.h"

namespace benchsieve::cause {
namespace {

// `Push` for `queue::Heap<int>::Push<char>` and for `queue.(*Heap).Push`.
std::string LastIdentifier(std::string_view function) {
  static const RE2 kArguments(R"(<[^<>]*>|\[[^\[\]]*\])");
  static const RE2 kLast(R"((operator)\W[^:]*$|([\w$]+)$)");
  std::string name(function), symbol, word;
  while (RE2::GlobalReplace(&name, kArguments, "") > 0) {
  }
  RE2::PartialMatch(name, kLast, &symbol, &word);
  return symbol + word;
}

// Lines count from 1.
class SourceLines {
 public:
  explicit SourceLines(std::string_view source) : lines_(Split(source, '\n')) {}

  int size() const { return static_cast<int>(lines_.size()); }
  std::string_view Code(int line) const { return Trim(lines_[line - 1]); }
  size_t Indent(int line) const {
    return lines_[line - 1].size() - TrimLeft(lines_[line - 1]).size();
  }

  // Comments, directives and labels often stand further left than their code.
  bool SaysNothing(int line) const {
    static const RE2 kLeftOut(R"(^($|#|//|/\*|\*[ /]|\*$|\w+:$))");
    return RE2::PartialMatch(Code(line), kLeftOut);
  }

  // Returns the last line of the block that this line opens.
  int EndOfBlock(int start) const {
    int end = start;
    for (int line = start + 1; line <= size(); ++line) {
      if (SaysNothing(line)) continue;
      const bool is_inside = Indent(line) > Indent(start);
      if (!is_inside && Code(line)[0] == '}') return line;
      if (!is_inside && Code(line)[0] != '{' && Code(line)[0] != ')' && Code(line) != "where")
        break;
      end = line;
    }
    return end;
  }

 private:
  std::vector<std::string_view> lines_;
};

}  // namespace

git::LineRange DefinitionIn(std::string_view source, std::string_view function,
                            git::LineRange seen) {
  constexpr int kLongestFunction = 1000;
  const SourceLines lines(source);
  if (seen.first < 1 || seen.first > lines.size()) return seen;
  // Python counts a function from its first decorator.
  int lowest = seen.first;
  while (lowest < lines.size() && lines.Code(lowest).starts_with('@')) ++lowest;
  const std::string name = LastIdentifier(function);
  const RE2 mention(Concat(R"((^|[^\w$]))", RE2::QuoteMeta(name), R"(($|[^\w$]))"));
  for (int start = lowest; !name.empty() && start > std::max(0, lowest - kLongestFunction);
       --start) {
    if (lines.SaysNothing(start) || !RE2::PartialMatch(lines.Code(start), mention)) continue;
    const int end = lines.EndOfBlock(start);
    // A recursive call has the name too, but its block does not hold all that was seen.
    if (end >= seen.last) return {std::min(start, seen.first), end};
  }
  return {seen.first, std::max(seen.last, lines.EndOfBlock(seen.first))};
}

// Lines that were only removed lie between two others, which makes `first` greater than `last`.
bool SourceChanges::File::Touches(git::LineRange lines) const {
  return is_new || std::ranges::any_of(hunks, [&](const git::LineRange& hunk) {
           return hunk.first <= lines.last && hunk.last >= lines.first;
         });
}

const SourceChanges::File& SourceChanges::FileAt(const std::string& path) {
  const auto [entry, is_first] = files_.try_emplace(path);
  File& file = entry->second;
  if (!is_first) return file;
  file.text = ReadFile(Concat(roots_[kNew], '/', path)).value_or("");
  if (commits_.empty() || file.text.empty()) return file;
  file.is_new = !PathExists(Concat(roots_[kBase], '/', path));
  file.hunks = git::ChangedLines(repository_, commits_, path).value_or(file.hunks);
  return file;
}

SourcePlace SourceChanges::FindFunction(const std::string& function, const std::string& file,
                                        const std::map<int, double>& lines) {
  const File& source = FileAt(file);
  const git::LineRange definition =
      DefinitionIn(source.text, function, {lines.begin()->first, lines.rbegin()->first});
  return {definition.first, source.Touches(definition)};
}

SourcePlace SourceChanges::FindSite(const std::string& function, const std::string& file,
                                    const std::map<int, double>& lines) {
  const File& source = FileAt(file);
  const auto site = std::ranges::max_element(lines, {}, [&](const auto& line) {
    return std::pair(line.second > 0 && source.Touches({line.first, line.first}), line.second);
  });
  return {site->first, FindFunction(function, file, lines).changed};
}

}  // namespace benchsieve::cause
