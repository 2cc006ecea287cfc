// perf's own lines and inlined frames are slow to get, and wrong for some static functions. So perf
// gives only symbols and offsets, and binutils does the rest.

#include "profile/perf.h"

#include <algorithm>
#include <map>

#include "profile/names.h"
#include "re2/re2.h"
#include "text/strings.h"

namespace benchsieve::profile {
namespace {

constexpr uint64_t kPageSize = 4096;
constexpr std::string_view kUnknownSymbol = "[unknown]";

struct CodePlace {
  std::string symbol;
  uint64_t offset = 0;
  // Versions of perf print different kinds of address, which agree in this part.
  uint64_t within_page = 0;
  std::vector<Frame> frames;  // The innermost inlined function is first.
};

// Returns the address of each place whose symbol the module has in its table.
std::multimap<uint64_t, CodePlace*> AddressesOf(const std::vector<CodePlace*>& places,
                                                std::string_view table) {
  static const RE2 kCode(R"(([0-9a-f]+) [tTwWi] (.*))");
  std::multimap<std::string, CodePlace*> by_symbol;
  for (CodePlace* place : places) by_symbol.emplace(place->symbol, place);
  std::multimap<uint64_t, CodePlace*> addresses;
  for (const std::string_view line : Split(table, '\n')) {
    uint64_t start = 0;
    std::string symbol;
    if (!RE2::FullMatch(line, kCode, RE2::Hex(&start), &symbol)) continue;
    // Several static functions may share a name.
    for (auto [entry, end] = by_symbol.equal_range(symbol); entry != end; ++entry) {
      const uint64_t address = start + entry->second->offset;
      if (address % kPageSize == entry->second->within_page)
        addresses.emplace(address, entry->second);
    }
  }
  return addresses;
}

// addr2line prints the address, and then two lines for each frame.
std::vector<std::vector<Frame>> FramesByAnswer(std::string_view output) {
  static const RE2 kPlace(R"((.*):(\d+)( \(discriminator \d+\))?)");
  std::vector<std::vector<Frame>> answers;
  const std::vector<std::string_view> lines = Split(output, '\n');
  for (size_t i = 0; i + 1 < lines.size(); ++i) {
    if (lines[i].starts_with("0x") || answers.empty()) {
      answers.emplace_back();
      continue;
    }
    Frame frame = {std::string(lines[i])};
    if (RE2::FullMatch(lines[++i], kPlace, &frame.file, &frame.line) && frame.line > 0)
      answers.back().push_back(std::move(frame));
  }
  return answers;
}

// A module without a table of symbols or without lines keeps the names that perf gave it.
void AddLines(const std::string& module, const std::vector<CodePlace*>& places,
              const ToolRunner& run) {
  const auto addresses =
      AddressesOf(places, run({"nm", "--defined-only", module}, "").value_or(""));
  if (addresses.empty()) return;
  // The first time that binutils sees an inlined static function, it gives the name of its host.
  std::string questions;
  for (const auto& [address, place] : addresses)
    absl::StrAppendFormat(&questions, "%x\n%x\n", address, address);
  const std::vector<std::vector<Frame>> answers =
      FramesByAnswer(run({"addr2line", "-a", "-f", "-i", "-e", module}, questions).value_or(""));
  if (answers.size() != 2 * addresses.size()) return;
  size_t next = 0;
  for (const auto& [address, place] : addresses) {
    const std::vector<Frame>& frames = answers[2 * next++ + 1];
    if (frames.empty()) continue;
    place->frames = frames;
    place->frames.back().function = place->symbol;
  }
}

class PerfScriptReader {
 public:
  // A sample has a line for each frame, from the innermost, and an empty line after it.
  void Read(std::string_view script) {
    std::vector<const CodePlace*> chain;
    for (const std::string_view line : Split(script, '\n')) {
      if (!Trim(line).empty()) {
        const CodePlace* place = PlaceOf(line);
        if (place != nullptr && (chain.empty() || place != &kernel_)) chain.push_back(place);
      } else if (!chain.empty()) {
        ++counts_[chain];
        chain.clear();
      }
    }
  }

  Profile Symbolize(const ToolRunner& run) const {
    for (const auto& [module, places] : by_module_) {
      if (module.starts_with('/')) AddLines(module, places, run);
    }
    Profile profile;
    for (const auto& [chain, count] : counts_) {
      Stack& stack = profile.emplace_back(Stack{.weight = count});
      for (const CodePlace* place : chain)
        std::ranges::copy(place->frames, std::back_inserter(stack.frames));
      std::ranges::reverse(stack.frames);
    }
    return profile;
  }

 private:
  const CodePlace* PlaceOf(std::string_view line) {
    static const RE2 kFrame(R"(\s*([0-9a-f]+) (.*?)(?:\+0x([0-9a-f]+))? \(([/\[].*)\))");
    if (const auto known = places_.find(line); known != places_.end()) return &known->second;
    uint64_t address = 0;
    std::string symbol, offset, module;
    if (!RE2::FullMatch(line, kFrame, RE2::Hex(&address), &symbol, &offset, &module))
      return nullptr;
    if (module.starts_with("[kernel")) return &kernel_;
    // The unwinder marks so where it gave up.
    if (module == kUnknownSymbol) return nullptr;
    CodePlace& place = places_[line];
    place = {symbol, offset.empty() ? 0 : std::stoull(offset, nullptr, 16), address % kPageSize};
    place.frames.push_back({symbol == kUnknownSymbol ? UnnamedCodeIn(module) : symbol});
    by_module_[module].push_back(&place);
    return &place;
  }

  CodePlace kernel_ = {.frames = {{"(kernel)"}}};
  std::map<std::string_view, CodePlace> places_;  // By the line of the script.
  std::map<std::string, std::vector<CodePlace*>> by_module_;
  std::map<std::vector<const CodePlace*>, double> counts_;
};

}  // namespace

// Without --no-bpf-event, perf takes a second to end.
std::vector<std::string> PerfCommand(const std::string& folder) {
  return {"perf",
          "record",
          "--quiet",
          "--no-buildid",
          "--no-buildid-cache",
          "--no-bpf-event",
          "--event",
          "cpu-clock",
          "--freq",
          "1999",
          "--call-graph",
          "dwarf,16384",
          "--output",
          folder + "/perf.data",
          "--"};
}

absl::StatusOr<Profile> ReadPerf(const std::string& folder, const ToolRunner& run) {
  ASSIGN_OR_RETURN(const std::string script,
                   run({"perf", "script", "--input", folder + "/perf.data", "--no-inline",
                        "--no-demangle", "--fields", "ip,sym,symoff,dso"},
                       ""));
  PerfScriptReader reader;
  reader.Read(script);
  Profile profile = reader.Symbolize(run);
  RETURN_IF_ERROR(Demangle(profile, run));
  return profile;
}

}  // namespace benchsieve::profile
