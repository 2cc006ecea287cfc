# Gates pull requests of a Go project. Save it as .github/workflows/benchmarks.yml.
# It expects benchsieve's source in the project, as the submodule third_party/benchsieve.
name: Benchmarks
on: pull_request
permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: true
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod

      - name: Build benchsieve
        run: |
          third_party/benchsieve/dev run --version
          echo "$PWD/third_party/benchsieve/build" >> "$GITHUB_PATH"

      # Both sides take turns on this machine. It also writes the job summary and the annotations.
      - name: Measure and gate
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: >-
          benchsieve run --rev "$BASE" --budget 10m --save html=report.html
          --harness 'go test -run=NONE -bench={{filter}} -benchmem -benchtime=100ms ./...'

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: benchmarks
          path: report.html
