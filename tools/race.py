#!/usr/bin/env python3
"""Time benchsieve beside benchstat, compare.py and `wc -l`, and print Markdown tables.

Exits with 1 if benchstat's medians and intervals differ from ours.
"""

from __future__ import annotations

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from workloads import Suite, measure, write_go, write_google_benchmark

TWO_COMMITS = "commit:(100 OR 299)"
SUITES = {
    "everyday": Suite(30, 10),
    "monorepo": Suite(10_000, 10),
    "ties": Suite(100, 25, digits=3),
    "deep": Suite(200, 5000),
    "history": Suite(1000, 6, blocks=300, files=1),
}


def summaries(command: list[str]) -> list[tuple[str, str]]:
    return re.findall(r"(\S+) ± +(\S+)", subprocess.check_output(command, text=True))


def race_benchstat(binary: str, peer: str, name: str, runs: int) -> tuple[bool, str]:
    """Prints a row, and returns whether the figures agree and a row on gate and filter."""
    with tempfile.TemporaryDirectory() as folder:
        files = write_go(SUITES[name], Path(folder))
        is_history = len(files) == 1
        tail = ["-col", "commit", "-filter", TWO_COMMITS, *files] if is_history else files
        ours, theirs = (measure([program, *tail], runs) for program in (binary, peer))
        floor = measure(["wc", "-l", *files], runs)
        megabytes = sum(Path(file).stat().st_size for file in files) / 1e6
        print(
            f"| {name} | {megabytes:.1f} | {ours.wall:.3f} s, {ours.mib:.0f} MiB "
            f"| {theirs.wall:.3f} s, {theirs.mib:.0f} MiB | {theirs.wall / ours.wall:.1f} "
            f"| {theirs.mib / ours.mib:.1f} | {ours.wall / floor.wall:.1f} |"
        )
        others = f"| {name} "
        for call in (["gate"], ["filter", TWO_COMMITS if is_history else "*"]):
            if call == ["gate"] and is_history:
                others += "| "
                continue
            cost = measure([binary, *call, *files], runs)
            others += f"| {cost.wall / ours.wall:.2f}, {cost.cpu / ours.cpu:.2f} "
        return summaries([binary, *tail]) == summaries([peer, *tail]) != [], others + "|"


def race_compare_py(binary: str, peer: list[str], runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = write_google_benchmark(Suite(1000, 10), Path(folder))
        ours, theirs = measure([binary, *files], runs), measure([*peer, "benchmarks", *files], 1)
    print(
        f"benchsieve {ours.wall:.3f} s, {ours.mib:.0f} MiB; compare.py {theirs.wall:.1f} s, "
        f"{theirs.mib:.0f} MiB: {theirs.wall / ours.wall:.0f} times faster"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="such as build/benchsieve")
    parser.add_argument("--benchstat", help="its binary")
    parser.add_argument("--compare-py", help="the command that starts Google Benchmark's script")
    parser.add_argument("--runs", type=int, default=3, help="the least time of these counts")
    options = parser.parse_args()
    if not options.benchstat and not options.compare_py:
        parser.error("name a peer")
    differing = []
    if options.benchstat:
        print("| Workload | MB | benchsieve | benchstat | Faster | Less memory | Times `wc -l` |")
        rows = ["\n| Times compare's wall, CPU | `gate` | `filter` |"]
        for name in SUITES:
            agree, row = race_benchstat(options.binary, options.benchstat, name, options.runs)
            rows.append(row)
            differing += [] if agree else [name]
        print(*rows, sep="\n")
    if options.compare_py:
        race_compare_py(options.binary, shlex.split(options.compare_py), options.runs)
    if differing:
        print(f"the tables differ in: {', '.join(differing)}", file=sys.stderr)
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
