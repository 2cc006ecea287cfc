#!/usr/bin/env python3
"""Run benchsieve beside benchstat and benchfilter on random inputs with random flags.

The inputs keep clear of the differences that docs/reference/comparing.md lists. A draw that
hits one all the same is counted and replaced, before the two outputs are looked at.
"""

from __future__ import annotations

import argparse
import json
import math
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

SETTINGS = {
    "goos": ["linux", "darwin"],
    "pkg": ["example.org/a", "example.org/b"],
    "commit": ["9f", "10", "0a", "1k"],
    "note": ["cold cache", 'a, "b"', "größer", ""],
}
BASES = ["Sort", "Get", "X", "Décodé", "AVeryLongBenchmarkNameIndeed", "lower", "N2-x"]
PIECES = {
    "size": ["1", "64", "1k", "1Ki", "2.5M", "x86", "1e3", "big", "NaN", ""],
    "alg": ["heap", "quick", "語"],
}
UNITS = ["ns/op", "B/op", "allocs/op", "MB/s", "gc-ns/op", "peak-bytes", "items/ns", "ns*MB", "%"]
KEYS = [".name", ".fullname", ".file", ".config", "/size", "/alg", "/gomaxprocs", *SETTINGS]
NOISE = ["PASS", "", "ok  \tpkg\t1s", "BenchmarkVerbose", "BenchmarkBad 1 x ns/op", "Upper: no"]


def random_name(rng: Random) -> str:
    pieces = [f"/{k}={rng.choice(v)}" for k, v in PIECES.items() if rng.random() < 0.6]
    pieces += ["/plain"] * (rng.random() < 0.15)
    rng.shuffle(pieces)
    return rng.choice(BASES) + "".join(pieces) + rng.choice(["", "-8", "-8", "-16"])


def random_files(rng: Random, tied: bool) -> list[str]:
    """With `tied`, values repeat and all samples have one size; otherwise no two are equal."""
    names = list(dict.fromkeys(random_name(rng) for _ in range(rng.randint(1, 7))))
    units = rng.sample(UNITS, rng.randint(1, 3))
    levels = {(n, u): 10 ** rng.uniform(-4, 10) for n in names for u in units}
    sizes = [1, 2, 3, 4, 5, 6, 7, 10, 10, 10, 15, 21, 25, 26, 30, 31, 52]
    size = rng.choice(sizes)
    header = [f"{k}: {rng.choice(v)}" for k, v in SETTINGS.items() if rng.random() < 0.6]

    def value(name: str, unit: str, shift: float) -> str:
        if tied and unit == "allocs/op":
            return str(rng.choice([0, 0, 1, 2, 3]) if len(name) % 2 else len(name) % 3)
        noise = rng.randint(95, 105) / 100 if tied else rng.lognormvariate(0, 0.04)
        return repr(levels[name, unit] * (round(noise + shift, 2) if tied else noise + shift))

    def one_file() -> str:
        lines = [*header, *([f"Unit {rng.choice(units)} assume=exact"] * (rng.random() < 0.1))]
        for name in names:
            if not tied and rng.random() < 0.15:
                key = rng.choice(list(SETTINGS))
                lines.append(f"{key}: {rng.choice([*SETTINGS[key], ''])}".rstrip())
            if rng.random() < 0.1:
                lines.append(rng.choice(NOISE))
            if name != names[0] and rng.random() < 0.1:
                continue
            shift = rng.choice([0, 0, 0.01, -0.03, 0.06])
            for _ in range(size if tied or rng.random() < 0.8 else rng.choice(sizes)):
                pairs = "\t".join(f"{value(name, unit, shift)} {unit}" for unit in units)
                lines.append(f"Benchmark{name}  \t{rng.randint(1, 10**6)}\t{pairs}")
        return "\n".join(lines) + "\n"

    return [one_file() for _ in range(rng.choice([1, 2, 2, 2, 3, 4]))]


def random_value(rng: Random, key: str) -> str:
    choices = {
        ".name": BASES,
        ".file": ["f0.txt", "f1.txt", "base"],
        ".unit": [*UNITS, "sec/op", "B/s"],
        "/gomaxprocs": ["8", "16", ""],
        **{f"/{k}": v for k, v in PIECES.items()},
        **SETTINGS,
    }
    return json.dumps(rng.choice(choices.get(key, BASES)), ensure_ascii=rng.random() < 0.5)


def random_query(rng: Random, depth: int = 0) -> str:
    kind = rng.random()
    if depth < 3 and kind < 0.45:
        joint = rng.choice([" OR ", " OR ", " AND ", " "])
        return f"({random_query(rng, depth + 1)}{joint}{random_query(rng, depth + 1)})"
    if depth < 3 and kind < 0.65:
        return "-" + random_query(rng, depth + 1)
    key = rng.choice([k for k in [*KEYS, ".unit"] if k != ".config"])
    values = [random_value(rng, key), rng.choice(["/o/", "/^[a-z1]/", r"/\/op$/", "/8|k/"])]
    return f"{key}:{rng.choice([*values, '(' + ' OR '.join(values) + ')'])}"


def random_projection(rng: Random) -> str:
    fields = []
    for key in rng.sample(KEYS, rng.choice([0, 1, 1, 1, 2, 2, 3])):
        order = rng.choice(["", "", "", "@alpha", "@num", "@first"])
        if key != ".config" and rng.random() < 0.1:
            order = "@(" + " ".join(random_value(rng, key) for _ in range(4)) + ")"
        fields.append(key + order)
    return rng.choice([",", " ", ", "]).join(fields)


def random_flags(rng: Random) -> list[str]:
    choices = {
        "-table": random_projection(rng),
        "-row": random_projection(rng),
        "-col": random_projection(rng),
        "-ignore": random_projection(rng),
        "-filter": random_query(rng),
        "-alpha": rng.choice(["0", "0.001", "0.01", "0.11", "1"]),
        "-confidence": rng.choice(["0", "0.51", "0.8", "0.9", "0.99", "0.9999", "1"]),
        "-format": "csv",
    }
    return [word for pair in choices.items() if rng.random() < 0.3 for word in pair]


def is_halfway(value: float, step: float) -> bool:
    return abs(value / step % 1 - 0.5) < 1e-6


def known_difference(document: dict[str, Any], tied: bool) -> str | None:
    for table in document["tables"]:
        if len(table["columns"]) > 6:
            return "more than six columns"
        for geomean in (column["geomean"] for column in table["columns"]):
            if is_halfway(geomean["ratio"] or 0, 1e-4):
                return "rounding of a geomean"
        for base, *others in (row["cells"] for row in table["rows"]):
            for cell in others:
                p = cell and cell["change"] and cell["change"]["p"]
                if p is None:
                    continue
                if tied and cell["n"] != base["n"]:
                    return "ties with unequal sizes"
                if p < 1e-15:
                    return "a p that benchstat rounds to 0"
                if is_halfway(p, 1e-3) or (p < 1 and math.isclose(p, document["alpha"])):
                    return "rounding of p"
    return None


def comparable(text: str) -> str:
    """Go's exp and log round differently, which shows in the last digits of a CSV geomean."""

    def shorten(line: re.Match[str]) -> str:
        return re.sub(r"(?<=,)[\d.e+-]+(?=,)", lambda m: f"{float(m[0]):.10g}", line[0])

    return re.sub(r"^geomean,.*", shorten, text, flags=re.MULTILINE)


def run(command: list[str | Path], folder: Path) -> tuple[str, str]:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    # Our hints on files that do not meet are an addition.
    messages = [line for line in done.stderr.splitlines() if "--ignore" not in line]
    return comparable(done.stdout), "\n".join(messages)


def try_case(args: argparse.Namespace, seed: int, folder: Path) -> str:
    rng = Random(seed)
    tied = rng.random() < 0.35
    inputs = []
    for index, text in enumerate(random_files(rng, tied)):
        (folder / f"f{index}.txt").write_text(text)
        inputs.append(rng.choice(["", "", "", "base=", "a long label="]) + f"f{index}.txt")
    flags = random_flags(rng)
    document = run([args.benchsieve, "compare", *flags, "-format=json", *inputs], folder)[0]
    if reason := known_difference(json.loads(document), tied):
        return f"replaced ({reason})"

    calls = [("compare", args.benchstat, [*flags, *inputs])]
    if args.benchfilter:
        calls.append(("filter", args.benchfilter, ["--", random_query(rng), *inputs]))
    for command, peer, words in calls:
        ours = run([args.benchsieve, command, *words], folder)
        theirs = run([peer, *words], folder)
        if ours != theirs:
            print(f"seed {seed}: {command} {words}", *ours, "-- the peer:", *theirs, sep="\n")
            return "DIFFERENT"
    return "equal" if json.loads(document)["tables"] else "equal, but empty"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, count in (("benchsieve", None), ("benchstat", None), ("benchfilter", "?")):
        parser.add_argument(name, nargs=count, type=lambda path: Path(path).absolute())
    parser.add_argument("--cases", type=int, default=500, help="that print a table (default 500)")
    parser.add_argument("--seed", type=int, default=1, help="of the first case")
    args = parser.parse_args()

    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        while outcomes["equal"] + outcomes["DIFFERENT"] < args.cases:
            outcomes[try_case(args, args.seed + outcomes.total(), Path(folder))] += 1
    for outcome, times in outcomes.most_common():
        print(f"{times:6} {outcome}")
    return 1 if outcomes["DIFFERENT"] else 0


if __name__ == "__main__":
    sys.exit(main())
