"""Seeded benchmark results for the pages to show."""

from __future__ import annotations

import random
from pathlib import Path


def write_suite(
    folder: Path, benchmarks: int, more_names: tuple[str, ...] = (), setting: str = ""
) -> None:
    """Writes base.txt and new.txt. Of each 100, Case7 is slower in new and Case8 is faster.

    history.txt has the same samples as 20 commits.
    """
    lots = random.Random(1)
    names = [f"Case{i}" for i in range(benchmarks)] + list(more_names)
    commits = [[f"commit: c{i}"] for i in range(20)]
    for side in ("base", "new"):
        lines = ["pkg: example.org/suite", setting]
        for i, name in enumerate(names):
            change = {7: 1.5 + i / benchmarks, 8: 0.6}.get(i % 100, 1) if side == "new" else 1
            for commit in commits[:10] if side == "base" else commits[10:]:
                time = 100 * (i + 1) * change * lots.lognormvariate(0, 0.02)
                lines.append(f"Benchmark{name} 1 {time:.1f} ns/op")
                commit.append(lines[-1])
        (folder / f"{side}.txt").write_text("\n".join(lines) + "\n")
    (folder / "history.txt").write_text("".join("\n".join(c) + "\n" for c in commits))
