#!/usr/bin/env python3
"""Time `benchsieve extract` beside `grep -cE` with the same ten patterns on one large log.

Exits with 1 if extract takes more than twice grep's CPU time, or 64 MiB, or gives a wrong value.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

MOST_RATIO = 2.0
MOST_MIB = 64
CHUNK_LINES = 20_000

WORDS = ["worker", "rank", "cache", "request", "mesh", "flush", "batch", "done", "queue", "solver"]
# Each metric as a pattern that both programs read alike, and as a line of the log.
WORDY = [
    (r"^iteration [0-9]+ took ([0-9]+) ms", "iteration 12 took {} ms"),
    (r"throughput: +([0-9]+) MB/s", "stage 4 throughput:  {} MB/s"),
    (r"p99 latency = ([0-9]+)us", "p99 latency = {}us"),
    (r"^residual norm ([0-9]+)", "residual norm {}"),
    (r"peak memory ([0-9]+) KiB", "rank 3 peak memory {} KiB"),
    (r"([0-9]+) cache misses", "L2 had {} cache misses"),
    (r"checkpoint (?:written|loaded) in ([0-9]+)s", "checkpoint written in {}s"),
    (r"GFLOP/s rating of=([0-9]+)", "Summary::GFLOP/s rating of={}"),
    (r"retries: ([0-9]+)$", "request batch retries: {}"),
    (r"^Elapsed.*: ([0-9]+)", "Elapsed (wall clock): {}"),
]
# No literal of two bytes to look for, so every line goes through the automaton.
WORDLESS = [(f"[A-Z]{{3}}[0-9]{{{n}}}[A-Z] +([0-9]+)", f"ABC{'7' * n}Z {{}}") for n in range(1, 11)]


@dataclass
class Scenario:
    name: str
    metrics: list[tuple[str, str]]
    share: float  # Of the lines that hold a metric.
    keeps_every_match: bool


SCENARIOS = [
    Scenario("all matches, in 1% of lines", WORDY, 0.01, keeps_every_match=True),
    Scenario("last match, in 30% of lines", WORDY, 0.3, keeps_every_match=False),
    Scenario("all matches, in 10% of lines", WORDY, 0.1, keeps_every_match=True),
    Scenario("patterns without words, 1%", WORDLESS, 0.01, keeps_every_match=True),
]


@dataclass
class Cost:
    cpu: float
    wall: float
    mib: float
    output: str


def write_log(path: Path, scenario: Scenario, size: int) -> list[list[int]]:
    """Repeats one random chunk, and returns the values of each metric in the whole log."""
    rng = Random(1)
    values: list[list[int]] = [[] for _ in scenario.metrics]
    lines = []
    for _ in range(CHUNK_LINES):
        if rng.random() < scenario.share:
            index = rng.randrange(len(values))
            values[index].append(rng.randrange(100_000))
            lines.append(scenario.metrics[index][1].format(values[index][-1]))
        else:
            stamp = f"2025-03-04T10:{rng.randrange(60):02}:{rng.uniform(0, 60):06.3f}Z INFO"
            words = " ".join(rng.choices(WORDS, k=rng.randint(3, 9)))
            lines.append(f"{stamp} {words} id={rng.getrandbits(32):08x}")
    chunk = ("\n".join(lines) + "\n").encode()
    repeats = -(-size // len(chunk))
    with path.open("wb") as log:
        for _ in range(repeats):
            log.write(chunk)
    return [found * repeats for found in values]


def measure(command: list[str]) -> Cost:
    """GNU time starts the command, since a child of Python would count Python's memory."""
    start = time.perf_counter()
    before = os.times()
    run = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command],
        capture_output=True,
        text=True,
        check=True,
        env={**os.environ, "LC_ALL": "C"},  # grep is at its fastest in this locale.
    )
    after = os.times()
    cpu = after.children_user - before.children_user
    cpu += after.children_system - before.children_system
    return Cost(cpu, time.perf_counter() - start, int(run.stderr.split()[-1]) / 1024, run.stdout)


def race(binary: str, scenario: Scenario, folder: Path, size: int, runs: int) -> bool:
    log, spec = folder / "big.log", folder / "spec.yaml"
    values = write_log(log, scenario, size)
    patterns = [pattern.replace("(?:", "(") for pattern, _ in scenario.metrics]
    select = "all" if scenario.keeps_every_match else "last"
    keys = {
        f"k{index}": {"regex": pattern, "match_select": select}
        for index, (pattern, _) in enumerate(scenario.metrics)
    }
    spec.write_text(json.dumps({"result_parse": {"regex": keys}}))

    grep_command = ["grep", "-cE", *(f"-e{pattern}" for pattern in patterns), str(log)]
    our_command = [binary, "extract", str(spec), str(log), "--format", "json"]
    rounds = [(measure(grep_command), measure(our_command)) for _ in range(runs)]
    grep, ours = (min(side, key=lambda cost: cost.cpu) for side in zip(*rounds, strict=True))

    results = json.loads(ours.output)
    right = int(grep.output) == sum(map(len, values)) and all(
        results[f"k{index}"] == (found if scenario.keeps_every_match else found[-1])
        for index, found in enumerate(values)
    )
    ratio = ours.cpu / max(grep.cpu, 0.01)
    print(
        f"{scenario.name:30} {grep.cpu:5.2f} {grep.wall:5.2f}   {ours.cpu:5.2f} {ours.wall:5.2f}"
        f" {ours.mib:5.1f}   {ratio:5.2f}{'' if right else '  WRONG VALUES'}"
    )
    return right and ratio <= MOST_RATIO and ours.mib < MOST_MIB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="such as build/benchsieve")
    parser.add_argument("--megabytes", type=int, default=500, help="the size of the log")
    parser.add_argument("--runs", type=int, default=3, help="the least CPU time of these counts")
    options = parser.parse_args()
    print(f"{'':30} {'grep':^11}   {'extract':^17}")
    print(f"{'seconds':30}   CPU  wall     CPU  wall   MiB   ratio")
    with tempfile.TemporaryDirectory() as folder:
        size = options.megabytes * 10**6
        passed = [race(options.binary, one, Path(folder), size, options.runs) for one in SCENARIOS]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
