# The complex symmetric updates of BLAS level 3, which unlike the real ones refuse the flag C.

"?syrk":
  precisions: cz
  args: {uplo: flag L U, trans: flag N T, n: dim, k: dim, alpha: number,
         A: &factor "number[if(trans == 'N', n, k), if(trans == 'N', k, n)]", lda: ld A,
         beta: number, C: "number[n, n]", ldc: ld C}
  flops: weight * k * n * (n + 1)
"?syr2k":
  precisions: cz
  args: {uplo: flag L U, trans: flag N T, n: dim, k: dim, alpha: number, A: *factor, lda: ld A, B: *factor, ldb: ld B,
         beta: number, C: "number[n, n]", ldc: ld C}
  flops: weight * 2 * k * n * (n + 1)
