# The three steps of a blocked Cholesky factorisation, in two libraries.
name: BlockedCholesky
variants: {openblas: {library: libopenblas.so.0}, system: {library: liblapack.so.3}}
range: {size: "256:*2:4096"}
vars: {nb: 64}
threads: 1
rounds: max(5, 8192 // size)
sum: {j: "0:nb:size-nb"}
calls:
  - {kernel: dpotrf, args: {uplo: L, n: nb, A: A11}}
  - {kernel: dtrsm, args: {side: R, uplo: L, transa: T, m: size-j-nb, n: nb, A: A11, B: A21}}
  - {kernel: dsyrk, args: {uplo: L, n: size-j-nb, k: nb, alpha: -1, A: A21, C: A22}}
operands:
  A11: {vary: [j]}
  A21: {vary: [round, j], along: 1, offset: 8}
metrics:
  # 83.2 stands for the peak Gflop/s of one core; put in yours.
  "%peak": {value: 100 * flops / ns / (83.2 * threads), better: higher}
