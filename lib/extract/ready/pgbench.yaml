# pgbench: transactions a second and latency, for each number of clients
result_parse:
  regex:
    result: {regex: 'Run was aborted', action: store_false}
    _defaults: {match_select: all}
    clients: {regex: '^number of clients: (\d+)'}
    rates: {regex: '^tps = (\S+) \((?:without|excluding|including reconnection)'}
    latencies: {regex: '^latency average = (\S+ ms)'}
benchmarks:
  units: {tx/s: better=higher, sec/op: better=lower}
  lines:
    - name: Pgbench/clients={clients}
      values: {tx/s: rates, sec/op: quantity(latencies)}
