#include "run/workloads/name_filter.h"

#include <set>

#include "absl/strings/ascii.h"
#include "re2/re2.h"
#include "record/name.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

std::string GoPattern(std::string_view name) {
  const std::string_view stem = WithoutGomaxprocs(name);
  std::string pattern = Concat('^', kNamePrefix, Join(Split(RegexEscaped(stem), '/'), "$/^"));
  // Go adds the number of cores only when it prints a name, and not on one core.
  if (stem != name) Append(pattern, '(', name.substr(stem.size()), ")?");
  return pattern + '$';
}

// Builds a pattern for the harness's own spelling of a name, which reading has changed. It keeps to
// POSIX's syntax without escapes, since harnesses agree on no more.
std::string WholeNamePattern(std::string name) {
  static const RE2 kClash(R"(#\d\d+$)");
  static const RE2 kNegative(R"((-\d+)\.0$)");
  static const RE2 kBareNumber(R"(/arg\d*=)");
  RE2::Replace(&name, kClash, "");
  const bool may_have_fraction = RE2::Replace(&name, kNegative, "\\1");

  constexpr std::string_view kOther = "[^A-Za-z0-9]";
  std::string pattern;
  std::string_view rest = name;
  if (ConsumePrefix(rest, "X")) pattern = "[Xx]?";
  if (pattern.empty() && !rest.empty() &&
      absl::ascii_isupper(static_cast<unsigned char>(rest[0]))) {
    Append(pattern, '[', rest[0], absl::ascii_tolower(static_cast<unsigned char>(rest[0])), ']');
    rest.remove_prefix(1);
  }
  const std::string gap = Concat(kOther, '+');
  while (!rest.empty()) {
    re2::StringPiece after(rest.data(), rest.size());
    if (RE2::Consume(&after, kBareNumber)) {
      Append(pattern, pattern.ends_with(gap) ? "" : gap, "(arg[0-9]*.)?-?");
      rest.remove_prefix(rest.size() - after.size());
      ConsumePrefix(rest, "-");
      continue;
    }
    if (absl::ascii_isalnum(static_cast<unsigned char>(rest[0]))) {
      pattern += rest[0];
    } else if (!pattern.ends_with(gap)) {
      pattern += gap;
    }
    rest.remove_prefix(1);
  }
  return Concat('^', kOther, '*', pattern, may_have_fraction ? "(.0)?" : "", kOther, "*$");
}

template <typename MakePattern>
std::string AnyOf(std::span<const std::string> names, MakePattern make_pattern) {
  // Linux refuses an argument of 128 KiB or more.
  constexpr size_t kMostBytes = 30'000;
  std::set<std::string> patterns;
  for (const std::string& name : names) patterns.insert(make_pattern(name));
  const std::string filter = Join(patterns, "|");
  return filter.empty() || filter.size() > kMostBytes ? std::string(kAllBenchmarks) : filter;
}

}  // namespace

// A backslash also keeps `go test` from splitting at the character.
std::string RegexEscaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view(R"(\.+*?()|[]{}^$)").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string GoFilter(std::span<const std::string> names) { return AnyOf(names, GoPattern); }

std::string WholeNameFilter(std::span<const std::string> names) {
  return AnyOf(names, WholeNamePattern);
}

std::string FilterInEitherSyntax(std::span<const std::string> names) {
  return AnyOf(names, [](const std::string& name) {
    return Concat(GoPattern(name), '|', WholeNamePattern(name));
  });
}

}  // namespace benchsieve::run
