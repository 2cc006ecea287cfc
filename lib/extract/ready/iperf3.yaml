# iperf3's client, over TCP or UDP: the rate that the receiver saw
result_parse:
  regex:
    result: {regex: '^iperf3: (?:error|interrupt)', action: store_false}
    _defaults: {match_select: all}
    rates: {regex: '^\[ *\d+\] .* ([\d.]+ [KMGT]?)bits/sec .* receiver'}
    retransmits: {regex: '^\[ *\d+\] .*bits/sec +(\d+) +sender'}
    summed_rates: {regex: '^\[SUM\] .* ([\d.]+ [KMGT]?)bits/sec .* receiver'}
    summed_retransmits: {regex: '^\[SUM\] .*bits/sec +(\d+) +sender'}
benchmarks:
  units: {bit/s: better=higher, retransmits: better=lower}
  lines:
    - name: Iperf
      where: len(summed_rates) == 0
      optional_values: {bit/s: quantity(rates), retransmits: retransmits}
    # With --parallel only the sums count.
    - name: Iperf
      optional_values: {bit/s: quantity(summed_rates), retransmits: summed_retransmits}
