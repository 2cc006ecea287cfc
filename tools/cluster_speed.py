#!/usr/bin/env python3
"""Time `outliers` from 10,000 raw logs of 20 benchmarks each to its verdict.

Exits 1 if that takes five seconds or more, or if it does not name just the slow nodes.
"""

from __future__ import annotations

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

NODES = 10_000
SLOW = {"cn00007", "cn04711"}
GOAL_SECONDS = 5


def log(node: str, rng: random.Random) -> str:
    """What osu_latency prints for 20 sizes, with 1% noise."""
    lines = ["# OSU MPI Latency Test v7.3", "# Size          Latency (us)"]
    for power in range(20):
        latency = (2 + 2**power / 3000) * rng.lognormvariate(0, 0.01) * (1.2 if node in SLOW else 1)
        lines.append(f"{2**power:<10}{latency:20.2f}")
    return "\n".join(lines) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=lambda path: Path(path).resolve())
    command = [parser.parse_args().binary, "outliers", "--by", ".file", "--spec", "osu", "*.log"]
    rng = random.Random(1)
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for node in (f"cn{number:05}" for number in range(NODES)):
            Path(folder, f"{node}.log").write_text(log(node, rng))
        for _ in range(3):
            start = time.monotonic()
            done = subprocess.run(
                [*command, "--format=json"], cwd=folder, capture_output=True, check=False
            )
            times.append(time.monotonic() - start)
    named = {Path(path).stem for path in json.loads(done.stdout)["slow"]}
    seconds = statistics.median(times)
    print(f"{NODES} logs: {seconds:.2f} s (goal: under {GOAL_SECONDS} s); named {sorted(named)}")
    return 0 if seconds < GOAL_SECONDS and named == SLOW else 1


if __name__ == "__main__":
    sys.exit(main())
