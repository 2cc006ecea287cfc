"""A team's project in a bare repository, with one benchmark whose result is in a file."""

from __future__ import annotations

import os
import subprocess
import tempfile
from pathlib import Path

# It shows a token that reaches it, by failing.
HARNESS = """\
[ -z "${BENCHSIEVE_TOKEN:-}" ] || exit 9
echo "BenchmarkJoin 1 $(cat cost) allocs/op"
"""
ARGS = "--rounds 6 --harness 'sh bench.sh'"


class Project:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.remote = folder / "remote.git"
        self.work = folder / "work"
        # A job has no git identity, and must find no token or proxy of whoever runs the tests.
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GH_NO_UPDATE_NOTIFIER": "1",
            "GH_TELEMETRY": "false",
        }
        self.git("init", "--bare", "--initial-branch=main", str(self.remote), cwd=folder)
        self.git("init", "--initial-branch=main", str(self.work), cwd=folder)
        self.git("config", "user.name", "test")
        self.git("config", "user.email", "test@example.org")
        self.git("remote", "add", "origin", str(self.remote))
        (self.work / "bench.sh").write_text(HARNESS)

    def git(self, *words: str, cwd: Path | None = None) -> str:
        done = subprocess.run(
            ["git", *words], cwd=cwd or self.work, env=self.env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def push(self, cost: int | None = None) -> str:
        """Commits to the current branch, pushes it, and returns the commit."""
        if cost is not None:
            (self.work / "cost").write_text(f"{cost}\n")
        self.git("add", ".")
        self.git("commit", "--allow-empty", "--message", self.git("branch", "--show-current"))
        self.git("push", "--force", "origin", "HEAD")
        return self.git("rev-parse", "HEAD")

    def push_merge(self, target: str, ref: str) -> None:
        """Merges the current branch into `target`, as a host does to try a request."""
        self.git("switch", "--detach", target)
        self.git("merge", "--no-ff", "--no-edit", "@{-1}")
        self.git("push", "--force", "origin", f"HEAD:{ref}")
        self.git("switch", "-")

    def shallow_checkout(self, ref: str) -> Path:
        """Gives a job one commit, with a detached HEAD and no branch."""
        checkout = Path(tempfile.mkdtemp(dir=self.folder))
        self.git("init", cwd=checkout)
        self.git("remote", "add", "origin", self.remote.as_uri(), cwd=checkout)
        self.git("fetch", "--depth=1", "origin", ref, cwd=checkout)
        self.git("checkout", "FETCH_HEAD", cwd=checkout)
        return checkout

    def refuse_pushes(self) -> None:
        hook = self.remote / "hooks/pre-receive"
        hook.write_text("#!/bin/sh\necho 'Permission denied' >&2\nexit 1\n")
        hook.chmod(0o755)
