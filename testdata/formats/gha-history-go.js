window.BENCHMARK_DATA = {
  "lastUpdate": 1772529000000,
  "repoUrl": "https://example.org/project",
  "entries": {
    "Benchmark": [
      {
        "commit": {
          "id": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
          "message": "Change the parser",
          "timestamp": "2026-03-01T09:00:00Z"
        },
        "date": 1772356200000,
        "tool": "go",
        "benches": [
          {
            "name": "BenchmarkSort/100",
            "value": 40,
            "unit": "ns/op\t      48 B/op",
            "extra": "3000 times\n4 procs"
          }
        ]
      },
      {
        "commit": {
          "id": "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb",
          "message": "Change the parser",
          "timestamp": "2026-03-02T09:00:00Z"
        },
        "date": 1772442600000,
        "tool": "go",
        "benches": [
          {
            "name": "BenchmarkSort/100 (example.org/sort)",
            "value": 41.5,
            "unit": "ns/op\t      64 B/op",
            "extra": "3000 times\n4 procs"
          },
          {
            "name": "BenchmarkSort/100 (example.org/sort) - ns/op",
            "value": 41.5,
            "unit": "ns/op",
            "extra": "3000 times\n4 procs"
          },
          {
            "name": "BenchmarkSort/100 (example.org/sort) - B/op",
            "value": 64,
            "unit": "B/op",
            "extra": "3000 times\n4 procs"
          },
          {
            "name": "BenchmarkPlain (example.org/text)",
            "value": 7,
            "unit": "ns/op",
            "extra": "90 times"
          }
        ]
      }
    ]
  }
}