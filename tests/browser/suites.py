"""Seeded benchmark results for the pages to show."""

from __future__ import annotations

import random
from pathlib import Path


def write_suite(
    folder: Path, benchmarks: int, more_names: tuple[str, ...] = (), setting: str = ""
) -> None:
    """Writes base.txt and new.txt. Of each 100, Case7 is slower in new and Case8 is faster."""
    lots = random.Random(1)
    names = [f"Case{i}" for i in range(benchmarks)] + list(more_names)
    for side in ("base", "new"):
        lines = ["pkg: example.org/suite", setting]
        for i, name in enumerate(names):
            change = {7: 1.5 + i / benchmarks, 8: 0.6}.get(i % 100, 1) if side == "new" else 1
            for _ in range(10):
                time = 100 * (i + 1) * change * lots.lognormvariate(0, 0.02)
                lines.append(f"Benchmark{name} 1 {time:.1f} ns/op")
        (folder / f"{side}.txt").write_text("\n".join(lines) + "\n")


def write_history(folder: Path, benchmarks: int, more_names: tuple[str, ...], prefix: str) -> None:
    """Writes history.txt. Of each 100, Case7 gets slower: first Case507, and last Case7."""
    lots = random.Random(1)
    names = [f"Case{i}" for i in range(benchmarks)] + list(more_names)
    lines = []
    for commit in range(30):
        lines.append(f"commit: {prefix}{commit}")
        for i, name in enumerate(names):
            is_slower = i % 100 == 7 and commit >= 20 - i // 100
            time = (1.5 + i / benchmarks if is_slower else 1) * lots.lognormvariate(5, 0.005)
            lines.append(f"Benchmark{name} 1 {time:.1f} ns/op")
    (folder / "history.txt").write_text("\n".join(lines) + "\n")


def write_nodes(folder: Path, benchmarks: int, more_names: tuple[str, ...]) -> None:
    """Writes nodes.txt. Of each 100, Case7 is slow on cn07, and Case507 the most."""
    lots = random.Random(1)
    names = [f"Case{i}" for i in range(benchmarks)] + list(more_names)
    lines = []
    for node in range(1, 13):
        lines.append(f"node: cn{node:02}")
        for i, name in enumerate(names):
            is_slow = i % 100 == 7 and node == 7
            time = (1.5 + i / benchmarks if is_slow else 1) * lots.lognormvariate(5, 0.005)
            lines.append(f"Benchmark{name} 1 {time:.1f} ns/op")
    (folder / "nodes.txt").write_text("\n".join(lines) + "\n")


def result_lines(name: str, *times: float) -> str:
    return "".join(f"Benchmark{name} 1 {time} ns/op\n" for time in times)
