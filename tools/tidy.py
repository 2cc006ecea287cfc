#!/usr/bin/env python3
"""Run clang-tidy on the sources of a build, skipping those that passed with the same content."""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "benchsieve-tidy"
# The build's flags are for g++, whose warnings the compiler itself has already enforced.
TIDY = ["clang-tidy", "--quiet", "--extra-arg=-w", "--extra-arg=-Wno-unknown-warning-option"]


@cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def tidy_identity() -> str:
    version = subprocess.check_output(["clang-tidy", "--version"], text=True)
    return version + shlex.join(TIDY) + digest(ROOT / ".clang-tidy")


def sources(build: Path, entry: dict[str, str]) -> list[Path]:
    """The files that a unit stands for: itself, or the folder's files that CMake has joined."""
    unit = Path(entry["file"])
    if not unit.is_relative_to(build):
        return [unit]
    return [Path(path) for path in re.findall(r'#include "(.*)"', unit.read_text())]


def content_key(entry: dict[str, str]) -> str:
    """A hash of the tool, the flags, the source and every header that it includes."""
    words = shlex.split(entry["command"])
    output = words.index("-o")
    del words[output : output + 2]
    rule = subprocess.check_output([*words, "-M"], cwd=entry["directory"], text=True)
    inputs = shlex.split(rule.replace("\\\n", " "))[1:]
    # A joined unit is only a list of paths, which differ from one clone to the next.
    inputs = [path for path in inputs if not path.endswith(".cxx")]
    flags = shlex.join(words).replace(entry["directory"], "").replace(str(ROOT), "")
    parts = [tidy_identity(), flags, *(digest(Path(entry["directory"], path)) for path in inputs)]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def check(build: Path, entry: dict[str, str]) -> bool:
    stamp = CACHE / content_key(entry)
    if stamp.exists():
        return True
    command = [*TIDY, f"--config-file={ROOT}/.clang-tidy", "-p", str(build), entry["file"]]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder with compile_commands.json")
    parser.add_argument("paths", type=Path, nargs="*", help="files or folders; default: all")
    args = parser.parse_args()

    build = args.build.resolve()
    wanted = [path.resolve() for path in args.paths] or [ROOT]
    entries = [
        entry
        for entry in json.loads((build / "compile_commands.json").read_text())
        if any(source.is_relative_to(path) for source in sources(build, entry) for path in wanted)
    ]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda entry: check(build, entry), entries))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} units are clean")
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
