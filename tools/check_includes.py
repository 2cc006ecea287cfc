#!/usr/bin/env python3
"""Check that each source file and each header compiles on its own.

The build joins the files of a folder, so one file's includes can hide those that another lacks.
This only parses, and skips what passed with the same content.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

from cached_check import ROOT, Unit, check_all, parse_arguments, read_units

# The build itself has already enforced the warnings.
FLAGS = ["-O0", "-w", "-x", "c++"]


def parse_command(unit: Unit) -> list[str]:
    return [*unit.compiler, "-fsyntax-only", str(unit.file)]


def first_include(source: Path) -> list[Path]:
    """The paths that the file's first line of code may name, if it includes a header of ours."""
    found = re.match(r'(?://.*\n|\n)*#include "(.*)"', source.read_text())
    return [ROOT / folder / found[1] for folder in (".", "lib", "lib/include")] if found else []


def main() -> int:
    build, is_wanted = parse_arguments(__doc__)
    sources = [
        Unit(file, [*unit.compiler, *FLAGS], unit.directory, [file])
        for unit in read_units(build)
        for file in unit.sources
    ]
    units = [unit for unit in sources if is_wanted(unit)]

    # A header that some source includes before all else is checked on its own by that source.
    covered = {header for unit in units for header in first_include(unit.file)}
    headers = {path for folder in ("cmd", "lib", "tests") for path in (ROOT / folder).rglob("*.h")}
    for header in sorted(headers - covered):
        # A header takes the flags of the nearest source file.
        near = max(sources, key=lambda unit: len(os.path.commonpath([unit.file, header])))
        if is_wanted(unit := Unit(header, near.compiler, near.directory, [header])):
            units.append(unit)

    version = subprocess.check_output([sources[0].compiler[0], "--version"], text=True)
    return check_all("includes", version, units, parse_command)


if __name__ == "__main__":
    sys.exit(main())
