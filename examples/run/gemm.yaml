# The speed of matrix products, by size. To see it:
#   benchsieve run -f examples/run/gemm.yaml -o out
#   benchsieve fit --unit ns/op --unit Gflop/s --plot gemm.svg out/*.txt
library: libopenblas.so.0
range: {size: "32:*2:512"}
threads: 1
calls:
  - {kernel: dgemm, args: {m: size, n: size, k: size}}
