// Reads the files of the history store that an input such as `history:main` stands for.
#pragma once

#include "input/read.h"

namespace benchsieve {

// Each file is an input of its own, under the pool's label. They are always in the Go format, so
// the options that choose a reader do not apply. REQUIRES: the pool is `stored`.
absl::Status ReadStored(const InputPool& pool, const ReadOptions& options, bool may_be_empty,
                        Catalog& catalog, Sink& sink, Warnings& warnings);

}  // namespace benchsieve
