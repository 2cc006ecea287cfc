# Is the working tree slower than main? These are twenty benchmarks for Google Benchmark.
# Set `slowed` to 7 in slowed.cc there, and run: benchsieve run -f examples/run/revisions.yaml
directory: ../../testdata/trial/gbench
variants: {base: {rev: main}, new: {rev: .}}
build: mkdir -p build && c++ -std=c++17 -O2 trial.cc slowed.cc -lbenchmark -o build/trial
calls:
  - harness: >-
      build/trial --benchmark_filter={{filter}}
      --benchmark_format=json --benchmark_min_time=0.01
rounds: auto
budget: 1m
