// Saves an experiment in its folder, and loads it again for `--resume`. Whatever could change in
// between, such as the commit of a branch or a random seed, is fixed before it is saved.
#pragma once

#include <string>

#include "git/repository.h"
#include "run/store/results_folder.h"

namespace benchsieve::run {

// Replaces revisions by commit hashes, and records the seed, the directory, the CPU and the state
// of the working tree. It may add to the experiment's hints.
absl::Status PinExperiment(Experiment& experiment, const git::Repository& repository);

// Fails if the folder has an experiment already, unless `shared` and it is the same.
absl::Status SaveNew(const Experiment& experiment, const ResultsFolder& folder, bool shared);

// Fails if samples taken now could not be pooled with the earlier ones.
absl::Status CheckResumable(const Experiment& experiment, const git::Repository& repository,
                            bool same_cpu);

// Returns the document that is saved in a folder, and the path of its file.
absl::StatusOr<std::pair<YamlNode, std::string>> LoadSaved(const std::string& folder);

}  // namespace benchsieve::run
