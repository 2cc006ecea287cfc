// The table of the formats that `convert` writes, and that benchsieve reads back without loss.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/output.h"
#include "record/recorder.h"
#include "text/status.h"

namespace benchsieve::exchange {

struct ReadOptions {
  // The numeric fields of a foreign SDDF trace that go into names.
  std::vector<std::string> sddf_keys;
};

// `recognizes` needs no more of an input than this.
constexpr size_t kHeadBytes = 16 << 10;

struct Format {
  std::string_view name;
  std::string_view summary;
  // The catalog and the output must outlive the writer.
  std::unique_ptr<Writer> (*make_writer)(const Catalog& catalog, Output& out);
  // These take bytes that are unpacked and decoded, but not repaired. They are null for the Go
  // format, whose reader works in blocks.
  bool (*recognizes)(std::string_view head);
  absl::Status (*read)(std::string_view bytes, const ReadOptions& options, Recorder& recorder);
};

// The first is the Go format.
std::span<const Format> AllFormats();

}  // namespace benchsieve::exchange
