# The speed of matrix products, by size.
library: libopenblas.so.0
range: {size: "64:*2:512"}
threads: 1
calls:
  - {kernel: dgemm, args: {m: size, n: size, k: size}}
