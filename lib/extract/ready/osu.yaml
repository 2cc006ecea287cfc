# One test of the OSU Micro-Benchmarks: latency or bandwidth at each message size
result_parse:
  regex:
    tests: {regex: '^# OSU MPI\S* (.+?)(?: Latency)? Test', match_select: all}
  table:
    sizes: {for_lines_matching: '^# Size', delimiter_re: '\s{2,}', table_end_re: '^[^#\d]'}
benchmarks:
  units: {ns/op: better=lower, max-ns/op: better=lower, MB/s: better=higher}
  lines:
    # The heading of the column differs between tests and versions.
    - name: &name '{tests}/size={_key}'
      each: sizes
      optional_values:
        ns/op: round(avg_latency_us_ * 1000)
        max-ns/op: round(max_latency_us_ * 1000)
    - name: *name
      each: sizes
      optional_values:
        ns/op: round(latency__us_ * 1000)
        MB/s: bandwidth__mb_s_
