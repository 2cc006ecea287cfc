#!/usr/bin/env python3
"""Print by what factor CPU time and memory grow when a job grows tenfold along one axis.

Exits with 1 if any grows more than twentyfold.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from workloads import Suite, measure, write_go

MOST_GROWTH = 20
AXES = {
    "lines, in 5 and 50 rounds": [Suite(1000, 5, blocks=n, block_key="round") for n in (5, 50)],
    "benchmarks, 4,000 and 40,000": [Suite(n, 6) for n in (4000, 40_000)],
    "repetitions, 10,000 and 100,000": [Suite(4, n) for n in (10_000, 100_000)],
    "units, 100 and 1,000": [Suite(40, 6, extra_units=n - 4) for n in (100, 1000)],
    "configuration blocks, 1,000 and 10,000": [Suite(3, 6, blocks=n) for n in (1000, 10_000)],
    "columns, 100 and 1,000": [Suite(40, 6, files=n) for n in (100, 1000)],
}
COMMANDS = ("compare", "compare --interval --format json", "gate", "filter *")


def call(command: str, files: list[str]) -> list[str]:
    if command == "gate" and len(files) > 2:
        folder = Path(files[0]).parent
        return ["gate", f"{folder}/*[0-4].txt", f"{folder}/*[5-9].txt"]
    return [*command.split(), *files]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="such as build/benchsieve")
    binary = parser.parse_args().binary
    print("| Axis |", " | ".join(f"`{command}`" for command in COMMANDS), "|")
    most = 0.0
    for axis, suites in AXES.items():
        costs = []
        for suite in suites:
            with tempfile.TemporaryDirectory() as folder:
                files = write_go(suite, Path(folder))
                costs.append([measure([binary, *call(one, files)], 2) for one in COMMANDS])
        factors = [(b.cpu / a.cpu, b.mib / a.mib) for a, b in zip(*costs, strict=True)]
        print(f"| {axis} |", " | ".join(f"{cpu:.1f}, {mib:.1f}" for cpu, mib in factors), "|")
        most = max(most, *map(max, factors))
    return 0 if most <= MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
