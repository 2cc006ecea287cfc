#!/usr/bin/env python3
"""Time `history add`, `gate` and `trend` on a store of 2,000 commits of 500 benchmarks.

Exits 1 if one of them misses its goal.
"""

from __future__ import annotations

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BENCHMARKS = 500
REPETITIONS = 5


def results(rng: random.Random) -> str:
    """One run, with 3% noise between runs and 1% within."""
    lines = ["goos: linux", "goarch: amd64", "pkg: example.org/shop", "cpu: Example 9000"]
    for index in range(BENCHMARKS):
        level = (100 + 7 * index) * rng.lognormvariate(0, 0.03)
        for _ in range(REPETITIONS):
            value = level * rng.lognormvariate(0, 0.01)
            lines.append(f"BenchmarkOp{index}-8 {int(1e9 / value)} {value:.4g} ns/op")
    return "\n".join(lines) + "\n"


def make_commits(folder: Path, count: int) -> list[str]:
    subprocess.run(["git", "init", "-q", "-b", "main"], cwd=folder, check=True)
    stream = "".join(
        f"commit refs/heads/main\ncommitter test <test@example.org> {n} +0000\ndata 6\nchange\n"
        for n in range(count)
    )
    subprocess.run(
        ["git", "fast-import", "--quiet"], cwd=folder, input=stream, text=True, check=True
    )
    listing = ["git", "rev-list", "--reverse", "main"]
    return subprocess.check_output(listing, cwd=folder, text=True).split()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=lambda path: Path(path).resolve())
    parser.add_argument("--commits", type=int, default=2000)
    options = parser.parse_args()
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def timed(words: str) -> tuple[float, str]:
            start = time.monotonic()
            command = [options.binary, *words.split()]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            if done.returncode > 1:
                sys.exit(done.stderr)
            return time.monotonic() - start, done.stdout

        with (folder / "past.txt").open("w") as past:
            for commit in make_commits(folder, options.commits):
                past.write(f"commit: {commit}\n{results(rng)}")
        print(f"history import: {timed('history import past.txt')[0]:.1f} s")
        print(timed("history list")[1].splitlines()[-1])

        misses = 0
        goals = {"history add new.txt": 1, "gate history:main... new.txt": 1, "trend history:": 10}
        for words, goal in goals.items():
            times = []
            for _ in range(3):
                (folder / "new.txt").write_text(results(rng))
                times.append(timed(words)[0])
            seconds = statistics.median(times)
            misses += seconds >= goal
            print(f"{words}: {seconds:.2f} s (goal: under {goal} s)")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
