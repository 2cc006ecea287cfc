#!/usr/bin/env python3
"""Type lines into a real interactive shell, press Tab after each, and print what they became."""

from __future__ import annotations

import argparse
import os
import pty
import re
import select
import shlex
import sys
import tempfile

PATIENCE_SECONDS = 120

# How to start each shell, and how it finds the completions under a prefix.
SHELLS = {
    "bash": ("bash --norc -i", "source {}/share/bash-completion/completions/benchsieve"),
    "zsh": (
        "zsh -f -i",
        "bindkey -e; fpath=({}/share/zsh/site-functions $fpath); autoload compinit; compinit -uD",
    ),
    "fish": ("fish --no-config -i", "set fish_complete_path {}/share/fish/vendor_completions.d"),
}


def echoed(terminal: int, keys: str) -> str:
    """Type `keys`, then have the shell print its line and not run it."""
    start_of_line = "\x01"
    os.write(terminal, f"{keys} END{start_of_line}echo BEGIN''LINE \n".encode())
    screen = ""
    while not (match := re.search(r"BEGINLINE (.*) END\r", screen)):
        if not select.select([terminal], [], [], PATIENCE_SECONDS)[0]:
            sys.exit(f"no answer to {keys!r}; the screen has {screen!r}")
        screen += os.read(terminal, 4096).decode(errors="replace")
    return match[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shell", choices=SHELLS)
    parser.add_argument("prefix")
    parser.add_argument("lines", nargs="+")
    args = parser.parse_args()

    command, set_up = SHELLS[args.shell]
    with tempfile.TemporaryDirectory() as home:
        child, terminal = pty.fork()
        if child == 0:
            environment = {"PATH": os.environ["PATH"], "HOME": home, "TERM": "vt100"}
            os.execvpe(args.shell, command.split(), environment)
        os.write(terminal, f"{set_up.format(shlex.quote(args.prefix))}\n".encode())
        echoed(terminal, "ready")
        for line in args.lines:
            # Shells differ in whether they leave a slash after a folder and `=` after a flag.
            print(echoed(terminal, line + "\t").rstrip("/="))
        os.close(terminal)
        os.waitpid(child, 0)


if __name__ == "__main__":
    main()
