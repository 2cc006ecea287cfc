#include "git/commit_graph.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "re2/re2.h"
#include "text/strings.h"

namespace benchsieve::git {
namespace {

// Returns the revisions that a label may stand for, the likeliest first.
std::vector<std::string> RevisionsIn(std::string_view label) {
  // On some other syntax `git cat-file` exits, where it should answer `missing`.
  static const RE2 plain(R"([\w.+/-]+(?:[~^]\d*)*)");
  static const RE2 file(R"((?:.*/)?([^/]+?)(?:\.[[:alpha:]]\w*)+)");
  static const RE2 word("([[:alnum:]]+)");
  static const RE2 hash("[[:xdigit:]]{7,64}");
  const std::string whole(label);
  std::vector<std::string> revisions = {whole};
  std::string part;
  if (RE2::FullMatch(whole, file, &part)) revisions.push_back(part);
  for (re2::StringPiece rest(whole); RE2::FindAndConsume(&rest, word, &part);) {
    if (part != whole && RE2::FullMatch(part, hash)) revisions.push_back(part);
  }
  std::erase_if(revisions, [](const std::string& text) { return !RE2::FullMatch(text, plain); });
  return revisions;
}

std::vector<std::string_view> LinesOf(std::string_view output) {
  return output.empty() ? std::vector<std::string_view>() : Split(output, '\n');
}

}  // namespace

absl::StatusOr<std::string> CommitGraph::Ask(const std::vector<std::string>& arguments,
                                             std::string_view input) const {
  return WithFlag(repository_.Git(arguments, {.input = input, .is_offline = true}));
}

absl::StatusOr<std::vector<std::string>> CommitsNamedBy(const Repository& repository,
                                                        std::span<const std::string_view> labels) {
  std::string questions;
  std::vector<size_t> askers;
  for (size_t label = 0; label < labels.size(); ++label) {
    for (const std::string& revision : RevisionsIn(labels[label])) {
      Append(questions, revision, "^{commit}\n");
      askers.push_back(label);
    }
  }
  ASSIGN_OR_RETURN(const std::string answers,
                   repository.Git({"cat-file", "--batch-check=%(objectname)"},
                                  {.input = questions, .is_offline = true}));
  const std::vector<std::string_view> lines = LinesOf(answers);
  if (lines.size() != askers.size()) return Error("git cat-file left out an answer");
  std::vector<std::string> hashes(labels.size());
  for (size_t i = 0; i < lines.size(); ++i) {
    const bool is_hash = lines[i].find(' ') == kNowhere;  // Or else `NAME missing` and the like.
    if (is_hash && hashes[askers[i]].empty()) hashes[askers[i]] = lines[i];
  }
  return hashes;
}

absl::StatusOr<CommitGraph> CommitGraph::Load(std::string directory,
                                              std::span<const std::string_view> labels) {
  CommitGraph graph(std::move(directory));
  ASSIGN_OR_RETURN(const std::vector<std::string> measured,
                   graph.WithFlag(CommitsNamedBy(graph.repository_, labels)));
  std::string tips;
  for (const std::string& hash : measured) Append(tips, hash, hash.empty() ? "" : "\n");
  graph.places_.resize(labels.size());
  if (tips.empty()) return graph;

  ASSIGN_OR_RETURN(const std::string listing,
                   graph.Ask({"rev-list", "--topo-order", "--parents", "--stdin"}, tips));
  const std::vector<std::string_view> lines = LinesOf(listing);
  absl::flat_hash_map<std::string_view, Place> places;
  for (const std::string_view line : lines) {
    const std::string_view hash = line.substr(0, line.find(' '));
    places[hash] = static_cast<Place>(graph.hashes_.size());
    graph.hashes_.emplace_back(hash);
  }
  const auto place_of = [&](std::string_view hash) {
    const auto found = places.find(hash);
    return found == places.end() ? std::nullopt : std::optional(found->second);
  };
  for (const std::string_view line : lines) {
    std::vector<Place>& parents = graph.parents_.emplace_back();
    for (const std::string_view hash : Split(line, ' ')) {
      const std::optional<Place> parent = place_of(hash);
      if (parent && *parent >= graph.parents_.size()) parents.push_back(*parent);
    }
  }
  std::ranges::transform(measured, graph.places_.begin(), place_of);
  return graph;
}

size_t CommitGraph::CountTips() const {
  std::vector<bool> has_child(hashes_.size());
  for (const std::vector<Place>& parents : parents_) {
    for (const Place parent : parents) has_child[parent] = true;
  }
  return std::count(has_child.begin(), has_child.end(), false);
}

// Walks back from both at once, newest first, until all that is left is behind `from`.
std::vector<CommitGraph::Place> CommitGraph::Between(Place from, Place to) const {
  std::map<Place, bool> is_behind_from = {{to, false}};
  is_behind_from[from] = true;
  std::vector<Place> commits;
  while (!std::ranges::all_of(is_behind_from, &std::pair<const Place, bool>::second)) {
    const auto [place, is_behind] = *is_behind_from.begin();
    is_behind_from.erase(is_behind_from.begin());
    if (!is_behind) commits.push_back(place);
    for (const Place parent : parents_[place]) is_behind_from[parent] |= is_behind;
  }
  return commits;
}

std::set<CommitGraph::Place> CommitGraph::MainLine() const {
  std::set<Place> others, line;
  for (const std::optional<Place>& place : places_) {
    if (place) others.insert(*place);
  }
  for (Place place = 0;; place = parents_[place][0]) {
    line.insert(others.extract(place));
    if (parents_[place].empty()) break;
  }
  const auto is_ancestor = [&](Place older, Place newer) { return Between(newer, older).empty(); };
  for (const Place place : others) {
    const auto older = line.upper_bound(place);
    if ((older == line.end() || is_ancestor(*older, place)) &&
        (older == line.begin() || is_ancestor(place, *std::prev(older))))
      line.insert(place);
  }
  return line;
}

absl::StatusOr<std::vector<std::string>> CommitGraph::SubjectsOf(
    std::span<const Place> places) const {
  std::string wanted;
  for (const Place place : places) Append(wanted, hashes_[place], '\n');
  ASSIGN_OR_RETURN(
      const std::string output,
      Ask({"rev-list", "--no-walk", "--encoding=UTF-8", "--format=%H %s", "--stdin"}, wanted));
  absl::flat_hash_map<std::string_view, std::string_view> by_hash;
  for (const std::string_view line : LinesOf(output)) {
    const size_t space = line.find(' ');
    if (space != kNowhere) by_hash[line.substr(0, space)] = line.substr(space + 1);
  }
  std::vector<std::string> subjects;
  for (const Place place : places) subjects.emplace_back(by_hash[hashes_[place]]);
  return subjects;
}

}  // namespace benchsieve::git
