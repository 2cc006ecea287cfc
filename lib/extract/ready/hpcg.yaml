# HPCG's result file: the rating, and the rate of each kernel
result_parse:
  regex:
    result: {regex: 'HPCG result is VALID'}
    ratings:
      under: &ranks '::Distributed Processes=(?P<ranks>\d+)'
      regex: 'GFLOP/s rating of=(?P<rate>\S+)'
      match_select: all
    kernels:
      under: *ranks
      regex: '^GFLOP/s Summary::Raw (?P<kernel>\w+)=(?P<rate>\S+)'
      match_select: all
benchmarks:
  units: {GFLOP/s: better=higher}
  lines:
    - name: HPCG/ranks={ranks}
      each: ratings
      values: {GFLOP/s: rate}
    - name: HPCG/ranks={ranks}/kernel={kernel}
      each: kernels
      values: {GFLOP/s: rate}
