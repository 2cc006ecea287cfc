#include "exchange/exchange.h"

#include "benchfmt/writer.h"
#include "exchange/results_csv.h"
#include "exchange/results_json.h"
#include "exchange/sddf.h"

namespace benchsieve::exchange {
namespace {

std::unique_ptr<Writer> MakeBenchWriter(const Catalog& catalog, Output& out) {
  return std::make_unique<BenchWriter>(catalog, out);
}

template <WriteLog write>
std::unique_ptr<Writer> MakeLogWriter(const Catalog& catalog, Output& out) {
  return std::make_unique<BufferingWriter>(catalog, out, write);
}

constexpr Format kFormats[] = {
    {"bench", "the Go benchmark format", MakeBenchWriter},
    {"json", "benchsieve's JSON, with typed configuration", MakeLogWriter<WriteJson>, IsOurJson,
     ReadJson},
    {"csv", "benchsieve's long table, with a row for each measurement", MakeLogWriter<WriteCsv>,
     IsOurCsv, ReadCsv},
    {"sddf", "Pablo SDDF in ASCII; foreign traces too", MakeLogWriter<sddf::WriteAscii>,
     IsAsciiSddf, ReadSddf},
    {"sddf-binary", "Pablo SDDF in binary", MakeLogWriter<sddf::WriteBinary>, IsBinarySddf,
     ReadSddf},
};

}  // namespace

std::span<const Format> AllFormats() { return kFormats; }

}  // namespace benchsieve::exchange
