#include "extract/search/needles.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>

#include "absl/strings/ascii.h"
#include "re2/filtered_re2.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

// These are expected hits per byte of a log. Above the first, it is cheaper to look at every line.
// Below the second, a rarer needle is not worth looking for.
constexpr double kTooCommon = 0.003;
constexpr double kRareEnough = 1e-5;

constexpr size_t kLongestRun = 8;
constexpr size_t kLeastLiteralBytes = 2;
constexpr size_t kMostAtoms = 256;

// RE2 gives its atoms in Unicode's lower case, of which the finder knows only ASCII's part.
std::string LongestAsciiRun(std::string_view atom) {
  std::string_view longest;
  for (size_t start = 0, end = 0; end <= atom.size(); ++end) {
    if (end < atom.size() && (atom[end] & 0x80) == 0) continue;
    if (end - start > longest.size()) longest = atom.substr(start, end - start);
    start = end + 1;
  }
  return std::string(longest);
}

// RE2 knows a condition on atoms that every match meets, but only says whether a set of atoms meets
// it. So take the largest set that does not, worst atoms first: a match has one of the rest.
std::vector<std::string> NeededLiterals(const std::string& pattern) {
  re2::FilteredRE2 filter(kLeastLiteralBytes);
  int id = 0;
  std::vector<std::string> atoms;
  if (filter.Add(pattern, RE2::Quiet, &id) != RE2::NoError) return {};
  filter.Compile(&atoms);
  if (atoms.size() > kMostAtoms) return {};
  for (std::string& atom : atoms) atom = LongestAsciiRun(atom);

  std::vector<int> worst_first(atoms.size()), present, passing;
  std::iota(worst_first.begin(), worst_first.end(), 0);
  std::ranges::stable_sort(worst_first, {}, [&](int atom) { return Trim(atoms[atom]).size(); });
  std::vector<std::string> needed;
  for (const int atom : worst_first) {
    present.push_back(atom);
    filter.AllPotentials(present, &passing);
    if (passing.empty()) continue;
    if (atoms[atom].size() < kLeastLiteralBytes) return {};
    needed.push_back(atoms[atom]);
    present.pop_back();
  }
  filter.AllPotentials(present, &passing);
  return passing.empty() ? needed : std::vector<std::string>();
}

// Estimates what share of the bytes of a log are this one.
double ShareOf(unsigned char byte) {
  if (byte == ' ') return 0.12;
  if (absl::ascii_isdigit(byte) || absl::ascii_islower(byte)) return 0.02;
  return byte == '.' || byte == ':' || byte == '\n' ? 0.015 : 0.003;
}

double RateOf(std::span<const ByteSet> needle) {
  double rate = 1;
  for (const ByteSet& set : needle) {
    double share = 0;
    for (unsigned char byte = 0; byte < 0x80; ++byte) share += set[byte] ? ShareOf(byte) : 0;
    rate *= share;
  }
  return rate;
}

// Its ASCII letters match in either case.
Needle NeedleOfLiteral(std::string_view literal) {
  Needle needle;
  for (const unsigned char byte : literal) {
    needle.emplace_back().set(byte).set(static_cast<unsigned char>(absl::ascii_toupper(byte)));
  }
  return needle;
}

// The bytes that an atom such as `x`, `\d` or `[A-F]` matches. None unless they are all ASCII.
ByteSet BytesOf(const std::string& atom) {
  static const RE2 wide(R"(^[.^$]|\^|\\[^dswtnrfv[:punct:] ]|[^\x00-\x7F])");
  ByteSet set;
  if (RE2::PartialMatch(atom, wide)) return set;
  if (atom.size() == 1) return set.set(static_cast<unsigned char>(atom[0]));
  const RE2 alone(atom, RE2::Quiet);
  for (int byte = 0; byte < 0x80; ++byte) {
    set[byte] = RE2::FullMatch(std::string(1, static_cast<char>(byte)), alone);
  }
  return set;
}

// The bytes that every match has, in order, with an empty set wherever anything may come. It is
// for patterns of classes, such as `\d+%`, where RE2 finds no atom. Nothing for unusual syntax.
std::optional<std::vector<ByteSet>> OutlineOf(const std::string& pattern) {
  static const RE2 token(
      R"((\((?:\?[msU]*:|\?P<\w+>)?|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|)"
      R"(\\[dswtnrfvDSWbBAz[:punct:] ]|[^\\\[{*+?])(([*+?])\??|\{(0|[1-9]\d*)(,(?:[1-9]\d*)?)?\}\??)?)");
  struct Group {
    size_t start = 0;
    bool has_branches = false;
  };
  std::vector<Group> open(1);
  std::vector<ByteSet> outline;
  re2::StringPiece rest(pattern);
  std::string atom, repeat, mark, least, range;
  while (RE2::Consume(&rest, token, &atom, &repeat, &mark, &least, &range)) {
    const bool optional = mark == "*" || mark == "?" || least == "0";
    if (atom[0] == '(') {
      if (!repeat.empty()) return std::nullopt;  // Flags, as in `(?i)`.
      open.push_back({outline.size()});
    } else if (atom == "|") {
      open.back().has_branches = true;
    } else if (atom == ")") {
      if (optional || open.back().has_branches) outline.resize(open.back().start);
      if (!repeat.empty() || open.back().has_branches) outline.emplace_back();
      open.pop_back();
    } else {
      const size_t count = least.empty() ? 1 : ParseInteger(least).value;
      const Needle copies(optional ? 0 : std::min(count, kLongestRun), BytesOf(atom));
      outline.insert(outline.end(), copies.begin(), copies.end());
      if (mark.empty() && range.empty() && count <= kLongestRun) continue;
      // `a\d+b` has `a\d` and it has `\db`, but not `a\db`.
      outline.emplace_back();
      outline.insert(outline.end(), copies.begin(), copies.end());
    }
  }
  return rest.empty() && !open[0].has_branches ? std::optional(outline) : std::nullopt;
}

// Empty if the outline has no run.
Needle RarestRun(std::span<const ByteSet> outline) {
  std::span<const ByteSet> rarest;
  for (size_t start = 0, end = 1; end <= outline.size(); ++end) {
    if (outline[end - 1].none()) start = end;
    if (end - start > kLongestRun) ++start;
    const std::span<const ByteSet> run = outline.subspan(start, end - start);
    if (RateOf(run) < RateOf(rarest)) rarest = run;
  }
  return {rarest.begin(), rarest.end()};
}

}  // namespace

std::vector<Needle> NeedlesOf(const expr::Pattern& pattern) {
  const std::string& text = pattern.re2_text();
  std::vector<Needle> needles;
  double rate = 0;
  for (const std::string& literal : NeededLiterals(text)) {
    rate += RateOf(needles.emplace_back(NeedleOfLiteral(literal)));
  }
  if (needles.empty() || rate > kRareEnough) {
    const Needle run = RarestRun(OutlineOf(text).value_or(std::vector<ByteSet>()));
    if (RateOf(run) < (needles.empty() ? kTooCommon : rate)) return {run};
  }
  // The long s and the Kelvin sign fold to s and k, and so may stand for them in an atom.
  static const RE2 may_fold(R"(\(\?[a-zA-Z]*i|\\[xpP]|[^\x00-\x7F])");
  if (!needles.empty() && RE2::PartialMatch(text, may_fold)) {
    needles.insert(needles.end(), {NeedleOfLiteral("\u017F"), NeedleOfLiteral("\u212A")});
  }
  return needles;
}

}  // namespace benchsieve::extract
