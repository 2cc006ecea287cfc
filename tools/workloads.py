"""Generated results, and the timing of commands on them, for race.py and growth.py."""

from __future__ import annotations

import json
import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import mean, median, stdev

HEADER = "goos: linux\ngoarch: amd64\npkg: example.org/index\ncpu: Some CPU\n"


@dataclass(frozen=True)
class Suite:
    benchmarks: int
    repetitions: int
    extra_units: int = 0  # After ns/op, MB/s, B/op and allocs/op.
    blocks: int = 1  # Of configuration, each with all benchmarks.
    block_key: str = "commit"
    files: int = 2
    digits: int = 4  # Of each time; fewer give more ties.


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    mib: float


def level(benchmark: int, file: int) -> float:
    """Nanoseconds. After the first file, one benchmark in ten is 8% slower."""
    return Random(benchmark).uniform(100, 900) * (1.08 if file and benchmark % 10 == 0 else 1)


def go_lines(suite: Suite, file: int, rng: Random) -> str:
    lines = []
    for benchmark in range(suite.benchmarks):
        name = f"BenchmarkLookup/table={benchmark // 50}/keys={benchmark % 50}-8".ljust(44)
        memory = f"{16 * (benchmark % 9):8} B/op\t{benchmark % 4:4} allocs/op"
        typical = level(benchmark, file)
        for _ in range(suite.repetitions):
            ns = rng.gauss(typical, typical / 50)
            speed = f"{1e9 / ns:8.0f}\t{ns:10.{suite.digits}g} ns/op\t{1024e3 / ns:8.2f} MB/s"
            extra = "".join(f"\t{ns + i:8.1f} u{i}-B/op" for i in range(suite.extra_units))
            lines.append(f"{name}\t{speed}\t{memory}{extra}\n")
    return "".join(lines)


def write_go(suite: Suite, folder: Path) -> list[str]:
    rng = Random(1)
    paths = [folder / f"{file}.txt" for file in range(suite.files)]
    for file, path in enumerate(paths):
        texts = [go_lines(suite, file, rng) for _ in range(min(suite.blocks, 5))]
        with path.open("w") as out:
            out.write(HEADER)
            for block in range(suite.blocks):
                if suite.blocks > 1:
                    out.write(f"{suite.block_key}: {block}\n")
                out.write(texts[block % len(texts)])
    return [str(path) for path in paths]


def google_benchmark_rows(benchmark: int, times: list[float]) -> list[dict[str, object]]:
    """The repetitions, and then the aggregates that the harness always adds."""
    name = f"BM_Lookup/{benchmark}"

    def row(suffix: str, kind: dict[str, object], iterations: int, ns: float) -> dict[str, object]:
        indexes = {"family_index": 0, "per_family_instance_index": benchmark}
        counts = {"repetitions": len(times), "threads": 1, "iterations": iterations}
        measured = {"real_time": ns, "cpu_time": ns * 0.99, "time_unit": "ns"}
        return {"name": name + suffix, **indexes, "run_name": name, **kind, **counts, **measured}

    rows = [
        row("", {"run_type": "iteration", "repetition_index": index}, 1_000_000, ns)
        for index, ns in enumerate(times)
    ]
    summaries = {"mean": mean(times), "median": median(times), "stddev": stdev(times)}
    for what, value in (summaries | {"cv": stdev(times) / mean(times)}).items():
        unit = "percentage" if what == "cv" else "time"
        labels = {"run_type": "aggregate", "aggregate_name": what, "aggregate_unit": unit}
        rows.append(row(f"_{what}", {**labels}, len(times), value))
    return rows


def write_google_benchmark(suite: Suite, folder: Path) -> list[str]:
    rng = Random(1)
    paths = [folder / f"{file}.json" for file in range(suite.files)]
    for file, path in enumerate(paths):
        rows = []
        for benchmark in range(suite.benchmarks):
            typical = level(benchmark, file)
            times = [rng.gauss(typical, typical / 50) for _ in range(suite.repetitions)]
            rows += google_benchmark_rows(benchmark, times)
        context = {"num_cpus": 8, "library_build_type": "release"}
        path.write_text(json.dumps({"context": context, "benchmarks": rows}, indent=2))
    return [str(path) for path in paths]


def run(command: list[str]) -> None:
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if done.returncode not in (0, 1):  # A gate that finds a regression has done its work.
        raise RuntimeError(f"{' '.join(command)}: {done.stderr.decode()}")


def measure(command: list[str], runs: int) -> Cost:
    """The least wall and CPU seconds of some runs, and the peak memory of one more."""
    with tempfile.NamedTemporaryFile("r") as report:
        # A child of Python would count Python's memory.
        run(["/usr/bin/time", "-o", report.name, "-f", "%M", *command])
        mib = int(report.read().split()[-1]) / 1024
    walls: list[float] = []
    cpus: list[float] = []
    while len(walls) < runs or sum(walls) < 0.3:
        cpu_before, wall_before = children_cpu(), time.perf_counter()
        run(command)
        walls.append(time.perf_counter() - wall_before)
        cpus.append(children_cpu() - cpu_before)
    return Cost(min(walls), min(cpus), mib)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
