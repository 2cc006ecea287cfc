# LAPACK's eigenvalue problems, in real numbers. docs/reference/kernels.md explains the form.
# The drivers iterate, so their flops depend on the values.
# The default `lwork` leaves room for blocks of 64 columns.

"?syev":
  precisions: sd
  args: {jobz: flag N V, uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A, w: "real[n] work",
         work: &work "number[max(1, lwork)] work", lwork: "dim = max(1, 66 * n)", info: info}
"?syevd":
  precisions: sd
  args: {jobz: flag N V, uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A, w: "real[n] work",
         work: *work, lwork: "dim = 1 + 70 * n + if(jobz == 'V', 2 * n * n, 0)",
         iwork: &iwork "int[max(1, liwork)] work", liwork: dim = 3 + 5 * n, info: info}
"?syevr":
  precisions: sd
  args: {jobz: flag N V, range: flag A V I, uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A,
         vl: real = 0, vu: real = 1, il: dim = 1, iu: dim = n, abstol: real = 0, m: "int[1] work", w: "real[n] work",
         Z: "number[if(jobz == 'V', n, 1), n] work", ldz: ld Z, isuppz: "int[2 * max(1, n)] work",
         work: *work, lwork: "dim = max(1, 70 * n)", iwork: *iwork, liwork: "dim = max(1, 10 * n)", info: info}
"?sygv":
  precisions: sd
  args: {itype: int, jobz: flag N V, uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A,
         B: "number[n, n] spd fresh", ldb: ld B, w: "real[n] work", work: *work, lwork: "dim = max(1, 66 * n)", info: info}
"?geev":
  precisions: sd
  args: {jobvl: flag N V, jobvr: flag N V, n: dim, A: "number[n, n] fresh", lda: ld A, wr: "real[n] work", wi: "real[n] work",
         VL: "number[if(jobvl == 'V', n, 1), n] work", ldvl: ld VL, VR: "number[if(jobvr == 'V', n, 1), n] work", ldvr: ld VR,
         work: *work, lwork: dim = 130 * n + 64 * 65, info: info}

"?sytrd":
  precisions: sd
  args: {uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A, d: "real[n] work", e: "real[max(0, n - 1)] work",
         tau: "number[max(0, n - 1)] work", work: *work, lwork: "dim = max(1, 64 * n)", info: info}
  flops: 4 * n ^ 3 / 3
# A and B must be in Schur form, as an upper triangle is.
"?trsyl":
  precisions: sd
  args: {trana: flag N T C, tranb: flag N T C, isgn: int, m: dim, n: dim, A: "number[m, m] upper", lda: ld A,
         B: "number[n, n] upper", ldb: ld B, C: "number[m, n] fresh", ldc: ld C, scale: "real[1] work", info: info}
  flops: m * n * (m + n)
