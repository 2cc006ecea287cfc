# sysbench cpu, memory, fileio and oltp_*: rates and the 95th percentile of latency
result_parse:
  regex:
    result: {regex: '^FATAL:', action: store_false}
    _defaults: {match_select: all}
    version: {regex: '^sysbench (\S+)', match_select: first, action: store_str}
    threads: {regex: '^Number of threads: (\d+)'}
    events: {regex: '(?:events per second: +|(?:Total operations|transactions): +\d+ +\()([\d.]+)'}
    copied: {regex: 'MiB transferred \((\S+ MiB)/sec'}
    reads: {regex: '^ +reads/s: +(\S+)'}
    writes: {regex: '^ +writes/s: +(\S+)'}
    p95: {regex: '95th percentile: +(\S+)'}
benchmarks:
  config: {sysbench: '{version}'}
  units:
    events/s: better=higher
    B/s: better=higher
    reads/s: better=higher
    writes/s: better=higher
    p95-sec: better=lower
  lines:
    - name: Sysbench/threads={threads}
      optional_values:
        events/s: events
        B/s: quantity(copied)
        reads/s: reads
        writes/s: writes
        p95-sec: quantity(p95 .. "ms")
