// In the Go format any line `word: text` sets a configuration key, also where a tool or the program
// was only printing a message. This keeps such lines from telling results apart.
#pragma once

#include <span>
#include <string>

#include "record/catalog.h"
#include "table/sample_store.h"
#include "text/diagnostic.h"

namespace benchsieve {

// Call it after the last input, before grouping.
//
// A key that looks like a log (`warning`, `make[1]`, or one that a running benchmark printed) is
// removed with a warning, unless all results have the same value or it is among the `named` keys,
// those of the user's flags.
// Values that differ only in trailing blanks take the first one's spelling.
void DropLogKeys(SampleStore& store, Catalog& catalog, std::span<const std::string> named,
                 Warnings& warnings);

// The distinct configurations of an input, in order of first appearance.
std::vector<ConfigId> ConfigsOf(const InputSamples& input);

// A message at the line of `input` that made this setting, if that is known.
Diagnostic AtSetting(const Catalog& catalog, const Input& input, Setting setting,
                     std::string message);

}  // namespace benchsieve
