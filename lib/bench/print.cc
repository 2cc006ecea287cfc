#include <algorithm>
#include <iostream>

#include "benchfmt/line.h"
#include "benchsieve/bench.h"
#include "record/name.h"
#include "text/diagnostic.h"
#include "text/number/format.h"
#include "text/status.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::bench {
namespace {

using Line = std::vector<std::string>;

std::string FullName(const Benchmark& benchmark) {
  std::string name = Concat(kNamePrefix, benchmark.name);
  const size_t bare_size = name.size();
  std::string_view gomaxprocs = "1";
  for (const auto& [key, config] : benchmark.config) {
    if (config.in_block) continue;
    if (key == kGomaxprocs) {
      gomaxprocs = config.raw_value;
    } else {
      Append(name, '/', key, ':', config.raw_value);
    }
  }
  // A name that ends in `-N` of its own needs the suffix even for 1, or it would be read as one.
  if (gomaxprocs == "1") return WithoutGomaxprocs(name) == name ? name : name + "-1";
  const bool as_suffix = name.size() == bare_size && IsDigits(gomaxprocs);
  return Concat(name, as_suffix ? "-" : "/gomaxprocs:", gomaxprocs);
}

Line FieldsOf(const Benchmark& benchmark) {
  Line fields = {FullName(benchmark), std::to_string(benchmark.iterations)};
  std::vector<std::pair<std::string, double>> values(benchmark.result.begin(),
                                                     benchmark.result.end());
  std::ranges::stable_sort(values, {}, [](const auto& entry) {
    return entry.first == "ns/op" ? 0 : entry.first == "MB/s" ? 1 : 2;
  });
  for (const auto& [unit, value] : values)
    fields.insert(fields.end(), {FormatShortest(value), unit});
  return fields;
}

absl::Status CheckWritable(const Benchmark& benchmark) {
  for (const std::string& field : FieldsOf(benchmark)) {
    std::string_view rest = field;
    if (field.empty() || TakeField(rest) != field) {
      return Error("cannot write %s: a name or unit must be one word", Quoted(field));
    }
  }
  for (const auto& [key, config] : benchmark.config) {
    const bool fits = config.in_block
                          ? IsConfigKey(key) && config.raw_value.find('\n') == std::string::npos
                          : !key.empty() && key.find_first_of("/:=") == std::string::npos &&
                                config.raw_value.find('/') == std::string::npos;
    if (!fits) {
      return Error("cannot write the key %s with the value %s in a %s", Quoted(key),
                   Quoted(config.raw_value), config.in_block ? "configuration line" : "name");
    }
  }
  return absl::OkStatus();
}

void WriteAligned(std::ostream& out, std::span<const Line> lines) {
  std::vector<size_t> widths;
  for (const Line& line : lines) {
    widths.resize(std::max(widths.size(), line.size()));
    for (size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], CountCodePoints(line[i]));
  }
  for (const Line& line : lines) {
    for (size_t i = 0; i < line.size(); ++i) {
      const bool is_last = i + 1 == line.size();
      const bool is_number = i == 1 || (i > 0 && i % 2 == 0);
      const std::string padding(is_last ? 0 : widths[i] - CountCodePoints(line[i]), ' ');
      out << (is_number ? padding + line[i] : line[i] + padding) << (is_last ? "\n" : "  ");
    }
  }
}

}  // namespace

Status Fprint(std::ostream& out, std::span<const Benchmark> benchmarks) {
  for (const Benchmark& benchmark : benchmarks) {
    const absl::Status writable = CheckWritable(benchmark);
    if (!writable.ok()) return Status(MessageOf(writable));
  }

  std::map<std::string_view, std::string_view> printed;
  std::vector<Line> block;
  for (const Benchmark& benchmark : benchmarks) {
    std::string changes;
    for (const auto& [key, config] : benchmark.config) {
      if (!config.in_block) continue;
      const auto [entry, is_new] = printed.try_emplace(key);
      if (is_new || entry->second != config.raw_value)
        Append(changes, key, ": ", config.raw_value, '\n');
      entry->second = config.raw_value;
    }
    if (!changes.empty()) {
      WriteAligned(out, block);
      out << (block.empty() ? "" : "\n") << changes << '\n';
      block.clear();
    }
    block.push_back(FieldsOf(benchmark));
  }
  WriteAligned(out, block);
  return out.flush() ? Status() : Status("cannot write benchmarks: the stream failed");
}

Status Print(std::span<const Benchmark> benchmarks) { return Fprint(std::cout, benchmarks); }

}  // namespace benchsieve::bench
