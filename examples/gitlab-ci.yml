# Gates merge requests, records the default branch, and publishes the history's page.
# Add it to .gitlab-ci.yml. docs/guide/ci.md explains it.
include:
  - remote: https://raw.githubusercontent.com/OWNER/benchsieve/main/ci/gitlab.yml

.benchsieve:
  image: golang:bookworm # Or any image of Debian or Ubuntu that can run your benchmarks.
  variables:
    BENCHSIEVE_REPOSITORY: https://github.com/OWNER/benchsieve.git
    BENCHSIEVE_REF: main
    BENCHSIEVE_ARGS: --budget 10m

# Leave this out if the project already has a site.
benchsieve-record:
  pages:
    publish: .benchsieve/site
