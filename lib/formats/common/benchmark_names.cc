#include "formats/common/benchmark_names.h"

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "record/name.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

std::string KeyOf(const UnnamedBenchmark& benchmark, std::string_view text) {
  return Concat(benchmark.package, '\0', text);
}

std::string Numbered(std::string_view name, int number) {
  return absl::StrFormat("%s#%02d", name, number);
}

class BenchmarkNamer {
 public:
  BenchmarkNamer(std::span<const UnnamedBenchmark> benchmarks, Recorder& recorder)
      : benchmarks_(benchmarks), recorder_(recorder), given_(recorder.catalog().given_names) {
    for (const UnnamedBenchmark& benchmark : benchmarks) {
      const NameBuilder& name = *benchmark.name;
      if (!name.qualifier().empty())
        qualifiers_[KeyOf(benchmark, name.Build())].insert(name.qualifier());
    }
  }

  std::vector<std::string> NameAll() {
    std::vector<std::string> names(benchmarks_.size());
    for (size_t i = 0; i < names.size(); ++i) names[i] = TakeEarlierName(benchmarks_[i]);
    for (size_t i = 0; i < names.size(); ++i) {
      if (names[i].empty()) names[i] = TakeNewName(benchmarks_[i]);
    }
    for (size_t i = 0; i < names.size(); ++i) WarnIfAmbiguous(benchmarks_[i], names[i]);
    given_.numbered.merge(numbered_);
    return names;
  }

 private:
  // Returns an empty text if there is none to be had.
  std::string TakeEarlierName(const UnnamedBenchmark& benchmark) {
    const auto earlier = given_.by_identity.find(KeyOf(benchmark, benchmark.name->identity()));
    if (earlier == given_.by_identity.end()) return "";
    const std::string& name = earlier->second;
    if (!ClaimInPool(benchmark, name) || !taken_.insert(KeyOf(benchmark, name)).second) return "";
    if (const std::string own = benchmark.name->Build(); !name.starts_with(own)) {
      recorder_.Warn(benchmark.line, Concat(kNamePrefix, own, " is taken for ", kNamePrefix, name,
                                            ", which has the same id in an earlier input"));
    }
    return name;
  }

  std::string TakeNewName(const UnnamedBenchmark& benchmark) {
    std::string wanted = benchmark.name->Build();
    if (ShowsQualifier(benchmark, wanted)) wanted = benchmark.name->BuildQualified();
    if (HasColonsInEarlierInput(*benchmark.name, wanted))
      wanted = benchmark.name->BuildWithColons();
    std::string name = wanted;
    // A name that an earlier input had to number belongs to the benchmark that got it there.
    while (given_.numbered.contains(KeyOf(benchmark, name)) ||
           !taken_.insert(KeyOf(benchmark, name)).second) {
      name = Numbered(wanted, ++last_numbers_[KeyOf(benchmark, wanted)]);
    }
    if (name != wanted) numbered_.insert({KeyOf(benchmark, wanted), KeyOf(benchmark, name)});
    given_.by_identity.try_emplace(KeyOf(benchmark, benchmark.name->identity()), name);
    return name;
  }

  // A baseline that release 0.1.0 converted has `/key:value`, and is still to be met.
  bool HasColonsInEarlierInput(const NameBuilder& name, const std::string& wanted) const {
    const StringTable& known = recorder_.catalog().names;
    return !known.Find(wanted) && wanted == name.Build() && known.Find(name.BuildWithColons());
  }

  bool ShowsQualifier(const UnnamedBenchmark& benchmark, const std::string& plain) {
    const NameBuilder& name = *benchmark.name;
    if (name.qualifier().empty()) return false;
    if (name.is_always_qualified() || qualifiers_[KeyOf(benchmark, plain)].size() > 1) return true;
    // A converted baseline has only its names to go by.
    const StringTable& known = recorder_.catalog().names;
    if (known.Find(name.BuildQualified()) && !known.Find(plain)) return true;
    return !ClaimInPool(benchmark, plain);
  }

  // The inputs of a pool are samples of each other. So in them a name stands for one qualifier,
  // while the two sides of a comparison may well be two runtimes.
  bool ClaimInPool(const UnnamedBenchmark& benchmark, std::string_view name) {
    const std::string& qualifier = benchmark.name->qualifier();
    if (qualifier.empty() || name != benchmark.name->Build()) return true;
    const std::string key = KeyOf(benchmark, Concat(name, '\0', recorder_.input().label));
    return given_.hidden_qualifiers.try_emplace(key, qualifier).first->second == qualifier;
  }

  // A converted baseline does not say which of its `A` and `A#01` is the one that is left.
  void WarnIfAmbiguous(const UnnamedBenchmark& benchmark, const std::string& name) {
    const std::string namesake = Numbered(name, 1);
    if (!recorder_.catalog().names.Find(namesake)) return;
    const std::string key = KeyOf(benchmark, namesake);
    if (taken_.contains(key) || given_.numbered.contains(key)) return;
    recorder_.Warn(benchmark.line,
                   Concat(kNamePrefix, name, " may be what an earlier input calls ", kNamePrefix,
                          namesake, "; give that input as its harness wrote it"));
  }

  std::span<const UnnamedBenchmark> benchmarks_;
  Recorder& recorder_;
  GivenNames& given_;

  // These are about this input alone. Their keys come from KeyOf.
  absl::flat_hash_map<std::string, absl::flat_hash_set<std::string_view>> qualifiers_;
  absl::flat_hash_set<std::string> taken_;
  absl::flat_hash_set<std::string> numbered_;
  absl::flat_hash_map<std::string, int> last_numbers_;
};

}  // namespace

std::vector<std::string> NameBenchmarks(std::span<const UnnamedBenchmark> benchmarks,
                                        Recorder& recorder) {
  return BenchmarkNamer(benchmarks, recorder).NameAll();
}

}  // namespace benchsieve::formats
