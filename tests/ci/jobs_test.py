#!/usr/bin/env python3
"""Run the jobs of both hosts with the real git, gh and curl.

usage: tests/ci/jobs_test.py BENCHSIEVE [unittest's arguments]
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from project import ARGS, Project
from runners import ROOT, GitHub, GitLab, Job, Settings
from stand_in import BOT, READ_TOKEN, Comment

PROGRAM = str(Path(sys.argv[1]).resolve())
MARKER = "<!-- benchsieve: benchmarks -->"
NO_COMMIT = "0" * 40


class JobTest(unittest.TestCase):
    """What holds on each host."""

    host_type: type[GitHub | GitLab]

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.project = Project(Path(folder.name))
        self.settings = Settings(PROGRAM)
        self.host = self.host_type(self.project, self.settings)
        self.addCleanup(self.host.api.server_close)
        self.addCleanup(self.host.api.shutdown)
        self.comments = self.host.api.comments
        self.first = self.project.push(100)

    def expect(self, status: int, job: Job) -> Job:
        self.assertEqual(job.status, status, job.log)
        return job

    def open_request(self, cost: int) -> None:
        self.project.git("switch", "--create", "change")
        self.project.push(cost)

    def stored(self) -> str:
        """What a colleague gets from the remote's history."""
        self.benchsieve("history", "pull")
        return self.benchsieve("convert", "history:..main")

    def benchsieve(self, *words: str) -> str:
        command = [PROGRAM, *words]
        return subprocess.check_output(
            command, cwd=self.project.work, env=self.project.env, text=True
        )

    def test_from_a_first_push_to_a_second_update_of_one_comment(self) -> None:
        job = self.expect(0, self.host.pushed(NO_COMMIT))
        self.assertIn("Join", job.uploads["index.html"].read_text())
        self.assertIn(self.first, self.stored())
        self.assertEqual(self.comments, [])

        self.open_request(200)
        job = self.expect(1, self.host.request())
        self.assertIn("Join", job.uploads["report.html"].read_text())
        self.assertNotIn("index.html", job.uploads)
        self.assertRegex(self.comments[0].body, r"(?s)FAIL.*\+100\.00%")
        for cost, status, verdict in ((150, 1, r"(?s)FAIL.*\+50\.00%"), (100, 0, "PASS")):
            self.project.push(cost)
            self.expect(status, self.host.request())
            self.assertEqual(len(self.comments), 1)
            self.assertRegex(self.comments[0].body, verdict)
        self.assertNotIn(self.project.git("rev-parse", "change"), self.stored())

    def test_a_merged_regression_is_recorded_against_the_tip_before_the_push(self) -> None:
        self.expect(0, self.host.pushed(NO_COMMIT))
        self.project.push(200)
        last = self.project.push()
        job = self.expect(0, self.host.pushed(self.first))
        self.assertIn("did not pass the gate", job.log)
        self.assertIn("+100.00%", job.uploads["summary.md"].read_text())
        self.assertIn(last[:7], job.uploads["index.html"].read_text())
        self.assertRegex(self.stored(), f"(?s){self.first}.*{last}.* 200 allocs/op")

    def test_after_a_forced_push_the_pair_is_with_the_parent(self) -> None:
        dropped = self.project.push(50)
        self.project.git("reset", "--hard", self.first)
        self.project.push(120)
        job = self.expect(0, self.host.pushed(dropped))
        self.assertIn("+20.00%", job.uploads["summary.md"].read_text())

    def test_a_refused_push_fails_the_job(self) -> None:
        self.project.refuse_pushes()
        self.assertIn("Permission denied", self.expect(2, self.host.pushed(NO_COMMIT)).log)

    def test_what_the_target_gained_since_is_not_blamed_on_the_change(self) -> None:
        target = "release/$(touch${IFS}ran)'\""
        self.project.git("branch", "change")
        self.project.git("switch", "--create", target)
        self.project.push(50)
        self.project.git("switch", "change")
        for _ in range(3):
            self.project.push()
        job = self.expect(0, self.host.request(target))
        self.assertRegex(self.comments[0].body, "PASS.*1 unchanged")
        self.assertFalse((job.checkout / "ran").exists())

    def test_a_fork_gets_no_comment_but_the_status_of_the_gate(self) -> None:
        self.settings.token = READ_TOKEN if self.host_type is GitHub else ""
        self.project.git("switch", "--create", "change")
        for cost, status in ((200, 1), (100, 0)):
            self.project.push(cost)
            job = self.expect(status, self.host.request())
            self.assertRegex(job.log, r"(?s)40[13].*comment could not be written.*fork")
            self.assertIn("report.html", job.uploads)
        self.assertEqual(self.comments, [])

    def test_only_our_own_comment_is_replaced_on_whichever_page(self) -> None:
        others = [Comment("visitor", MARKER), Comment(BOT, f"Another job quotes {MARKER}")] * 110
        self.comments += [Comment(other.author, other.body) for other in others]
        self.comments.insert(205, Comment(BOT, f"{MARKER}\nAn old verdict"))
        self.open_request(200)
        self.expect(1, self.host.request())
        self.assertIn("FAIL", self.comments.pop(205).body)
        self.assertEqual(self.comments, others)

    def test_a_list_that_breaks_off_gives_no_second_comment(self) -> None:
        self.comments += [Comment("visitor", "Thanks")] * 100 + [Comment(BOT, MARKER)]
        self.host.api.broken_page = 2
        self.open_request(100)
        self.assertIn("comment could not be written", self.expect(0, self.host.request()).log)
        self.assertEqual(len(self.comments), 101)

    def test_each_name_has_its_own_comment(self) -> None:
        self.open_request(100)
        for self.settings.name in ("linux-arm", "linux", "linux-arm"):
            self.expect(0, self.host.request())
        self.assertEqual(len(self.comments), 2)
        self.settings.name = "../other"
        self.assertIn("the name may have only", self.expect(2, self.host.request()).log)

    def test_arguments_are_split_at_blanks_but_not_expanded(self) -> None:
        self.open_request(120)
        self.settings.args = f'{ARGS}\n--threshold 30% -n "$(touch ran) *" -n new'
        job = self.expect(0, self.host.request())
        self.assertIn("$(touch ran) *", job.uploads["report.html"].read_text())
        self.assertFalse((job.checkout / "ran").exists())

    def test_a_job_without_a_verdict_takes_back_the_old_one(self) -> None:
        self.open_request(100)
        for self.settings.args, cause in (("--thresold 1%", "thresold"), ("-n 'a", "quote")):
            self.comments[:] = [Comment(BOT, f"{MARKER}\nPASS")]
            self.assertIn(cause, self.expect(2, self.host.request()).log)
            self.assertIn("No verdict", self.comments[0].body)


class GitHubTest(JobTest):
    host_type = GitHub
    host: GitHub

    def test_the_job_summary_has_the_verdict_also_without_a_token(self) -> None:
        self.settings.token = ""
        self.open_request(200)
        job = self.expect(1, self.host.request())
        self.assertIn("+100.00%", job.summary)
        self.assertNotIn("comment", job.log)

    def test_another_branch_is_gated_and_not_recorded(self) -> None:
        self.open_request(200)
        job = self.expect(1, self.host.run("push", "refs/heads/change", {"before": NO_COMMIT}))
        self.assertNotIn("index.html", job.uploads)
        self.assertEqual(self.comments, [])

    def test_an_event_that_checks_out_the_default_branch_is_refused(self) -> None:
        job = self.expect(2, self.host.run("pull_request_target", "refs/heads/main", {}))
        self.assertIn("pull_request_target is not supported", job.log)

    def test_a_long_summary_is_cut_to_the_limit(self) -> None:
        self.open_request(100)
        # The gate's own summary always fits, so this makes it longer afterwards.
        wrapper = self.project.folder / "wordy"
        wrapper.write_text(
            f'#!/bin/sh\n"{PROGRAM}" "$@"\nyes µ | head -n 50000 >>"$report/summary.md"\n'
        )
        wrapper.chmod(0o755)
        self.settings.program = str(wrapper)
        self.expect(0, self.host.request())
        self.assertEqual(len(self.comments[0].body), 65536)
        self.assertRegex(self.comments[0].body, r"(?s)PASS.*µ\s+The rest is in the report\.$")

    def test_by_default_the_program_is_built(self) -> None:
        self.project.env["BUILD_DIR"] = str(Path(PROGRAM).parent)
        self.settings.program = ""
        self.open_request(200)
        self.expect(1, self.host.request())


class GitLabTest(JobTest):
    host_type = GitLab


class CacheTest(unittest.TestCase):
    def test_the_program_is_built_again_only_if_its_source_changed(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            shutil.copytree(ROOT / "ci", root / "ci")
            for name in ("CMakeLists.txt", "cmake/a", "cmd/a", "lib/a", "docs/a", "build/a", "dev"):
                (root / name).parent.mkdir(exist_ok=True)
                (root / name).touch()
            (root / "dev").write_text("#!/bin/sh\necho built | tee build/benchsieve\n")
            (root / "dev").chmod(0o755)
            for changed, said in (("docs/a", "built\n"), ("docs/b", ""), ("lib/a", "built\n")):
                (root / changed).write_text("changed")
                command = ["ci/build", "cache"]
                self.assertEqual(subprocess.check_output(command, cwd=root, text=True), said)


if __name__ == "__main__":
    del JobTest
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
