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

      # Both sides run on one machine and take turns, so that its moods hit them alike.
      - name: Measure
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" "$BASE"
          for round in $(seq 10); do
            for side in $(shuf -e base new); do
              folder=.
              [ "$side" = base ] && folder=$RUNNER_TEMP/base
              echo "round: $round" >> "$side.txt"
              # The gate reports a failed benchmark.
              go -C "$folder" test -run=NONE -bench=. -benchmem -benchtime=200ms ./... >> "$side.txt" 2>&1 || true
            done
          done

      # This also writes the job summary and the annotations.
      - name: Gate
        run: benchsieve gate base.txt new.txt
