#include "profile/pprof.h"

#include <algorithm>
#include <map>
#include <protozero/pbf_reader.hpp>
#include <stdexcept>

#include "io/source.h"
#include "io/unpack.h"

namespace benchsieve::profile {
namespace {

// The numbers and the inner messages of one message, by the numbers of their fields.
class Message {
 public:
  explicit Message(std::string_view bytes) {
    for (protozero::pbf_reader reader(bytes.data(), bytes.size()); reader.next();) {
      const uint32_t field = reader.tag();
      if (reader.wire_type() == protozero::pbf_wire_type::varint) {
        numbers_[field].push_back(reader.get_uint64());
      } else if (reader.wire_type() == protozero::pbf_wire_type::length_delimited) {
        const protozero::data_view view = reader.get_view();
        parts_[field].emplace_back(view.data(), view.size());
      } else {
        reader.skip();
      }
    }
  }

  const std::vector<std::string_view>& Parts(uint32_t field) { return parts_[field]; }
  uint64_t Number(uint32_t field) { return numbers_[field].empty() ? 0 : numbers_[field].back(); }

  // Go packs a list only if it is long.
  std::vector<uint64_t> Numbers(uint32_t field) {
    std::vector<uint64_t> numbers = numbers_[field];
    for (const std::string_view packed : parts_[field]) {
      const char* const end = packed.data() + packed.size();
      for (const char* next = packed.data(); next != end;)
        numbers.push_back(protozero::decode_varint(&next, end));
    }
    return numbers;
  }

 private:
  std::map<uint32_t, std::vector<uint64_t>> numbers_;
  std::map<uint32_t, std::vector<std::string_view>> parts_;
};

// A location has several frames if calls were inlined there, with the innermost first.
std::map<uint64_t, std::vector<Frame>> FramesByLocation(
    Message& root, const std::vector<std::string_view>& texts) {
  constexpr uint32_t kLocation = 4, kFunction = 5;
  constexpr uint32_t kId = 1, kName = 2, kFileName = 4, kLines = 4, kLineNumber = 2;
  std::map<uint64_t, Frame> functions;
  for (const std::string_view bytes : root.Parts(kFunction)) {
    Message function(bytes);
    functions[function.Number(kId)] = {std::string(texts.at(function.Number(kName))),
                                       std::string(texts.at(function.Number(kFileName)))};
  }
  std::map<uint64_t, std::vector<Frame>> locations;
  for (const std::string_view bytes : root.Parts(kLocation)) {
    Message location(bytes);
    std::vector<Frame>& frames = locations[location.Number(kId)];
    for (const std::string_view line_bytes : location.Parts(kLines)) {
      Message line(line_bytes);
      frames.emplace_back(functions.at(line.Number(kId))).line =
          static_cast<int>(line.Number(kLineNumber));
    }
  }
  return locations;
}

Profile DecodePprof(std::string_view bytes, std::string_view value) {
  constexpr uint32_t kSampleType = 1, kSample = 2, kStringTable = 6;
  constexpr uint32_t kType = 1, kLocationIds = 1, kValues = 2;
  Message root(bytes);
  const std::vector<std::string_view>& texts = root.Parts(kStringTable);
  const std::vector<std::string_view>& types = root.Parts(kSampleType);
  const auto column = std::ranges::find(
      types, value, [&](std::string_view type) { return texts.at(Message(type).Number(kType)); });
  const auto locations = FramesByLocation(root, texts);
  Profile profile;
  for (const std::string_view sample_bytes : root.Parts(kSample)) {
    Message sample(sample_bytes);
    Stack stack = {.weight =
                       static_cast<double>(sample.Numbers(kValues).at(column - types.begin()))};
    for (const uint64_t id : sample.Numbers(kLocationIds))
      std::ranges::copy(locations.at(id), std::back_inserter(stack.frames));
    std::ranges::reverse(stack.frames);
    if (!stack.frames.empty()) profile.push_back(std::move(stack));
  }
  return profile;
}

}  // namespace

absl::StatusOr<Profile> ReadPprof(const std::string& path, std::string_view value) {
  ASSIGN_OR_RETURN(std::unique_ptr<Source> file, OpenFile(path));
  ASSIGN_OR_RETURN(const std::string bytes,
                   ReadAll(*Unpack(std::move(file), Packing::kGzip, path)));
  try {
    return DecodePprof(bytes, value);
  } catch (const protozero::exception& error) {
    return Error("%s: the profile is damaged: %s", path, error.what());
  } catch (const std::out_of_range&) {
    return Error("%s: the profile is damaged, or has no %s", path, value);
  }
}

}  // namespace benchsieve::profile
