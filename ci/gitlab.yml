# benchsieve's jobs for GitLab CI, to be included. docs/guide/ci.md lists the variables, and
# examples/gitlab-ci.yml is a whole pipeline.

.benchsieve:
  cache:
    key: benchsieve
    paths: [.benchsieve/program]
    when: always
  script:
    - hash curl jq || { apt-get update -qq && apt-get install -y -qq curl jq; }
    # An include brings only this file, so the scripts are fetched.
    - source=$(mktemp -d)
    - git -C "$source" init --quiet
    - git -C "$source" fetch --quiet --depth 1 "${BENCHSIEVE_REPOSITORY:?}" "${BENCHSIEVE_REF:?}"
    - git -C "$source" checkout --quiet FETCH_HEAD
    - |
      if [ -z "${BENCHSIEVE:-}" ]; then
        "$source/ci/build" "$CI_PROJECT_DIR/.benchsieve/program"
        export BENCHSIEVE="$CI_PROJECT_DIR/.benchsieve/program/benchsieve"
      fi
    - status=0
    - (cd "${BENCHSIEVE_DIRECTORY:-.}" && "$source/ci/measure") || status=$?
    - '"$source/ci/comment"'
    - exit "$status"

benchsieve-gate:
  extends: .benchsieve
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  artifacts:
    when: always
    paths: [.benchsieve/report]
    reports:
      junit: .benchsieve/report/junit.xml

benchsieve-record:
  extends: .benchsieve
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  artifacts:
    when: always
    paths: [.benchsieve/report, .benchsieve/site]
