#include "exchange/exchange.h"

#include "benchfmt/writer.h"

namespace benchsieve::exchange {
namespace {

constexpr Format kFormats[] = {
    {"bench", "the Go benchmark format",
     [](const Catalog& catalog, Output& out) -> std::unique_ptr<Writer> {
       return std::make_unique<BenchWriter>(catalog, out);
     }},
};

}  // namespace

std::span<const Format> AllFormats() { return kFormats; }

}  // namespace benchsieve::exchange
