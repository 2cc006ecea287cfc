#!/usr/bin/env bash
# Sourced by the other scripts. The file of each host defines the same functions:
#
#   job_kind           prints `record` on the default branch, and else `gate`
#   target             prints the ref or commit that a change is to be merged into
#   previous_tip       prints where the default branch stood before this push, if that is known
#   request_number     prints the number of the pull request, if the job is for one
#   job_url            prints the address of the job's page
#   own_comments       prints the comments by our token's user, oldest first, as JSON objects
#   send_comment [ID]  creates or replaces a comment, from the JSON on standard input
#   comment_limit      prints how many characters a comment may have
#   comment_advice     prints what may help if a comment is refused
#   warn TEXT          shows a warning
#   set_output KEY VALUE  passes a value to later steps

fail() {
  echo "benchsieve: $1" >&2
  exit 2
}

# It tells the comments and reports of several jobs apart.
name=${BENCHSIEVE_NAME:-benchmarks}
[[ $name =~ ^[A-Za-z0-9][A-Za-z0-9._-]*$ ]] ||
  fail "the name may have only letters, digits, '.', '_' and '-'"

if [[ ${GITHUB_ACTIONS:-} == true ]]; then
  # shellcheck source=ci/github.sh
  source "${BASH_SOURCE[0]%/*}/github.sh"
  report=$RUNNER_TEMP/benchsieve-report/$name
  site=$RUNNER_TEMP/benchsieve-site/$name
elif [[ ${GITLAB_CI:-} == true ]]; then
  # shellcheck source=ci/gitlab.sh
  source "${BASH_SOURCE[0]%/*}/gitlab.sh"
  # GitLab takes artifacts only from the project's folder.
  report=$CI_PROJECT_DIR/.benchsieve/report
  site=$CI_PROJECT_DIR/.benchsieve/site
else
  fail "this is for GitHub Actions and GitLab CI; elsewhere, call 'benchsieve run --rev' itself"
fi
export report site
