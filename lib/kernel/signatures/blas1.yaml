# BLAS level 1: vectors. docs/reference/kernels.md explains the form.
# Defaults other than 1 keep a library from returning at once, or the values from growing.

"?swap": &two_vectors
  precisions: sdcz
  args: {n: dim, x: "number[n]", incx: inc x, y: "number[n]", incy: inc y}
"?copy": *two_vectors
"?dot": {<<: *two_vectors, precisions: sd, flops: 2 * n}
"?dotu": &complex_dot {<<: *two_vectors, precisions: cz, flops: 8 * n}
"?dotc": *complex_dot
"d?dot": {<<: *two_vectors, precisions: s, flops: 2 * n}
sdsdot:
  args: {n: dim, sb: float, x: "float[n]", incx: inc x, y: "float[n]", incy: inc y}
  flops: 2 * n
"?axpy":
  precisions: sdcz
  args: {n: dim, alpha: number, x: "number[n]", incx: inc x, y: "number[n]", incy: inc y}
  flops: weight * 2 * n

"?scal":
  precisions: sdcz
  args: {n: dim, alpha: number = -1, x: "number[n]", incx: inc x}
  flops: if(weight == 1, n, 6 * n)
"?sscal": &real_scal
  precisions: c
  args: {n: dim, alpha: real = -1, x: "number[n]", incx: inc x}
  flops: 2 * n
"?dscal": {<<: *real_scal, precisions: z}

"i?amax": &one_vector
  precisions: sdcz
  args: {n: dim, x: "number[n]", incx: inc x}
"?asum": {<<: *one_vector, precisions: sd, flops: n}
"s?asum": {<<: *one_vector, precisions: c, flops: 2 * n}
"d?asum": {<<: *one_vector, precisions: z, flops: 2 * n}
"?nrm2": {<<: *one_vector, precisions: sd, flops: 2 * n}
"s?nrm2": {<<: *one_vector, precisions: c, flops: 4 * n}
"d?nrm2": {<<: *one_vector, precisions: z, flops: 4 * n}

"?rot": &rot
  precisions: sd
  args: {n: dim, x: "number[n]", incx: inc x, y: "number[n]", incy: inc y, c: real = 0.6, s: real = 0.8}
  flops: 6 * n
"?srot": {<<: *rot, precisions: c, flops: 12 * n}
"?drot": {<<: *rot, precisions: z, flops: 12 * n}
"?rotg":
  precisions: sdcz
  args: {a: "number[1] fresh", b: "number[1] fresh", c: "real[1]", s: "number[1]"}
"?rotm":
  precisions: sd
  args: {n: dim, x: "number[n] fresh", incx: inc x, y: "number[n] fresh", incy: inc y, param: "number[5]"}
"?rotmg":
  precisions: sd
  args: {d1: "number[1] fresh", d2: "number[1] fresh", x1: "number[1] fresh", y1: number, param: "number[5]"}
