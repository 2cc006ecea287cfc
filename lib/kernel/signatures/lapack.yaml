# LAPACK's factorisations and linear systems. docs/reference/kernels.md explains the form.
# A routine that takes a factor gets an `spd` matrix, whose triangles are well conditioned.
# The default `lwork` leaves room for blocks of 64 columns.

"?potrf": &potrf
  precisions: sdcz
  args: {uplo: flag L U, n: dim, A: "number[n, n] spd fresh", lda: ld A, info: info}
  flops: weight * n * (n + 1) * (2 * n + 1) / 6
"?lauum": *potrf
"?potrs":
  precisions: sdcz
  args: {uplo: flag L U, n: dim, nrhs: dim, A: "number[n, n] spd", lda: ld A, B: "number[n, nrhs] fresh", ldb: ld B,
         info: info}
  flops: weight * 2 * n * n * nrhs
"?posv":
  precisions: sdcz
  args: {uplo: flag L U, n: dim, nrhs: dim, A: "number[n, n] spd fresh", lda: ld A, B: "number[n, nrhs] fresh", ldb: ld B,
         info: info}
  flops: weight * (n * (n + 1) * (2 * n + 1) / 6 + 2 * n * n * nrhs)
"?trtri":
  precisions: sdcz
  args: {uplo: flag L U, diag: flag N U, n: dim, A: "number[n, n] spd fresh", lda: ld A, info: info}
  flops: weight * n * (n * n + 2) / 3

"?getrf":
  precisions: sdcz
  args: {m: dim, n: dim, A: "number[m, n] fresh", lda: ld A, ipiv: "int[min(m, n)] pivots fresh", info: info}
  flops: weight * min(m, n) ^ 2 * (max(m, n) - min(m, n) / 3)
"?getrs":
  precisions: sdcz
  args: {trans: flag N T C, n: dim, nrhs: dim, A: "number[n, n] spd", lda: ld A, ipiv: "int[n] pivots",
         B: "number[n, nrhs] fresh", ldb: ld B, info: info}
  flops: weight * 2 * n * n * nrhs
"?gesv":
  precisions: sdcz
  args: {n: dim, nrhs: dim, A: "number[n, n] fresh", lda: ld A, ipiv: "int[n] pivots fresh",
         B: "number[n, nrhs] fresh", ldb: ld B, info: info}
  flops: weight * (2 * n ^ 3 / 3 + 2 * n * n * nrhs)
"?getri":
  precisions: sdcz
  args: {n: dim, A: "number[n, n] spd fresh", lda: ld A, ipiv: "int[n] pivots",
         work: &work "number[max(1, lwork)] work", lwork: &lwork "dim = max(1, 64 * n)", info: info}
  flops: weight * 4 * n ^ 3 / 3

"?sytrf":
  precisions: sdcz
  args: &sytrf {uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A, ipiv: "int[n] pivots fresh", work: *work,
                lwork: *lwork, info: info}
  flops: weight * n ^ 3 / 3
"?hetrf":
  precisions: cz
  args: *sytrf
  flops: weight * n ^ 3 / 3

"?geqrf":
  precisions: sdcz
  args: {m: dim, n: dim, A: "number[m, n] fresh", lda: ld A, tau: "number[min(m, n)] work", work: *work, lwork: *lwork,
         info: info}
  flops: weight * 2 * min(m, n) ^ 2 * (max(m, n) - min(m, n) / 3)
# Reflectors with `small` cells do not lengthen the columns of C much. Random ones would overflow them.
"?ormqr":
  precisions: sd
  args: {side: flag L R, trans: flag N T, m: dim, n: dim, k: &reflectors "dim = min(m, n)",
         A: &vectors "number[if(side == 'L', m, n), k] small", lda: ld A, tau: "number[k]", C: "number[m, n] fresh", ldc: ld C,
         work: *work, lwork: &ormqr_lwork "dim = 64 * (if(side == 'L', n, m) + 65)", info: info}
  flops: &ormqr_flops weight * 2 * k * if(side == 'L', n * (2 * m - k), m * (2 * n - k))
"?unmqr":
  precisions: cz
  args: {side: flag L R, trans: flag N C, m: dim, n: dim, k: *reflectors, A: *vectors, lda: ld A, tau: "number[k]",
         C: "number[m, n] fresh", ldc: ld C, work: *work, lwork: *ormqr_lwork, info: info}
  flops: *ormqr_flops

"?lacpy":
  precisions: sdcz
  args: {uplo: flag A L U, m: dim, n: dim, A: "number[m, n]", lda: ld A, B: "number[m, n]", ldb: ld B}
# It is not told the number of rows, so A gets one for each that ipiv can name.
"?laswp":
  precisions: sdcz
  args: {n: dim, A: "number[k2 * max(incx, -incx), n]", lda: ld A, k1: dim = 1, k2: dim,
         ipiv: "int[k2 * max(incx, -incx)] swaps", incx: int}
