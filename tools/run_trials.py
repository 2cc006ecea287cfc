#!/usr/bin/env python3
"""Try `benchsieve run --rev` on real benchmarks in a scratch repository, and count its verdicts.

Each try commits either nothing or 25% more work in one benchmark of twenty, a different one each
time. It exits 0 if at least nine tries in ten of each kind get the right verdict.
"""

from __future__ import annotations

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROJECTS = Path(__file__).resolve().parent.parent / "testdata" / "trial"
KINDS = ("slowed", "unchanged")
FLAGS = {
    "go": ["--harness", "go test -run=NONE -bench={{filter}} -benchtime=10ms"],
    "gbench": [
        "--build",
        "ccache c++ -std=c++17 -O2 -c trial.cc && c++ trial.o slowed.cc -lbenchmark -o trial",
        "--harness",
        "./trial --benchmark_filter={{filter}} --benchmark_min_time=0.01 --benchmark_format=json",
    ],
}


def git(folder: Path, *words: str) -> None:
    identity = ["-c", "user.name=trial", "-c", "user.email=trial@example.org"]
    subprocess.run(["git", *identity, *words], cwd=folder, check=True, capture_output=True)


def try_once(binary: Path, harness: str, slowed: int | None) -> tuple[bool, float]:
    """Whether the verdict was right, and the seconds that it took."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(PROJECTS / harness, Path(scratch, "project")))
        git(folder, "init", "--initial-branch=main")
        git(folder, "add", ".")
        git(folder, "commit", "--message=base")
        git(folder, "switch", "--create", "change")
        if slowed is not None:
            source = next(folder.glob("slowed.*"))
            source.write_text(source.read_text().replace("-1", str(slowed)))
        git(folder, "commit", "--all", "--allow-empty", "--message=change")

        command = [str(binary), "run", "--rev=main", "--budget=40s", "--format=json"]
        start = time.monotonic()
        done = subprocess.run(
            [*command, *FLAGS[harness]], cwd=folder, capture_output=True, text=True, check=False
        )
        seconds = time.monotonic() - start
    if not done.stdout:
        sys.exit(done.stderr)
    report = json.loads(done.stdout)
    named = {c["name"] for c in report["comparisons"] if c["verdict"] == "regressed"}
    print(f"  {harness}, slowed {slowed}: {report['headline']} {sorted(named)}", flush=True)
    if slowed is None:
        return done.returncode == 0, seconds
    kind, size = ("Hash", "Sort", "Search", "Format")[slowed // 5], 16 << slowed % 5
    found = any(n.startswith(kind) and n.split("=")[1].split("-")[0] == str(size) for n in named)
    return done.returncode == 1 and found, seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchsieve", type=lambda path: Path(path).absolute())
    parser.add_argument("harnesses", nargs="*", help="go, gbench; default: both")
    parser.add_argument("--tries", type=int, default=10)
    parser.add_argument("--kind", choices=KINDS, help="default: both")
    args = parser.parse_args()

    met = True
    for harness in args.harnesses or FLAGS:
        for kind in [args.kind] if args.kind else KINDS:
            outcomes = [
                try_once(args.benchsieve, harness, 7 * i % 20 if kind == "slowed" else None)
                for i in range(args.tries)
            ]
            right = sum(is_right for is_right, _ in outcomes)
            seconds = statistics.median(seconds for _, seconds in outcomes)
            print(f"{harness} {kind}: {right} of {args.tries} right, median {seconds:.0f} s")
            met &= 10 * right >= 9 * args.tries
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
