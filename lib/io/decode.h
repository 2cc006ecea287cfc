// Turns a saved file, which may be compressed or in UTF-16, into UTF-8 text. The file's content
// decides how, never its name.
#pragma once

#include <memory>
#include <string>

#include "io/source.h"

namespace benchsieve {

// `source` unpacked (gzip, zstd), turned from UTF-16 into UTF-8, and without a byte order mark at
// its start. Other bytes pass as they are, and plain UTF-8 passes at no cost. Other archives and
// encodings are refused by name. Errors, also those of later reads, name `path`.
absl::StatusOr<std::unique_ptr<Source>> Decode(std::unique_ptr<Source> source,
                                               const std::string& path);

}  // namespace benchsieve
