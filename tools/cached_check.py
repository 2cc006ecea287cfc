"""Runs a check on the files of a CMake build, and skips those that passed with the same content."""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))


@dataclass(frozen=True)
class Unit:
    """A file that is compiled in one call."""

    file: Path
    compiler: list[str]  # The compiler and its flags, without the input and the output.
    directory: str
    sources: list[Path]  # The file itself, or the files of a folder that CMake has joined in it.


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        words = shlex.split(entry["command"])
        sources = [file]
        if file.is_relative_to(build):
            sources = [Path(path) for path in re.findall(r'#include "(.*)"', file.read_text())]
        units.append(Unit(file, words[: words.index("-o")], entry["directory"], sources))
    return units


def parse_arguments(description: str | None) -> tuple[Path, Callable[[Unit], bool]]:
    """Returns the build folder, and a test of whether the command line asks for a unit."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("build", type=Path, help="a folder with compile_commands.json")
    parser.add_argument("paths", type=Path, nargs="*", help="files or folders; default: all")
    args = parser.parse_args()
    paths = [path.resolve() for path in args.paths] or [ROOT]

    def is_wanted(unit: Unit) -> bool:
        return any(source.is_relative_to(path) for source in unit.sources for path in paths)

    return args.build.resolve(), is_wanted


@cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def included_files(compiler: tuple[str, ...], file: Path, directory: str) -> list[str]:
    """The file itself, and every header that it includes."""
    rule = subprocess.check_output(
        [*compiler, "-M", file], cwd=directory, stderr=subprocess.PIPE, text=True
    )
    return shlex.split(rule.replace("\\\n", " "))[1:]


def content_key(tool: str, unit: Unit) -> str:
    """A hash of the tool, the flags, the source and every header that it includes."""
    inputs = included_files(tuple(unit.compiler), unit.file, unit.directory)
    # A joined unit is only a list of paths, which differ from one clone to the next.
    inputs = [path for path in inputs if not path.endswith(".cxx")]
    flags = shlex.join(unit.compiler).replace(unit.directory, "").replace(str(ROOT), "")
    parts = [tool, flags, *(digest(Path(unit.directory, path)) for path in inputs)]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def check_all(name: str, tool: str, units: list[Unit], command: Callable[[Unit], list[str]]) -> int:
    """Runs `command` for each unit, and returns an exit status. A new `tool` voids old passes."""
    stamps = CACHES / f"benchsieve-{name}"
    stamps.mkdir(parents=True, exist_ok=True)

    def check(unit: Unit) -> bool:
        try:
            stamp = stamps / content_key(tool, unit)
            if not stamp.exists():
                subprocess.run(
                    command(unit), cwd=unit.directory, capture_output=True, text=True, check=True
                )
                stamp.touch()
        except subprocess.CalledProcessError as failure:
            print(failure.stdout or failure.stderr, flush=True)
            return False
        return True

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(check, units))
    print(f"{name}: {sum(passed)} of {len(passed)} units are clean")
    return 0 if passed and all(passed) else 1
