#include "extract/search/line_filter.h"

#include <algorithm>
#include <cstring>

#include "text/strings.h"

namespace benchsieve::extract {
namespace {

// The pattern for an automaton that is anchored at the start of the line.
std::string FromStart(const expr::Pattern& pattern) {
  const std::string& text = pattern.re2_text();
  const bool anchored =
      text.starts_with('^') && text.find('|') == text.npos && text.find_first_of("*?{") != 1;
  return anchored ? text : Concat("(?s:.*?)(?:", text, ")");
}

int64_t CountLineFeeds(std::string_view text) {
  using Bytes = signed char __attribute__((vector_size(16)));
  int64_t count = 0;
  while (text.size() >= sizeof(Bytes)) {
    const size_t steps = std::min<size_t>(text.size() / sizeof(Bytes), 127);
    Bytes sums = {};
    for (size_t step = 0; step < steps; ++step) {
      Bytes bytes;
      std::memcpy(&bytes, text.data() + step * sizeof bytes, sizeof bytes);
      sums -= bytes == '\n';
    }
    for (size_t lane = 0; lane < sizeof sums; ++lane) count += sums[lane];
    text.remove_prefix(steps * sizeof(Bytes));
  }
  return count + std::ranges::count(text, '\n');
}

}  // namespace

std::string_view LineFrom(std::string_view text, size_t offset) {
  return text.substr(offset, std::min(text.find('\n', offset), text.size() - 1) + 1 - offset);
}

LineFilter::LineFilter(std::span<const std::span<const Trigger>> clients)
    : candidates_(clients.size()) {
  std::vector<Needle> all_needles;
  for (size_t client = 0; client < clients.size(); ++client) {
    // Each client uses either the needles or the automaton, never both, so that its lines come in
    // order.
    const bool has_needles = std::ranges::none_of(
        clients[client], [](const Trigger& trigger) { return trigger.needles.empty(); });
    for (const auto& [pattern, needles] : clients[client]) {
      if (has_needles) {
        all_needles.insert(all_needles.end(), needles.begin(), needles.end());
        clients_by_needle_.resize(all_needles.size(), client);
      } else {
        automaton_works_ &= automaton_.Add(FromStart(pattern), nullptr) >= 0;
        clients_by_pattern_.push_back(client);
      }
    }
  }
  if (!clients_by_pattern_.empty()) automaton_works_ &= automaton_.Compile();
  finder_ = NeedleFinder(std::move(all_needles));
}

int64_t LineFilter::Search(std::string_view text, int64_t first_line) {
  for (std::vector<NumberedLine>& lines : candidates_) lines.clear();
  if (!clients_by_pattern_.empty()) SearchEveryLine(text, first_line);
  return SearchByNeedles(text, first_line);
}

void LineFilter::Offer(size_t client, const NumberedLine& line) {
  std::vector<NumberedLine>& lines = candidates_[client];
  if (lines.empty() || lines.back().number != line.number) lines.push_back(line);
}

int64_t LineFilter::SearchByNeedles(std::string_view text, int64_t first_line) {
  NumberedLine line = {.number = first_line - 1};
  size_t end = 0;  // Of that line.
  finder_.Find(text, [&](size_t needle, size_t last_byte) {
    if (last_byte >= end) {
      const std::string_view skipped = text.substr(end, last_byte - end);
      const size_t start = end + (skipped.rfind('\n') + 1);
      line = {LineFrom(text, start),
              line.number + 1 + CountLineFeeds(skipped.substr(0, start - end))};
      end = start + line.text.size();
    }
    Offer(clients_by_needle_[needle], line);
  });
  return line.number + 1 + CountLineFeeds(text.substr(end));
}

void LineFilter::SearchEveryLine(std::string_view text, int64_t first_line) {
  std::vector<int> matching;
  for (NumberedLine line = {.number = first_line}; !text.empty(); ++line.number) {
    line.text = LineFrom(text, 0);
    text.remove_prefix(line.text.size());
    const re2::StringPiece piece(line.text.data(), line.text.size());
    RE2::Set::ErrorInfo error = {RE2::Set::kNotCompiled};
    // Asking which patterns match costs more than asking whether any does.
    const bool any = automaton_works_ && automaton_.Match(piece, nullptr, &error);
    if (!any && error.kind == RE2::Set::kNoError) continue;
    if (any && clients_by_pattern_.size() > 1 && automaton_.Match(piece, &matching)) {
      for (const int index : matching) Offer(clients_by_pattern_[index], line);
    } else {
      // This also applies if the automaton exceeds RE2's memory budget. Each key then tests the
      // line itself.
      for (const size_t client : clients_by_pattern_) Offer(client, line);
    }
  }
}

}  // namespace benchsieve::extract
