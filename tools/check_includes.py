#!/usr/bin/env python3
"""Check that each source file and each header compiles on its own.

The build joins the files of a folder, so one file's includes can hide those that another lacks.
This only parses, and skips what passed with the same content.
"""

import re
import subprocess
import sys
import tempfile
from functools import cache
from itertools import pairwise
from pathlib import Path

from cached_check import ROOT, Unit, check_all, included_files, parse_arguments, read_units

# clang reads a precompiled header more quickly than g++. The build has enforced the warnings.
COMPILER = ("clang++", "-std=c++20", "-w", "-fpch-instantiate-templates", "-x", "c++")

# Half of the time would go on parsing these again and again. The largest come first.
COMMON_HEADERS = (
    ("gmock/gmock.h", "record/recorder.h"),
    ("gmock/gmock.h", "text/status.h"),
    ("gmock/gmock.h",),
    ("record/recorder.h",),
    ("record/catalog.h", "text/status.h"),
    ("text/status.h",),
    ("text/strings.h",),
)
SCRATCH = tempfile.TemporaryDirectory()


def first_include(source: Path) -> Path | None:
    """The header of ours that the first line of code includes, unless the file is a test."""
    found = re.match(r'(?://.*\n|\n)*#include "(.*)"', source.read_text())
    if not found or source.is_relative_to(ROOT / "tests"):
        return None
    paths = (ROOT / folder / found[1] for folder in (".", "lib", "lib/include"))
    return next((path for path in paths if path.exists()), None)


@cache
def precompiled(compiler: tuple[str, ...], directory: str, headers: tuple[str, ...]) -> Path:
    path = Path(tempfile.mkdtemp(dir=SCRATCH.name), "common.h")
    path.write_text("".join(f'#include "{header}"\n' for header in headers))
    command = [*compiler, "-x", "c++-header", "-c", str(path), "-o", f"{path}.pch"]
    subprocess.run(command, cwd=directory, capture_output=True, text=True, check=True)
    return path


def parse_command(unit: Unit) -> list[str]:
    """Precompiles only headers that are included anyway, so that they hide no missing include."""
    command = [*unit.compiler, "-fsyntax-only", str(unit.file)]
    compiler = tuple(unit.compiler)
    first = (unit.file.suffix == ".cc" and first_include(unit.file)) or unit.file
    included = included_files(compiler, first, unit.directory)[1:]
    for headers in COMMON_HEADERS:
        if all(any(path.endswith("/" + header) for path in included) for header in headers):
            return [*command, "-include", str(precompiled(compiler, unit.directory, headers))]
    return command


def shared_flags(built: list[Unit]) -> list[str]:
    """The build's include paths and macros, so that one precompiled header serves all files."""
    pairs = (pair for unit in built for pair in pairwise(unit.compiler))
    flags = {before + word if before == "-isystem" else word for before, word in pairs}
    return sorted(flag for flag in flags if re.match("-(I|isystem|D).", flag))


def main() -> int:
    build, is_wanted = parse_arguments(__doc__)
    built = read_units(build)
    compiler = [*COMPILER, *shared_flags(built)]

    # The build has compiled the first file of each unit with nothing before it.
    sources = {file for unit in built for file in unit.sources[1:]}
    # A header that some source includes before all else is checked on its own by that source.
    covered = {first_include(file) for unit in built if is_wanted(unit) for file in unit.sources}
    headers = {path for folder in ("cmd", "lib", "tests") for path in (ROOT / folder).rglob("*.h")}
    files = sorted(sources | (headers - covered))
    units = [Unit(file, compiler, str(build), [file]) for file in files]
    units = [unit for unit in units if is_wanted(unit)]

    version = subprocess.check_output([COMPILER[0], "--version"], text=True)
    return check_all("includes", version, units, parse_command)


if __name__ == "__main__":
    sys.exit(main())
