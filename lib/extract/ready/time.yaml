# GNU time on one command, plain or with -v: times and peak memory; --var name=NAME names it
variables:
  name?: Command
result_parse:
  regex:
    result:
      regex: 'Command (?:exited with non-zero status|terminated by signal)|^\s*Exit status: [1-9]'
      action: store_false
    _defaults: {match_select: all}
    plain:
      regex: '(?P<user>[\d.]+)user (?P<system>\S+)system (?P<wall>\S+)elapsed .* (?P<peak>\d+)maxresident'
    # These come from -v.
    user: {regex: '^\s*User time \(seconds\): (\S+)'}
    system: {regex: '^\s*System time \(seconds\): (\S+)'}
    wall: {regex: '^\s*Elapsed \(wall clock\).*: (\S+)'}
    peak: {regex: '^\s*Maximum resident set size \(kbytes\): (\d+)'}
benchmarks:
  units:
    sec/op: better=lower
    user-sec/op: better=lower
    sys-sec/op: better=lower
    peak-B: better=lower
  lines:
    - &entry
      name: '{name}'
      optional_values:
        sec/op: quantity(wall)
        user-sec/op: user
        sys-sec/op: system
        peak-B: peak * 1024
    - {<<: *entry, each: plain}
