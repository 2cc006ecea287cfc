#include "text/yaml/node.h"

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "absl/strings/str_replace.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "yaml-cpp/eventhandler.h"
#include "yaml-cpp/exceptions.h"
#include "yaml-cpp/parser.h"

namespace benchsieve {
namespace {

// An exception is the only way to stop yaml-cpp's parser.
[[noreturn]] void Refuse(int line, const std::string& cause) {
  YAML::Mark mark;
  mark.line = line - 1;
  throw YAML::ParserException(mark, cause);
}

[[noreturn]] void RefuseDepth(int line) {
  Refuse(line, absl::StrFormat("nested deeper than the limit of %d", kMaxYamlDepth));
}

size_t BytesOf(const YamlNode& node) {
  size_t bytes = sizeof node + node.text.size() + node.key.size();
  for (const YamlNode& item : node.items) bytes += BytesOf(item);
  return bytes;
}

size_t DepthOf(const YamlNode& node) {
  size_t depth = 0;
  for (const YamlNode& item : node.items) depth = std::max(depth, DepthOf(item) + 1);
  return depth;
}

class TreeBuilder final : public YAML::EventHandler {
 public:
  YamlNode TakeRoot() { return std::exchange(root_, {}); }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Add({.line = mark.line + 1}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    Add({.kind = YamlNode::Kind::kScalar,
         .line = mark.line + 1,
         .text = text,
         .quoted = tag != "?"},
        anchor);
    // `regex: !ok` would otherwise lose its first word in silence.
    if (tag.size() > 1 && tag.front() == '!') {
      Refuse(mark.line + 1,
             Concat("YAML reads ", Quoted(tag), " as a tag; put the text in quotes"));
    }
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) Refuse(mark.line + 1, "an alias refers to what holds it");
    CheckDepth(DepthOf(found->second), mark);
    CountCopy(found->second, mark.line + 1);
    Add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    Open(YamlNode::Kind::kList, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    Open(YamlNode::Kind::kMap, mark, anchor);
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override { Close(); }

 private:
  struct OpenNode {
    YamlNode node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    YamlNode key;  // Null until the key of the next member has come.
    std::map<std::string, int> key_lines;
    std::vector<YamlNode> merged;  // The maps that `<<` named.
  };

  void CheckDepth(size_t more, const YAML::Mark& mark) const {
    if (open_.size() + more > kMaxYamlDepth) RefuseDepth(mark.line + 1);
  }

  void CountCopy(const YamlNode& node, int line) {
    copied_bytes_ += BytesOf(node);
    if (copied_bytes_ <= kMaxYamlAliasBytes) return;
    Refuse(line,
           absl::StrFormat("aliases expand past the limit of %d MiB", kMaxYamlAliasBytes >> 20));
  }

  void Open(YamlNode::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    CheckDepth(1, mark);
    open_.push_back({.node = {.kind = kind, .line = mark.line + 1}, .anchor = anchor});
  }

  void Close() {
    OpenNode closed = std::move(open_.back());
    open_.pop_back();
    for (YamlNode& map : closed.merged) {
      if (!map.is_map()) Refuse(map.line, "<< takes a map, or a list of maps");
      for (YamlNode& member : map.items) {
        if (closed.key_lines.emplace(member.key, member.key_line).second) {
          closed.node.items.push_back(std::move(member));
        }
      }
    }
    Add(std::move(closed.node), closed.anchor);
  }

  void Add(YamlNode node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      CountCopy(node, node.line);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      root_ = std::move(node);
    } else if (OpenNode& parent = open_.back(); parent.node.is_list()) {
      parent.node.items.push_back(std::move(node));
    } else if (!parent.key.is_null()) {
      AddMember(parent, std::exchange(parent.key, {}), std::move(node));
    } else if (!node.quoted && node.text.find("\u00A0") != std::string::npos) {
      Refuse(node.line, "a no-break space, as from a web page, stands where a space should");
    } else if (node.is_scalar()) {
      parent.key = std::move(node);
    } else {
      Refuse(node.line, Concat("a key must be text, but this is ", node.Describe(),
                               "; put quotes around text that starts with { or ["));
    }
  }

  static void AddMember(OpenNode& map, const YamlNode& key, YamlNode value) {
    if (const auto [first, is_new] = map.key_lines.emplace(key.text, key.line); !is_new) {
      Refuse(key.line, absl::StrFormat("the key %s is repeated; it is on line %d too",
                                       Quoted(key.text), first->second));
    }
    if (key.text == "<<" && !key.quoted) {
      map.merged = value.is_list() ? std::move(value.items) : std::vector{std::move(value)};
      return;
    }
    value.key = key.text;
    value.key_line = key.line;
    if (value.is_null()) value.line = key.line;  // yaml-cpp gives the line of what follows.
    map.node.items.push_back(std::move(value));
  }

  YamlNode root_;
  std::vector<OpenNode> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;
  size_t copied_bytes_ = 0;
};

// yaml-cpp takes no lone CR for a line end. And it lets a quote stay open if the text ends in a
// line feed, so a last line with a comment is added. UTF-16, which has NULs, is left for it to
// decode.
std::string Prepared(std::string_view text) {
  if (text.substr(0, 4).find('\0') != std::string_view::npos) return std::string(text);
  const std::string prepared =
      absl::StrReplaceAll(std::string(text), {{"\r\n", "\n"}, {"\r", "\n"}});
  return prepared + (prepared.ends_with('\n') ? "#" : "");
}

// yaml-cpp scans all brackets that start a line before it reports the first, with some hundred
// bytes for each. This count knows nothing of quotes, so it stops only far past the limit.
void CheckBrackets(std::string_view text) {
  int line = 1;
  size_t open = 0;
  for (const char c : text) {
    line += c == '\n' ? 1 : 0;
    if ((c == ']' || c == '}') && open > 0) --open;
    if ((c == '[' || c == '{') && ++open > 1000 * kMaxYamlDepth) RefuseDepth(line);
  }
}

// The way out of the mistakes that people make most.
std::string_view HintFor(std::string_view message, std::string_view line) {
  const std::string_view indentation = line.substr(0, line.find_first_not_of(" \t"));
  if (indentation.find('\t') != std::string_view::npos) return "; indent with spaces, not tabs";
  if (line.starts_with("```")) return "; remove the Markdown fence";
  if (message.starts_with("unknown escape")) return "; put text with backslashes in single quotes";
  if (message.starts_with("illegal EOF")) return "; a quote is not closed";
  if (message.starts_with("illegal map value")) {
    return "; check the indentation, and put quotes around text that holds \": \"";
  }
  if (message.starts_with("end of")) {
    return "; check the indentation and brackets, and put quotes around text that holds { or [";
  }
  return "";
}

}  // namespace

const YamlNode* YamlNode::Find(std::string_view member_key) const {
  if (!is_map()) return nullptr;
  const auto found = std::ranges::find(items, member_key, &YamlNode::key);
  return found == items.end() ? nullptr : &*found;
}

std::string YamlNode::Describe() const {
  if (is_scalar()) return Quoted(text);
  return is_null() ? "nothing" : is_list() ? "a list" : "a map";
}

absl::StatusOr<YamlNode> ParseYaml(std::string_view text, std::string_view path) {
  const std::string prepared = Prepared(text);
  std::istringstream stream(prepared);
  try {
    CheckBrackets(prepared);
    YAML::Parser parser(stream);
    TreeBuilder builder;
    parser.HandleNextDocument(builder);
    YamlNode root = builder.TakeRoot();
    // A last `---` starts an empty document. The count ends yaml-cpp's loop on a stray comma.
    for (int count = 0; parser.HandleNextDocument(builder); ++count) {
      const YamlNode more = builder.TakeRoot();
      if (!more.is_null() || count > 0) Refuse(more.line, "more follows the end of the document");
    }
    root.line = std::max(root.line, 1);
    return root;
  } catch (const YAML::Exception& error) {
    std::vector<std::string_view> lines = Split(prepared, '\n');
    if (lines.size() > 1 && lines.back() == "#") lines.pop_back();
    const size_t index = std::min<size_t>(std::max(error.mark.line, 0), lines.size() - 1);
    return Error("%s:%d: %s%s", path, index + 1, error.msg, HintFor(error.msg, lines[index]));
  }
}

}  // namespace benchsieve
