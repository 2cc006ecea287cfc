#!/usr/bin/env python3
"""Check that each folder of lib/ includes only from itself and from earlier layers."""

from __future__ import annotations

import re
import sys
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
    ("bench", "repair", "formats", "exchange", "extract", "kernel"),
    ("input", "table"),
    ("analysis",),
    ("compare", "gate", "fit", "trend"),
    ("plot",),
    ("render", "run"),
    ("api",),
)
LAYER_OF = {folder: index for index, folders in enumerate(LAYERS) for folder in folders}


def faults_in(path: Path) -> list[str]:
    folder = path.relative_to(LIB).parts[0]
    if folder not in LAYER_OF:
        return [f"{path}: lib/{folder} is in no layer; add it to {Path(__file__).name}"]
    faults = []
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        match = re.match(r'#include "([^/]+)/', line)
        if not match or match[1] == folder:
            continue
        if match[1] in ("..", "cmd", "tests") or LAYER_OF.get(match[1], -1) >= LAYER_OF[folder]:
            faults.append(f"{path}:{number}: lib/{folder} may not include from {match[1]}")
    return faults


def main() -> int:
    sources = sorted([*LIB.rglob("*.h"), *LIB.rglob("*.cc")])
    faults = [fault for path in sources for fault in faults_in(path)]
    print("\n".join(faults) or f"layers: {len(sources)} files are in order")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
