window.BENCHMARK_DATA = {
  "lastUpdate": 1772529000000,
  "repoUrl": "https://example.org/project",
  "entries": {
    "Parser": [
      {
        "commit": {
          "id": "cccccccccccccccccccccccccccccccccccccccc",
          "message": "Change the parser",
          "timestamp": "2026-03-01T09:00:00Z"
        },
        "date": 1772356200000,
        "tool": "catch2",
        "benches": [
          {
            "name": "parse",
            "value": 950,
            "range": "± 12",
            "unit": "ns"
          }
        ]
      },
      {
        "commit": {
          "id": "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb",
          "message": "Change the parser",
          "timestamp": "2026-03-03T09:00:00Z"
        },
        "date": 1772529000000,
        "tool": "catch2",
        "benches": [
          {
            "name": "parse",
            "value": 1.25,
            "range": "± 0.02",
            "unit": "us"
          }
        ]
      }
    ],
    "Server": [
      {
        "commit": {
          "id": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
          "message": "Change the parser",
          "timestamp": "2026-03-02T09:00:00Z"
        },
        "date": 1772442600000,
        "tool": "benchmarkjs",
        "benches": [
          {
            "name": "serve",
            "value": 4100,
            "range": "±1.2%",
            "unit": "ops/sec",
            "extra": "90 samples"
          }
        ]
      }
    ]
  }
}