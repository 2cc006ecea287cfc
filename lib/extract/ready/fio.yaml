# fio, in its usual text: IOPS and bandwidth of each job, to three digits
result_parse:
  regex:
    result: {regex: '\berr= *-?[1-9]', action: store_false}
    sides:
      under: '^(?P<job>\S.*): \(groupid=\d+'
      regex: '^ +(?P<op>read|write|trim) *: IOPS=(?P<iops>[^,]+), BW=(?P<bandwidth>\S+)'
      match_select: all
benchmarks:
  units: {IO/s: better=higher, B/s: better=higher}
  lines:
    - name: Fio/job={job}/op={op}
      each: sides
      values: {IO/s: quantity(iops), B/s: quantity(bandwidth)}
