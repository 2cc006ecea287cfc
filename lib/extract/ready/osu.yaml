# The OSU Micro-Benchmarks: latency or bandwidth at each message size
result_parse:
  regex:
    apis: {regex: '^# OSU (\S+) .+ Test', match_select: uniq}
    result: {regex: '^\d+\s.* Fail\s*$|DATA VALIDATION ERROR', action: store_false}
    # A datatype that follows a row is not the first of its test.
    _next_type: {regex: '^# Datatype: ', preceded_by: '^\d+\s', action: store_true}
    _later_type: {regex: '^# Datatype: ', preceded_by: ['^\d+\s', '^\s*$'], action: store_true}
    _buffers: {regex: '^# Send Buffer on .*', match_select: uniq, action: count}
    sizes:
      under:
        - &title '^# OSU (?P<api>\S+) (?P<test>.+?)(?: Latency)? Test'
        - '^(?:(?P<in_table># Size)|\s*$)'
        - '^# OSU |^# Datatype: (?P<type>\w+)'
        - '^# OSU |^# Send Buffer on \w+ \((?P<from>\w+)\) and Receive Buffer on \w+ \((?P<to>\w+)\)'
        # The columns differ between tests and versions. A unit is null if its column is absent.
        - '^# Size(?: +(?:Avg Latency|Latency|Overall) ?\((?P<us>us)\))?'
        - '^# Size(?: +Avg Latency\(us\) +Min Latency\(us\) +Max Latency\((?P<max_us>us)\))?'
        - '^# Size(?: +(?:\S*Bandwidth ?\()?(?P<mb>MB/s)(?: +Messages(?P<per_s>/s))?)?'
      regex: '^(?P<size>\d+)\s{2,}(?P<first>\d+\.\d+)(?: +(?P<second>[\d.]+))?(?: +(?P<third>[\d.]+))?'
      match_select: all
    barriers:
      under: *title
      preceded_by: '^# (?:Avg Latency|Overall)\(us\)'
      regex: '^ +(?P<first>\d+\.\d+)'
      match_select: all
result_evaluate:
  _has_types: _next_type or _later_type
  _has_buffers: _buffers > 1
  _has_apis: len(apis) > 1
benchmarks:
  units: {ns/op: better=lower, max-ns/op: better=lower, MB/s: better=higher, messages/s: better=higher}
  lines:
    - name: '{test}/size={size}'
      each: sizes
      where: in_table and not (_has_apis and api != 'MPI' or _has_types and type or _has_buffers and to)
      optional_values: &values
        ns/op: round(quantity(first .. us) * 1e9)
        max-ns/op: round(quantity(third .. max_us) * 1e9)
        MB/s: quantity(first .. mb) / 1e6
        messages/s: quantity(second .. per_s)
    # MPI_Put and MPI_Get each have a test called Latency.
    - name: '{test}/api={api}/size={size}'
      each: sizes
      where: _has_apis and in_table and api != 'MPI' and not (_has_types and type or _has_buffers and to)
      optional_values: *values
    # One test may go through several datatypes, and a job through several places for the buffers.
    - name: '{test}/api={api}/type={type}/size={size}'
      each: sizes
      where: _has_types and in_table and type and not (_has_buffers and to)
      optional_values: *values
    - name: '{test}/api={api}/buffers={from}{to}/size={size}'
      each: sizes
      where: _has_buffers and in_table and to and not (_has_types and type)
      optional_values: *values
    - name: '{test}/api={api}/buffers={from}{to}/type={type}/size={size}'
      each: sizes
      where: _has_buffers and in_table and to and _has_types and type
      optional_values: *values
    - name: '{test}'
      each: barriers
      optional_values: {ns/op: round(first * 1000)}
