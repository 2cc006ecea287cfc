# wrk: requests a second and latency, with percentiles if --latency was given
result_parse:
  regex:
    result: {regex: '^ *(?:Non-2xx|Socket errors)', action: store_false}
    _defaults: {match_select: all}
    connections: {regex: 'threads and (\d+) connections'}
    rate: {regex: '^Requests/sec: +(\S+)'}
    mean: {regex: '^ +Latency +(\d\S*)'}
    p50: {regex: '^ +50% +(\S+)'}
    p99: {regex: '^ +99% +(\S+)'}
benchmarks:
  units:
    req/s: better=higher
    sec/op: better=lower
    p50-sec: better=lower
    p99-sec: better=lower
  lines:
    - name: Wrk/conns={connections}
      values: {req/s: rate, sec/op: quantity(mean)}
      optional_values: {p50-sec: quantity(p50), p99-sec: quantity(p99)}
