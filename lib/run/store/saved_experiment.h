// An experiment as its folder keeps it: with all that was left open decided, so that it can go on.
#pragma once

#include <string>

#include "git/repository.h"
#include "run/store/results_folder.h"

namespace benchsieve::run {

// Puts commits in place of revisions, and records the seed, the directory, the machine and the
// state of the working tree.
absl::Status PinExperiment(Experiment& experiment, const git::Repository& repository);

// Fails if the folder has an experiment already, unless `shared` and it is the same.
absl::Status SaveNew(const Experiment& experiment, const ResultsFolder& folder, bool shared);

// Fails if samples taken now could not be pooled with the earlier ones.
absl::Status CheckResumable(const Experiment& experiment, const git::Repository& repository,
                            bool same_cpu);

// The document of a folder, and its path.
absl::StatusOr<std::pair<YamlNode, std::string>> LoadSaved(const std::string& folder);

}  // namespace benchsieve::run
