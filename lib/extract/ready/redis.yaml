# redis-benchmark, plain or with -q or --csv: requests a second and latency of each command
result_parse:
  regex:
    _defaults: {match_select: all}
    csv:
      regex: '^"(?P<command>[^"]+)","(?P<rate>[\d.]+)"(?:,"[^"]*","[^"]*","(?P<p50>[^"]*)","[^"]*","(?P<p99>[^"]*)")?'
    quiet:
      regex: '^(?P<command>\S.*): (?P<rate>[\d.]+) requests per second(?:, p50=(?P<p50>\S+) msec)?'
    plain:
      under: &heading '^====== (?P<command>.+) ======'
      regex: '^(?: +throughput summary: )?(?P<rate>[\d.]+) requests per second'
    plain_latencies:
      under: *heading
      preceded_by: '^ +avg +min +p50 +p95 +p99 '
      regex: '^ +\S+ +\S+ +(?P<p50>\S+) +\S+ +(?P<p99>\S+)'
benchmarks:
  units: {req/s: better=higher, p50-sec: better=lower, p99-sec: better=lower}
  lines:
    - &entry
      name: Redis/cmd={command}
      each: csv
      optional_values:
        req/s: rate
        p50-sec: quantity(p50 .. "ms")
        p99-sec: quantity(p99 .. "ms")
    - {<<: *entry, each: quiet}
    - {<<: *entry, each: plain}
    - {<<: *entry, each: plain_latencies}
