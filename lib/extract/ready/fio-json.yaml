# fio --output-format=json: IOPS, bandwidth and latency of each job, in full precision
result_parse:
  json:
    _fio: {for_lines_matching: '^\{', include_only: jobs}
result_evaluate:
  jobs: _fio.jobs
  result: not any(jobs.*.error)
benchmarks:
  units: {IO/s: better=higher, B/s: better=higher, ns/op: better=lower, p99-ns: better=lower}
  lines:
    - name: Fio/job={jobname}/op=read
      each: jobs
      where: read.total_ios > 0
      optional_values:
        IO/s: read.iops
        B/s: read.bw_bytes
        ns/op: read.lat_ns.mean
        p99-ns: read.clat_ns.percentile["99.000000"]
    - name: Fio/job={jobname}/op=write
      each: jobs
      where: write.total_ios > 0
      optional_values:
        IO/s: write.iops
        B/s: write.bw_bytes
        ns/op: write.lat_ns.mean
        p99-ns: write.clat_ns.percentile["99.000000"]
    - name: Fio/job={jobname}/op=trim
      each: jobs
      where: trim.total_ios > 0
      optional_values:
        IO/s: trim.iops
        B/s: trim.bw_bytes
        ns/op: trim.lat_ns.mean
        p99-ns: trim.clat_ns.percentile["99.000000"]
