// The one place that starts git. The other files of this folder ask their questions through it.
//
//   const Repository repository(".");
//   ASSIGN_OR_RETURN(const std::string hash, repository.Git({"rev-parse", "HEAD"}));
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"

namespace benchsieve::git {

// A program for a ProcessRunner to run.
struct ProcessRequest {
  std::vector<std::string> arguments;
  std::string input_path = "/dev/null";
  bool is_cleanup = false;  // It must run even after the user has interrupted us.
};

struct ProcessReply {
  std::string output;  // Standard output alone, since git also prints hints when it succeeds.
  // Empty on success. Otherwise it completes a sentence, as `exited with status 1` does.
  std::string failure;
};

// Runs a program to its end. A caller that must be able to interrupt git supplies its own.
using ProcessRunner = std::function<absl::StatusOr<ProcessReply>(const ProcessRequest&)>;

// The runner that simply starts the program and waits for it.
absl::StatusOr<ProcessReply> RunAndWait(const ProcessRequest& request);

struct CallOptions {
  std::string_view input;
  bool is_offline = false;               // A partial clone may not fetch the objects that it lacks.
  bool is_cleanup = false;               // See ProcessRequest.
  bool may_prompt = false;               // Git may ask at the terminal for a password.
  std::vector<std::string> environment;  // Each is `NAME=VALUE`.
};

// The git repository around a directory.
class Repository {
 public:
  explicit Repository(std::string directory, ProcessRunner runner = RunAndWait)
      : directory_(std::move(directory)), runner_(std::move(runner)) {}

  // Runs git without hooks or prompts, and returns its output without the final line feed.
  // If git fails, the error has the command and git's own message.
  absl::StatusOr<std::string> Git(const std::vector<std::string>& arguments,
                                  const CallOptions& options = {}) const;

  const std::string& directory() const { return directory_; }

 private:
  std::string directory_;
  ProcessRunner runner_;
};

}  // namespace benchsieve::git
