# Gates pull requests, records the default branch, and publishes the history's page.
# Save it as .github/workflows/benchmarks.yml. docs/guide/ci.md explains it.
name: Benchmarks
on:
  pull_request:
  push:
    branches: [main]

# A new push to a pull request ends the job for the one before. No commit of main is skipped.
concurrency:
  group: benchmarks-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  benchmarks:
    runs-on: ubuntu-24.04
    permissions:
      contents: write # To push the history.
      pull-requests: write # To comment.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5 # Or whatever your benchmarks need.
        with:
          go-version-file: go.mod
      - uses: OWNER/benchsieve@main
        with:
          args: --budget 10m
          pages: true

  publish:
    if: github.event_name == 'push'
    needs: benchmarks
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4
