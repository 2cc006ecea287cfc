#!/usr/bin/env python3
"""Run clang-tidy on the sources of a build, skipping those that passed with the same content."""

import shlex
import subprocess
import sys

from cached_check import ROOT, check_all, digest, parse_arguments, read_units

# The build's flags are for g++, whose warnings the compiler itself has already enforced.
TIDY = ["clang-tidy", "--quiet", "--extra-arg=-w", "--extra-arg=-Wno-unknown-warning-option"]


def main() -> int:
    build, is_wanted = parse_arguments(__doc__)
    config = ROOT / ".clang-tidy"
    version = subprocess.check_output(["clang-tidy", "--version"], text=True)
    return check_all(
        "tidy",
        version + shlex.join(TIDY) + digest(config),
        [unit for unit in read_units(build) if is_wanted(unit)],
        lambda unit: [*TIDY, f"--config-file={config}", "-p", str(build), str(unit.file)],
    )


if __name__ == "__main__":
    sys.exit(main())
