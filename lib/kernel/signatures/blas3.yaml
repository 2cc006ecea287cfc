# BLAS level 3: matrices. docs/reference/kernels.md explains the form.

"?gemm":
  precisions: sdcz
  args: {transa: flag N T C, transb: flag N T C, m: dim, n: dim, k: dim, alpha: number,
         A: "number[if(transa == 'N', m, k), if(transa == 'N', k, m)]", lda: ld A,
         B: "number[if(transb == 'N', k, n), if(transb == 'N', n, k)]", ldb: ld B,
         beta: number, C: "number[m, n]", ldc: ld C}
  flops: weight * 2 * m * n * k

"?symm": &symm
  precisions: sdcz
  args: {side: flag L R, uplo: flag L U, m: dim, n: dim, alpha: number,
         A: "number[if(side == 'L', m, n), if(side == 'L', m, n)]", lda: ld A, B: "number[m, n]", ldb: ld B,
         beta: number, C: "number[m, n]", ldc: ld C}
  flops: weight * 2 * m * n * if(side == 'L', m, n)
"?hemm": {<<: *symm, precisions: cz}

"?syrk":
  precisions: sd
  args: {uplo: flag L U, trans: flag N T C, n: dim, k: dim, alpha: number,
         A: &factor "number[if(trans == 'N', n, k), if(trans == 'N', k, n)]", lda: ld A,
         beta: number, C: "number[n, n]", ldc: ld C}
  flops: weight * k * n * (n + 1)
"?herk":
  precisions: cz
  args: {uplo: flag L U, trans: flag N C, n: dim, k: dim, alpha: real, A: *factor, lda: ld A,
         beta: real, C: "number[n, n]", ldc: ld C}
  flops: weight * k * n * (n + 1)
"?syr2k":
  precisions: sd
  args: {uplo: flag L U, trans: flag N T C, n: dim, k: dim, alpha: number, A: *factor, lda: ld A, B: *factor, ldb: ld B,
         beta: number, C: "number[n, n]", ldc: ld C}
  flops: weight * 2 * k * n * (n + 1)
"?her2k":
  precisions: cz
  args: {uplo: flag L U, trans: flag N C, n: dim, k: dim, alpha: number, A: *factor, lda: ld A, B: *factor, ldb: ld B,
         beta: real, C: "number[n, n]", ldc: ld C}
  flops: weight * 2 * k * n * (n + 1)

# These overwrite B. Repeated on their own result they would end in infinities or slow subnormals.
"?trmm": &trmm
  precisions: sdcz
  args: {side: flag L R, uplo: flag L U, transa: flag N T C, diag: flag N U, m: dim, n: dim, alpha: number,
         A: "number[if(side == 'L', m, n), if(side == 'L', m, n)] spd", lda: ld A, B: "number[m, n] fresh", ldb: ld B}
  flops: weight * m * n * if(side == 'L', m, n)
"?trsm": *trmm
