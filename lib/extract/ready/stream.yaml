# STREAM: the best rate and the mean time of each kernel
result_parse:
  regex:
    _says_solution_validates: {regex: '^ *Solution Validates', action: store_true}
    _says_failed_validation: {regex: '^ *Failed Validation', action: store_true}
    kernels:
      under:
        # Only a build with OpenMP counts its threads, so each run starts without a count.
        - 'STREAM version|Threads counted = (?P<threads>\d+)'
        - '^ *Function .*?(?P<unit>\w+?)(?:ytes)?/s'
      regex: '^(?P<op>Copy|Scale|Add|Triad): +(?P<rate>\S+) +(?P<seconds>\S+)'
      match_select: all
result_evaluate:
  result: _says_solution_validates and not _says_failed_validation
benchmarks:
  units: {MB/s: better=higher, sec/op: better=lower}
  lines:
    - name: &threaded Stream/op={lower(op)}/threads={threads}
      each: kernels
      where: threads and unit
      optional_values: &converted {MB/s: quantity(rate .. unit) / 1e6, sec/op: seconds}
    - name: &serial Stream/op={lower(op)}/threads=1
      each: kernels
      where: unit and not threads
      optional_values: *converted
    # A log that was cut down to its results has the usual MB/s.
    - name: *threaded
      each: kernels
      where: threads and not unit
      optional_values: &usual {MB/s: rate, sec/op: seconds}
    - name: *serial
      each: kernels
      where: not threads and not unit
      optional_values: *usual
