# perf stat on one command, under LC_ALL=C: times and counters; --var name=NAME names it
variables:
  name?: Command
result_parse:
  regex:
    _defaults: {match_select: all}
    wall: {regex: '^ *(\S+) (?:\+- \S+ )?seconds time elapsed'}
    cpu: {regex: '^ *(\d\S* msec) task-clock'}
    # Old versions name no unit before it, and some new ones count whole nanoseconds.
    cpu_ms: {regex: '^ *(\d[\d,]*\.\d+) +task-clock'}
    cpu_ns: {regex: '^ *(\d[\d,]*) +(?:ns +)?task-clock'}
    faults: {regex: '^ *(\d\S*) +page-faults'}
    switches: {regex: '^ *(\d\S*) +context-switches'}
    cycles: {regex: '^ *(\d\S*) +(?:cpu-)?cycles[:\s]'}
    instructions: {regex: '^ *(\d\S*) +instructions[:\s]'}
    branch_misses: {regex: '^ *(\d\S*) +branch-misses[:\s]'}
    cache_misses: {regex: '^ *(\d\S*) +cache-misses[:\s]'}
benchmarks:
  units:
    sec/op: better=lower
    cpu-sec/op: better=lower
    faults/op: better=lower
    switches/op: better=lower
    cycles/op: better=lower
    instructions/op: better=lower
    branch-misses/op: better=lower
    cache-misses/op: better=lower
  lines:
    - name: '{name}'
      values: {sec/op: wall}
      optional_values:
        cpu-sec/op: quantity(cpu) .. (quantity(cpu_ms) / 1000) .. (quantity(cpu_ns) / 1000000000)
        faults/op: quantity(faults)
        switches/op: quantity(switches)
        cycles/op: quantity(cycles)
        instructions/op: quantity(instructions)
        branch-misses/op: quantity(branch_misses)
        cache-misses/op: quantity(cache_misses)
