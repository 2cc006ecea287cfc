# Gates merge requests of a Go project. Add it to .gitlab-ci.yml.
# It expects benchsieve's source in the project, as the submodule third_party/benchsieve.
benchmarks:
  image: golang:bookworm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
    GIT_SUBMODULE_STRATEGY: normal
  script:
    - third_party/benchsieve/dev run --version
    - git worktree add --detach /tmp/base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    # Both sides run on one machine and take turns. The gate reports a failed benchmark.
    - |
      for round in $(seq 10); do
        for side in $(shuf -e base new); do
          folder=.
          [ "$side" = base ] && folder=/tmp/base
          echo "round: $round" >> "$side.txt"
          go -C "$folder" test -run=NONE -bench=. -benchmem -benchtime=200ms ./... >> "$side.txt" 2>&1 || true
        done
      done
    - third_party/benchsieve/build/benchsieve gate --fail-on suspect --save junit=gate.xml base.txt new.txt
  # A suspect shows as a warning, and a regression fails.
  allow_failure:
    exit_codes: 3
  artifacts:
    when: always
    paths: [base.txt, new.txt]
    reports:
      junit: gate.xml
