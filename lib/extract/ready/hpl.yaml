# HPL (Linpack), alone or inside HPC Challenge: the rate of each problem
result_parse:
  regex:
    result: {regex: '^\|\|Ax-b\|\|.* FAILED', action: store_false}
    problems:  # Asking for the whole exponent leaves out a line that was cut.
      regex: '^(?P<variant>W[RC]\w+) +(?P<n>\d+) +(?P<nb>\d+) +(?P<p>\d+) +(?P<q>\d+) +\S+ +(?P<rate>\S+[eE][+-]\d\d+)\s*$'
      match_select: all
benchmarks:
  units: {GFLOP/s: better=higher}
  lines:
    - name: HPL/n={n}/nb={nb}/grid={p}x{q}/variant={variant}
      each: problems
      values: {GFLOP/s: rate}
