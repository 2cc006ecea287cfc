#include "benchfmt/writer.h"

#include <random>

#include "gmock/gmock.h"

namespace benchsieve {
namespace {

// Many pages of results, of which some repeat a value, some have long names and some come alone.
TEST(BenchWriter, PrintsWhatSingleLinesWouldWhereverTheyWait) {
  for (const size_t most_pending_bytes : {size_t{0}, size_t{100'000}, size_t{1} << 30}) {
    std::mt19937 random(1);
    Catalog catalog;
    const ConfigId config = catalog.configs.Intern({});
    const UnitId all_units[] = {catalog.units.Intern("ns/op"), catalog.units.Intern("B/op"),
                                catalog.units.Intern(std::string(70, 'u'))};
    TextOutput out;
    BenchWriter writer(catalog, out, {.most_pending_bytes = most_pending_bytes});
    writer.BeginInput({"in", "in"});
    std::string wanted;
    for (int run = 0; run < 200; ++run) {
      if (run == 20) {
        writer.RestartInput();
        wanted.clear();
      }
      const NameId name = catalog.names.Intern(std::string(1 + random() % 90, 'N'));
      const std::span<const UnitId> units(all_units, 1 + random() % 3);
      const std::vector<int64_t> iterations(run == 50 ? 9000 : 1 + random() % 40, run);
      std::vector<double> values;
      std::vector<Measurement> measurements;
      for (const int64_t count : iterations) {
        measurements.clear();
        for (const UnitId unit : units) {
          const double zero = random() % 30 == 0 ? -0.0 : 0.0;
          values.push_back(unit == units[0] ? static_cast<double>(random() % 9999) / 7 : zero);
          measurements.push_back({unit, values.back()});
        }
        const Result result = {name, config, count, measurements};
        AppendResultLine(wanted, catalog, result);
        if (run % 3 == 0) writer.OnResult(result);
      }
      if (run % 3 != 0) writer.OnRepetitions({name, config, units, iterations, values});
      if (run % 7 != 0) continue;
      writer.OnFailure({.name = "BenchmarkF", .config = config});
      wanted += "--- FAIL: BenchmarkF\n";
    }
    EXPECT_EQ(out.text(), "");
    writer.EndInput();
    EXPECT_TRUE(out.text() == wanted) << most_pending_bytes;
  }
}

}  // namespace
}  // namespace benchsieve
