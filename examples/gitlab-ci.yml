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
    # Both sides take turns on this machine.
    - >-
      third_party/benchsieve/build/benchsieve run --rev "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --budget 10m
      --harness 'go test -run=NONE -bench={{filter}} -benchmem -benchtime=100ms ./...'
      --fail-on suspect --save junit=gate.xml --save html=report.html -o samples
  # A suspect shows as a warning, and a regression fails.
  allow_failure:
    exit_codes: 3
  artifacts:
    when: always
    paths: [samples, report.html]
    reports:
      junit: gate.xml
