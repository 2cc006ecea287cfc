#!/usr/bin/env bash
# GitHub Actions' side of host.sh.

event() { jq --raw-output "$1 // empty" "$GITHUB_EVENT_PATH"; }

job_kind() {
  case $GITHUB_EVENT_NAME in
    pull_request | merge_group) echo gate ;;
    schedule) echo record ;;
    push | workflow_dispatch)
      if [[ $GITHUB_REF == "$(target)" ]]; then echo record; else echo gate; fi
      ;;
    # These check out the default branch, so a pull request would be compared with itself.
    *) fail "the event $GITHUB_EVENT_NAME is not supported; use pull_request and push" ;;
  esac
}

# The event's base.sha may be older than the commit that GitHub merged the pull request into.
target() {
  event '(.merge_group.base_sha // "refs/heads/" + (.pull_request.base.ref // .repository.default_branch))'
}

previous_tip() { event .before; }
request_number() { event .pull_request.number; }
job_url() { echo "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"; }

# gh reads the one variable for github.com, and the other for a server of your own.
api() { GH_TOKEN=$BENCHSIEVE_TOKEN GH_ENTERPRISE_TOKEN=$BENCHSIEVE_TOKEN gh api "$@"; }
issues() { echo "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues"; }

own_comments() {
  local user
  # REST's /user refuses the token of a workflow or an app.
  user=$(api "$GITHUB_GRAPHQL_URL" --raw-field query='{viewer{login}}' --jq .data.viewer.login) ||
    return
  api --paginate "$(issues)/$(request_number)/comments?per_page=100" |
    jq --arg user "$user" 'arrays[] | select(.user.login == $user)'
}

send_comment() {
  if [[ -n ${1:-} ]]; then
    api --silent --method PATCH --input - "$(issues)/comments/$1"
  else
    api --silent --method POST --input - "$(issues)/$(request_number)/comments"
  fi
}

comment_limit() { echo 65536; }
comment_advice() {
  echo "It needs the permission 'pull-requests: write', which a pull request from a fork never has."
}

warn() { echo "::warning title=benchsieve::$1"; }
set_output() { echo "$1=$2" >>"$GITHUB_OUTPUT"; }
