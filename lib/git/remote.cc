#include "git/remote.h"

#include <algorithm>

#include "re2/re2.h"
#include "text/strings.h"

namespace benchsieve::git {

absl::StatusOr<std::string> ReadRemoteRef(const Repository& repository, const std::string& remote,
                                          const std::string& ref) {
  ASSIGN_OR_RETURN(const std::string listing,
                   repository.Git({"ls-remote", "--", remote, ref}, {.may_prompt = true}));
  for (const std::string_view line : Split(listing, '\n')) {
    if (line.ends_with('\t' + ref)) return std::string(line.substr(0, line.find('\t')));
  }
  return "";
}

absl::Status FetchObjects(const Repository& repository, const std::string& remote,
                          const std::string& ref) {
  // Without --no-filter, a partial clone would later fetch the files one by one.
  return repository
      .Git({"fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules",
            "--no-auto-gc", "--no-filter", "--no-prune", "--refmap=", "--", remote, ref},
           {.may_prompt = true})
      .status();
}

absl::Status PushCommit(const Repository& repository, const std::string& remote,
                        const std::string& commit, const std::string& ref) {
  return repository
      .Git({"push", "--quiet", "--no-follow-tags", "--recurse-submodules=no", "--", remote,
            Concat(commit, ':', ref)},
           {.may_prompt = true})
      .status();
}

std::string CommitPageOf(std::string_view remote_url) {
  static const RE2 web(R"((https?://)(?:[^/]*@)?([\w.-]+(?::\d+)?)/([\w.~%/+-]+?)(?:\.git)?/*)");
  // The port of an SSH address is not that of the web pages.
  static const RE2 ssh(
      R"((?:ssh|git|git\+ssh)://(?:[^/]*@)?([\w.-]+)(?::\d+)?/([\w.~%/+-]+?)(?:\.git)?/*)");
  static const RE2 scp(R"((?:[^/:]*@)?([\w-]+\.[\w.-]+):/?([\w.~%+-][\w.~%/+-]*?)(?:\.git)?/*)");
  const std::string url(remote_url);
  std::string scheme = "https://";
  std::string host, path;
  if (!RE2::FullMatch(url, web, &scheme, &host, &path) && !RE2::FullMatch(url, ssh, &host, &path) &&
      !RE2::FullMatch(url, scp, &host, &path)) {
    return "";
  }
  const char* const page = host == "bitbucket.org"           ? "/commits/"
                           : host.find("gitlab") != kNowhere ? "/-/commit/"
                                                             : "/commit/";
  return Concat(scheme, host, '/', path, page);
}

std::string CommitPageOf(const Repository& repository) {
  const std::string listing = repository.Git({"remote"}).value_or("");
  const std::vector<std::string_view> remotes = Split(listing, '\n');
  const std::string_view remote = std::ranges::count(remotes, "origin") > 0 ? "origin" : remotes[0];
  return CommitPageOf(repository.Git({"config", Concat("remote.", remote, ".url")}).value_or(""));
}

}  // namespace benchsieve::git
