# The complex twins of the routines in lapack_eigen.yaml.

"?heev":
  precisions: cz
  args: {jobz: flag N V, uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A, w: "real[n] work",
         work: &work "number[max(1, lwork)] work", lwork: "dim = max(1, 65 * n)", rwork: "real[max(1, 3 * n - 2)] work",
         info: info}
"?heevd":
  precisions: cz
  args: {jobz: flag N V, uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A, w: "real[n] work",
         work: *work, lwork: "dim = 1 + 66 * n + if(jobz == 'V', n * n, 0)",
         rwork: &rwork "real[max(1, lrwork)] work", lrwork: "dim = 1 + 5 * n + if(jobz == 'V', 2 * n * n, 0)",
         iwork: &iwork "int[max(1, liwork)] work", liwork: dim = 3 + 5 * n, info: info}
"?heevr":
  precisions: cz
  args: {jobz: flag N V, range: flag A V I, uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A,
         vl: real = 0, vu: real = 1, il: dim = 1, iu: dim = n, abstol: real = 0, m: "int[1] work", w: "real[n] work",
         Z: "number[if(jobz == 'V', n, 1), n] work", ldz: ld Z, isuppz: "int[2 * max(1, n)] work",
         work: *work, lwork: "dim = max(1, 65 * n)", rwork: *rwork, lrwork: "dim = max(1, 24 * n)",
         iwork: *iwork, liwork: "dim = max(1, 10 * n)", info: info}
"?hegv":
  precisions: cz
  args: {itype: int, jobz: flag N V, uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A,
         B: "number[n, n] spd fresh", ldb: ld B, w: "real[n] work", work: *work, lwork: "dim = max(1, 65 * n)",
         rwork: "real[max(1, 3 * n - 2)] work", info: info}
"?geev":
  precisions: cz
  args: {jobvl: flag N V, jobvr: flag N V, n: dim, A: "number[n, n] fresh", lda: ld A, w: "number[n] work",
         VL: "number[if(jobvl == 'V', n, 1), n] work", ldvl: ld VL, VR: "number[if(jobvr == 'V', n, 1), n] work", ldvr: ld VR,
         work: *work, lwork: dim = 130 * n + 64 * 65, rwork: "real[2 * n] work", info: info}

"?hetrd":
  precisions: cz
  args: {uplo: flag L U, n: dim, A: "number[n, n] fresh", lda: ld A, d: "real[n] work", e: "real[max(0, n - 1)] work",
         tau: "number[max(0, n - 1)] work", work: *work, lwork: "dim = max(1, 64 * n)", info: info}
  flops: weight * 4 * n ^ 3 / 3
"?trsyl":
  precisions: cz
  args: {trana: flag N C, tranb: flag N C, isgn: int, m: dim, n: dim, A: "number[m, m] upper", lda: ld A,
         B: "number[n, n] upper", ldb: ld B, C: "number[m, n] fresh", ldc: ld C, scale: "real[1] work", info: info}
  flops: weight * m * n * (m + n)
