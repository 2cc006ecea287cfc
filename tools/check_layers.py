#!/usr/bin/env python3
"""Check that each folder of lib/ includes only from earlier layers, and has no cycle inside."""

from __future__ import annotations

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

LIB = Path(__file__).resolve().parent.parent / "lib"

# docs/architecture.md says what each folder holds.
LAYERS = (
    ("include",),
    ("text", "stats"),
    ("io", "record"),
    ("os",),
    ("git",),
    ("benchfmt", "query", "expr"),
    ("bench", "repair", "formats", "exchange", "extract", "kernel", "profile", "history"),
    ("input", "table"),
    ("analysis",),
    ("compare", "gate", "fit", "trend", "outliers", "cause"),
    ("plot",),
    ("render", "run"),
    ("api",),
)
LAYER_OF = {folder: index for index, folders in enumerate(LAYERS) for folder in folders}


def includes_of(path: Path) -> Iterator[tuple[int, Path]]:
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        if match := re.match(r'#include "([^"]+/[^"]+)"', line):
            yield number, Path(match[1])


def faults_in(path: Path) -> list[str]:
    folder = path.relative_to(LIB).parts[0]
    if folder not in LAYER_OF:
        return [f"{path}: lib/{folder} is in no layer; add it to {Path(__file__).name}"]
    faults = []
    for number, included in includes_of(path):
        other = included.parts[0]
        if other == folder:
            continue
        if other in ("..", "cmd", "tests") or LAYER_OF.get(other, -1) >= LAYER_OF[folder]:
            faults.append(f"{path}:{number}: lib/{folder} may not include from {other}")
    return faults


def cycle_among_subfolders(sources: list[Path]) -> list[str]:
    used: dict[Path, set[Path]] = defaultdict(set)
    for path in sources:
        own = path.parent.relative_to(LIB)
        used[own] |= {included.parent for _, included in includes_of(path)} - {own}
    try:
        graphlib.TopologicalSorter(used).prepare()
    except graphlib.CycleError as error:
        return ["these folders include each other: " + " <- ".join(map(str, error.args[1]))]
    return []


def main() -> int:
    sources = sorted([*LIB.rglob("*.h"), *LIB.rglob("*.cc")])
    faults = [fault for path in sources for fault in faults_in(path)]
    faults += cycle_among_subfolders(sources)
    print("\n".join(faults) or f"layers: {len(sources)} files are in order")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
