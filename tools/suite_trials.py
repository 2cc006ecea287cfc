#!/usr/bin/env python3
"""Counts how often a suite catches a 10% slowdown, and how often it passes a harmless edit.

    tools/suite_trials.py build/benchsieve pytest --trials 10

Each trial edits a small project of suite_projects/ and runs `benchsieve run --rev HEAD`. The status
is 1 if either count is below nine in ten. The harness must be installed; npm installs Vitest.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PROJECTS = Path(__file__).resolve().parent / "suite_projects"
DEBIAN_CRATES = Path("/usr/share/cargo/registry")


@dataclass(frozen=True)
class Kind:
    source: str  # It has a comment `EDIT`, and the benchmark `edited` takes 1000 steps in it.
    unused_function: str  # With a place for a number and one for a sum.
    flags: tuple[str, ...] = ()


KINDS = {
    "catch2": Kind(
        "walk.cc",
        "int Unused{}(volatile int x) {{ return {}; }}",
        ("--suite", "catch2:bench", "--build", "make"),
    ),
    "criterion": Kind("src/lib.rs", "#[no_mangle] pub fn unused{}(x: f64) -> f64 {{ {} }}"),
    "pytest": Kind("src/walk/__init__.py", "def unused{}(x): return {}"),
    "vitest": Kind("packages/walk/index.js", "export const unused{} = (x) => {};"),
}


def set_up(name: str, project: Path) -> None:
    shutil.copytree(PROJECTS / name, project)
    (project / ".gitignore").write_text("node_modules\n")
    if name == "vitest":
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=project, check=True)
    if name == "criterion" and any(DEBIAN_CRATES.glob("criterion-0.3*")):
        (project / ".cargo").mkdir()
        (project / ".cargo/config.toml").write_text(
            f'source.crates-io.replace-with = "debian"\nsource.debian.directory = "{DEBIAN_CRATES}"'
        )
    git = ["git", "-c", "user.name=Trial", "-c", "user.email=trial@example.com"]
    for words in ["init", "-q"], ["add", "."], ["commit", "-qm", "Base"]:
        subprocess.run(git + words, cwd=project, check=True)


def edited(kind: Kind, text: str, slows: bool) -> str:
    """Adds unused code, which moves the rest, and perhaps a tenth more steps."""
    functions = [
        kind.unused_function.format(i, " + ".join(["x * x"] * random.randint(1, 20)))
        for i in range(random.randint(1, 9))
    ]
    text = text.replace("EDIT", "\n".join(["EDIT", *functions]))
    return text.replace("1000)", "1100)") if slows else text


def trial(command: list[str], project: Path, slows: bool) -> bool:
    """Prints what the run found, and returns whether that was right."""
    start = time.monotonic()
    run = subprocess.run(command, cwd=project, capture_output=True, text=True)
    if run.returncode not in (0, 1):
        sys.exit(run.stderr)
    findings = json.loads(run.stdout)["comparisons"]
    blamed = [row["name"] for row in findings if row["verdict"] == "regressed"]
    if slows:
        right = run.returncode == 1 and len(blamed) == 1 and "edited" in blamed[0].lower()
    else:
        right = run.returncode == 0
    label = "slowdown" if slows else "harmless"
    seconds = time.monotonic() - start
    print(f"{label}: {'right' if right else 'WRONG'} after {seconds:.0f} s")
    for row in findings:
        print(f"  {row['name']} {row['ratio'] - 1:+.1%} {row['verdict']}, {row['method']}")
    sys.stdout.flush()
    return right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("binary", type=Path)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("--trials", type=int, default=10, help="of each of the two edits")
    parser.add_argument("--budget", default="5m")
    parser.add_argument("--threshold", default="5%")
    options = parser.parse_args()
    kind = KINDS[options.kind]
    command = [str(options.binary.resolve()), "run", "--rev", "HEAD", "--format", "json"]
    command += ["--budget", options.budget, "--threshold", options.threshold, *kind.flags]
    right = {True: 0, False: 0}
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder) / "project"
        set_up(options.kind, project)
        source = project / kind.source
        original = source.read_text()
        for slows in [True, False] * options.trials:
            source.write_text(edited(kind, original, slows))
            right[slows] += trial(command, project, slows)
    print(f"caught {right[True]} of {options.trials}, passed {right[False]} of {options.trials}")
    return 0 if 10 * min(right.values()) >= 9 * options.trials else 1


if __name__ == "__main__":
    sys.exit(main())
