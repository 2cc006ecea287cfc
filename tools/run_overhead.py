#!/usr/bin/env python3
"""Time `true` with benchsieve and with `hyperfine -N`, in turns. Exits 0 if ours is no higher."""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLES_IN_TURN = 50


def ours(binary: str) -> list[float]:
    command = [binary, "run", "-o", "-", "--warmup=5", f"--rounds={SAMPLES_IN_TURN}", "true"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    lines = (line.split() for line in text.splitlines() if line.startswith("Benchmark"))
    return [float(fields[2]) / 1e3 for fields in lines]


def theirs(binary: str) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        flags = ["-N", "--warmup=5", f"--runs={SAMPLES_IN_TURN}", f"--export-json={report}"]
        subprocess.run([binary, *flags, "true"], capture_output=True, check=True)
        return [time * 1e6 for time in json.loads(report.read_text())["results"][0]["times"]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchsieve")
    parser.add_argument("hyperfine")
    parser.add_argument("--turns", type=int, default=40)
    args = parser.parse_args()

    times: dict[str, list[float]] = {"benchsieve": [], "hyperfine": []}
    for _ in range(args.turns):
        times["benchsieve"] += ours(args.benchsieve)
        times["hyperfine"] += theirs(args.hyperfine)
    for name, values in times.items():
        print(f"{name:11} median {statistics.median(values):.0f} µs, least {min(values):.0f} µs")
    return int(statistics.median(times["benchsieve"]) > statistics.median(times["hyperfine"]))


if __name__ == "__main__":
    sys.exit(main())
