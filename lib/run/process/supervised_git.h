// Runs git under the supervisor, so that Ctrl-C stops it and none of its children is left behind.
#pragma once

#include <string>

#include "git/repository.h"
#include "run/process/supervisor.h"

namespace benchsieve::run {

// `directory` must be absolute, and the supervisor must outlive the result.
git::Repository SupervisedRepository(const std::string& directory, Supervisor& supervisor);

}  // namespace benchsieve::run
