result_parse:
  regex:
    result: {regex: '^all checks passed'}
    version: {regex: '^solver (\S+)', action: store_str}
    threads: {regex: 'on (\d+) threads'}
    steps:
      under: '^mesh: (?P<mesh>\w+)'
      regex: 'took (?P<time>\S+)'
      match_select: all
  table:
    kernels: {for_lines_matching: '^Kernel +Time'}
benchmarks:
  config: {solver: '{version}'}
  units: {calls: better=lower}
  lines:
    - name: Step/mesh={mesh}/threads={threads}
      each: steps
      values: {sec/op: quantity(time)}
    - name: Kernel/name={_key}
      each: kernels
      values: {sec/op: time_s_, calls: calls}
