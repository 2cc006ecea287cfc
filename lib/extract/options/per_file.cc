#include "extract/options/per_file.h"

#include <algorithm>

#include "extract/options/action.h"

namespace benchsieve::extract {
namespace {

using expr::Value;

bool HasMatch(const FileValue& file) { return IsMatch(file.value); }

template <typename Iterator>
Value FirstNotEmpty(Iterator begin, Iterator end, const Value& without_files) {
  if (begin == end) return without_files;
  const auto found = std::find_if(begin, end, [](auto& file) { return !IsEmpty(file.value); });
  return (found == end ? begin : found)->value;
}

Value First(const FileValues& all) {
  return FirstNotEmpty(all.files.begin(), all.files.end(), all.without_files);
}

Value Last(const FileValues& all) {
  return FirstNotEmpty(all.files.rbegin(), all.files.rend(), all.without_files);
}

Value Spliced(const FileValues& all) {
  expr::List list;
  for (const FileValue& file : all.files) {
    if (const expr::List* items = file.value.list()) {
      list.insert(list.end(), items->begin(), items->end());
    } else {
      list.push_back(file.value);
    }
  }
  std::erase_if(list, [](const Value& item) { return item.is_null(); });
  return list;
}

Value NamesWithMatch(const FileValues& all) {
  expr::List names;
  for (const FileValue& file : all.files) {
    if (file.matched) names.emplace_back(file.name);
  }
  return names;
}

Value All(const FileValues& all) {
  return !all.some_glob_is_empty && !all.files.empty() && std::ranges::all_of(all.files, HasMatch);
}

Value Any(const FileValues& all) { return std::ranges::any_of(all.files, HasMatch); }

constexpr bool kSuitsResult = true;

constexpr PerFile kPerFiles[] = {
    {"first", "the first value that is not null or []", First, kSuitsResult},
    {"last", "the last such value", Last, kSuitsResult},
    {"list", "all values in one list", Spliced},
    {"name", "each value as per_file.FILE.KEY"},
    {"name_list", "the names of the files with a match", NamesWithMatch},
    {"all", "whether every file has a match, and every glob a file", All, kSuitsResult},
    {"any", "whether some file has a match", Any, kSuitsResult},
};

}  // namespace

std::span<const PerFile> PerFiles() { return kPerFiles; }

}  // namespace benchsieve::extract
