# 7z b: speed and rating of compressing and decompressing
result_parse:
  regex:
    averages:
      # Old versions leave the speeds (KiB/s) out of this line.
      regex: '^Avr: +(?:(?P<pack>\d+) +)?\d+ +\d+ +(?P<pack_mips>\d+) +\| +(?:(?P<unpack>\d+) +)?\d+ +\d+ +(?P<unpack_mips>\d+)'
      match_select: all
benchmarks:
  units: {B/s: better=higher, MIPS: better=higher}
  lines:
    - name: LZMA/dir=pack
      each: averages
      optional_values: {B/s: pack * 1024}
      values: {MIPS: pack_mips}
    - name: LZMA/dir=unpack
      each: averages
      optional_values: {B/s: unpack * 1024}
      values: {MIPS: unpack_mips}
