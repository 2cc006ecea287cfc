#!/usr/bin/env python3
"""Show the Gflop/s that `benchsieve run` reports for dgemm beside those of a plain timing loop.

The two take turns, each sample in a new process. The status is 1 if they differ by more than 5%.
"""

from __future__ import annotations

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

EXPERIMENT = """
library: libopenblas.so.0
threads: 1
rounds: 1
calls: [{kernel: dgemm, args: {m: SIZE, n: SIZE, k: SIZE}}]
"""


def gflops(command: list[str], folder: Path) -> float:
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        command, cwd=folder, env=environment, check=True, capture_output=True, text=True
    )
    for words in map(str.split, done.stdout.splitlines()):
        if words and words[0].startswith("Benchmark"):
            return float(words[words.index("Gflop/s") - 1])
    return float(done.stdout)


def race(benchsieve: Path, folder: Path, size: int, rounds: int) -> bool:
    (folder / "gemm.yaml").write_text(EXPERIMENT.replace("SIZE", str(size)))
    ours: list[float] = []
    plain: list[float] = []
    sides = [
        (ours, [str(benchsieve), "run", "-f", "gemm.yaml", "-o", "-"]),
        (plain, ["./plain_dgemm", str(size)]),
    ]
    for _ in range(rounds):
        random.shuffle(sides)
        for samples, command in sides:
            samples.append(gflops(command, folder))
    ratio = statistics.median(a / b for a, b in zip(ours, plain, strict=True))
    medians = f"{statistics.median(ours):10.2f} {statistics.median(plain):10.2f}"
    print(f"{size:5} {medians} {ratio - 1:+22.1%}", flush=True)
    return abs(ratio - 1) <= 0.05


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchsieve", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[8, 64, 256, 512])
    parser.add_argument("--rounds", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = Path(__file__).with_name("plain_dgemm.cc")
        compiler = os.environ.get("CXX", "c++")
        subprocess.run(
            [compiler, "-O2", source, "-o", folder / "plain_dgemm", "-lopenblas"], check=True
        )
        print(" size benchsieve plain loop median gap in a round")
        binary = options.benchsieve.resolve()
        agreed = [race(binary, folder, size, options.rounds) for size in options.sizes]
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
