# STREAM: the best rate and the mean time of each kernel
result_parse:
  regex:
    result: {regex: '^ *Solution Validates'}
    kernels:
      regex: &kernel '^(?P<op>Copy|Scale|Add|Triad): +(?P<rate>\S+) +(?P<seconds>\S+)'
      match_select: all
    # Only a build with OpenMP counts its threads.
    threaded: {under: 'Threads counted = (?P<threads>\d+)', regex: *kernel, match_select: all}
benchmarks:
  units: {MB/s: better=higher, sec/op: better=lower}
  lines:
    - name: Stream/op={lower(op)}/threads={threads}
      each: threaded
      optional_values: {MB/s: rate, sec/op: seconds}
    - name: Stream/op={lower(op)}/threads=1
      each: kernels
      where: len(threaded) == 0
      optional_values: {MB/s: rate, sec/op: seconds}
