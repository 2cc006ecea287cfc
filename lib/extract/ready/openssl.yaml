# openssl speed, for digests and ciphers: the rate at each block size
result_parse:
  regex:
    sizes:
      regex: '^type +(\d+) bytes(?: +(\d+) bytes +(\d+) bytes +(\d+) bytes +(\d+) bytes(?: +(\d+) bytes)?)?'
    rows:
      under: '^type +\d+ bytes'
      regex: '^(?P<algorithm>\S+(?: [a-z]\S*)?) +([\d.]+k?)(?: +([\d.]+k?) +([\d.]+k?) +([\d.]+k?) +([\d.]+k?)(?: +([\d.]+k?))?)?\s*$'
      match_select: all
benchmarks:
  units: {B/s: better=higher}
  lines:
    - name: OpenSSL/algorithm={algorithm}/size={sizes}
      each: rows
      values: {B/s: 'quantity(_row[1:])'}
