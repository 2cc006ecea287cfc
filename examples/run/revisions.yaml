# Did the working tree slow down benchsieve's own benchmarks?
# Run it with: benchsieve run -f examples/run/revisions.yaml
directory: ../..
variants: {base: {rev: main}, new: {rev: .}}
build: cmake -B build && cmake --build build --target benchmarks
calls:
  - harness: >-
      build/tests/benchmarks --benchmark_filter={{filter}}
      --benchmark_format=json --benchmark_min_time=0.05
rounds: auto
budget: 10m
