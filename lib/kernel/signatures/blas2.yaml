# BLAS level 2: a matrix and vectors. docs/reference/kernels.md explains the form.

"?gemv":
  precisions: sdcz
  args: {trans: flag N T C, m: dim, n: dim, alpha: number, A: "number[m, n]", lda: ld A,
         x: &x "number[if(trans == 'N', n, m)]", incx: inc x, beta: number,
         y: &y "number[if(trans == 'N', m, n)]", incy: inc y}
  flops: weight * 2 * m * n
"?gbmv":
  precisions: sdcz
  args: {trans: flag N T C, m: dim, n: dim, kl: dim, ku: dim, alpha: number, A: "number[kl + ku + 1, n]", lda: ld A,
         x: *x, incx: inc x, beta: number, y: *y, incy: inc y}
  # The matrix, less the triangles below and above the band.
  flops: >-
    weight * (2 * m * n
    - min(max(m - kl - 1, 0), n) * (2 * (m - kl) - 1 - min(max(m - kl - 1, 0), n))
    - min(max(n - ku - 1, 0), m) * (2 * (n - ku) - 1 - min(max(n - ku - 1, 0), m)))

"?symv": &symv
  precisions: sd
  args: {uplo: flag L U, n: dim, alpha: number, A: "number[n, n]", lda: ld A, x: "number[n]", incx: inc x,
         beta: number, y: "number[n]", incy: inc y}
  flops: weight * 2 * n * n
"?hemv": {<<: *symv, precisions: cz}
"?sbmv": &sbmv
  precisions: sd
  args: {uplo: flag L U, n: dim, k: dim, alpha: number, A: "number[k + 1, n]", lda: ld A, x: "number[n]", incx: inc x,
         beta: number, y: "number[n]", incy: inc y}
  flops: weight * 2 * (n + min(k, n) * (2 * n - min(k, n) - 1))
"?hbmv": {<<: *sbmv, precisions: cz}
"?spmv": &spmv
  precisions: sd
  args: {uplo: flag L U, n: dim, alpha: number, AP: &packed "number[n * (n + 1) // 2]", x: "number[n]", incx: inc x,
         beta: number, y: "number[n]", incy: inc y}
  flops: weight * 2 * n * n
"?hpmv": {<<: *spmv, precisions: cz}

# These overwrite x. Repeated on their own result they would end in infinities or slow subnormals.
"?trmv": &trmv
  precisions: sdcz
  args: {uplo: flag L U, trans: flag N T C, diag: flag N U, n: dim, A: "number[n, n] spd", lda: ld A,
         x: "number[n] fresh", incx: inc x}
  flops: weight * n * n
"?trsv": *trmv
"?tbmv": &tbmv
  precisions: sdcz
  args: {uplo: flag L U, trans: flag N T C, diag: flag N U, n: dim, k: dim, A: "number[k + 1, n]", lda: ld A,
         x: "number[n] fresh", incx: inc x}
  flops: weight * (n + min(k, n) * (2 * n - min(k, n) - 1))
"?tbsv": *tbmv
"?tpmv": &tpmv
  precisions: sdcz
  args: {uplo: flag L U, trans: flag N T C, diag: flag N U, n: dim, AP: *packed, x: "number[n] fresh", incx: inc x}
  flops: weight * n * n
"?tpsv": *tpmv

"?ger": &ger
  precisions: sd
  args: {m: dim, n: dim, alpha: number, x: "number[m]", incx: inc x, y: "number[n]", incy: inc y,
         A: "number[m, n]", lda: ld A}
  flops: weight * 2 * m * n
"?geru": {<<: *ger, precisions: cz}
"?gerc": {<<: *ger, precisions: cz}
"?syr": &syr
  precisions: sd
  args: {uplo: flag L U, n: dim, alpha: real, x: "number[n]", incx: inc x, A: "number[n, n]", lda: ld A}
  flops: weight * n * (n + 1)
"?her": {<<: *syr, precisions: cz}
"?spr": &spr
  precisions: sd
  args: {uplo: flag L U, n: dim, alpha: real, x: "number[n]", incx: inc x, AP: *packed}
  flops: weight * n * (n + 1)
"?hpr": {<<: *spr, precisions: cz}
"?syr2": &syr2
  precisions: sd
  args: {uplo: flag L U, n: dim, alpha: number, x: "number[n]", incx: inc x, y: "number[n]", incy: inc y,
         A: "number[n, n]", lda: ld A}
  flops: weight * 2 * n * (n + 1)
"?her2": {<<: *syr2, precisions: cz}
"?spr2": &spr2
  precisions: sd
  args: {uplo: flag L U, n: dim, alpha: number, x: "number[n]", incx: inc x, y: "number[n]", incy: inc y, AP: *packed}
  flops: weight * 2 * n * (n + 1)
"?hpr2": {<<: *spr2, precisions: cz}
