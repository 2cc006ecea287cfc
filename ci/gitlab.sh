#!/usr/bin/env bash
# GitLab CI's side of host.sh.

job_kind() {
  if [[ ${CI_COMMIT_BRANCH:-} == "$CI_DEFAULT_BRANCH" ]]; then echo record; else echo gate; fi
}

# The first is set only if the job runs on a merged result. In a fork, the target's name would
# stand for the fork's own copy of that branch.
target() {
  echo "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-refs/heads/$CI_DEFAULT_BRANCH}}"
}

previous_tip() { echo "${CI_COMMIT_BEFORE_SHA:-}"; }
request_number() { echo "${CI_MERGE_REQUEST_IID:-}"; }
job_url() { echo "$CI_JOB_URL"; }

# The token goes through a pipe, since any process can read another's arguments.
api() {
  curl --silent --show-error --fail --max-time 60 \
    --header @<(echo "PRIVATE-TOKEN: ${BENCHSIEVE_TOKEN:-}") "${@:2}" "$CI_API_V4_URL/$1"
}
notes() { echo "projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"; }

own_comments() {
  local user page list
  user=$(api user | jq .id) || return
  for ((page = 1; ; page++)); do
    list=$(api "$(notes)?sort=asc&per_page=100&page=$page") || return
    [[ $(jq length <<<"$list") -gt 0 ]] || return 0
    jq --argjson user "$user" '.[] | select(.author.id == $user)' <<<"$list" || return
  done
}

send_comment() {
  local method=POST
  [[ -z ${1:-} ]] || method=PUT
  api "$(notes)${1:+/$1}" --request "$method" --header 'Content-Type: application/json' \
    --data-binary @- --output /dev/null
}

comment_limit() { echo 1000000; }
comment_advice() {
  echo "It needs a token with the scope 'api' in BENCHSIEVE_TOKEN, which a fork's pipeline never has."
}

warn() { echo "benchsieve: $1" >&2; }
set_output() { :; }
