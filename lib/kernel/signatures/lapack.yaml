# LAPACK. docs/reference/kernels.md explains the form.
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

"?geqrf":
  precisions: sdcz
  args: {m: dim, n: dim, A: "number[m, n] fresh", lda: ld A, tau: "number[min(m, n)] work", work: *work, lwork: *lwork,
         info: info}
  flops: weight * 2 * min(m, n) ^ 2 * (max(m, n) - min(m, n) / 3)

# These iterate, so their flops depend on the values.
"?syev":
  precisions: sd
  args: {jobz: flag N V, uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A, w: "real[n] work",
         work: *work, lwork: "dim = max(1, 66 * n)", info: info}
"?heev":
  precisions: cz
  args: {jobz: flag N V, uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A, w: "real[n] work",
         work: *work, lwork: "dim = max(1, 65 * n)", rwork: "real[max(1, 3 * n - 2)] work", info: info}
