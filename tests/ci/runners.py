"""Runs the shell steps of action.yml and ci/gitlab.yml, with what each host would give them."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]
from project import ARGS, Project
from stand_in import WRITE_TOKEN, GitHubApi, GitLabApi, StandIn

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Job:
    checkout: Path
    status: int = 0
    log: str = ""
    summary: str = ""
    uploads: dict[str, Path] = field(default_factory=dict)  # By the name of each file.

    def shell(self, script: str, env: dict[str, str]) -> None:
        done = subprocess.run(
            ["timeout", "300", "bash", "-eo", "pipefail", "-c", script],
            cwd=self.checkout,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.status = done.returncode
        self.log += done.stdout

    def upload(self, folder: Path) -> None:
        self.uploads |= {path.name: path for path in folder.glob("*")}


@dataclass
class Settings:
    program: str
    args: str = ARGS
    name: str = "benchmarks"
    token: str = WRITE_TOKEN


class GitHub:
    def __init__(self, project: Project, settings: Settings) -> None:
        self.project, self.settings, self.api = project, settings, StandIn(GitHubApi)

    def request(self, target: str = "main") -> Job:
        self.project.push_merge(target, "refs/pull/7/merge")
        event = {"pull_request": {"number": 7, "base": {"ref": target}}}
        return self.run("pull_request", "refs/pull/7/merge", event)

    def pushed(self, before: str) -> Job:
        return self.run("push", "refs/heads/main", {"before": before})

    def run(self, event_name: str, ref: str, event: dict[str, Any]) -> Job:
        job = Job(self.project.shallow_checkout(ref))
        temp = Path(tempfile.mkdtemp(dir=self.project.folder))
        (temp / "event").write_text(json.dumps(event | {"repository": {"default_branch": "main"}}))
        (temp / "summary").touch()
        env = self.project.env | {
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_API_URL": self.api.url,
            "GITHUB_EVENT_NAME": event_name,
            "GITHUB_EVENT_PATH": str(temp / "event"),
            "GITHUB_GRAPHQL_URL": self.api.url + "/graphql",
            "GITHUB_OUTPUT": str(temp / "output"),
            "GITHUB_REF": ref,
            "GITHUB_REPOSITORY": "team/project",
            "GITHUB_RUN_ID": "1",
            "GITHUB_SERVER_URL": self.api.url,
            "GITHUB_STEP_SUMMARY": str(temp / "summary"),
            "RUNNER_TEMP": str(temp),
        }
        self.run_steps(job, env)
        job.summary = (temp / "summary").read_text()
        return job

    def run_steps(self, job: Job, env: dict[str, str]) -> None:
        action = yaml.safe_load((ROOT / "action.yml").read_text())
        inputs = {key: value["default"] for key, value in action["inputs"].items()}
        inputs |= vars(self.settings) | {"pages": "true"}
        context = {f"inputs.{key}": value for key, value in inputs.items()}
        outputs = Path(env["GITHUB_OUTPUT"])
        for step in action["runs"]["steps"]:
            if job.status != 0 or not holds(step.get("if", ""), context):
                continue
            if "upload" in step.get("uses", ""):
                job.upload(Path(filled(step["with"]["path"], context)))
            if "run" in step:
                assert "${{" not in step["run"], "a value is pasted into a script"
                outputs.write_text("")
                own = {key: filled(value, context) for key, value in step.get("env", {}).items()}
                job.shell(step["run"], env | own)
                for key, value in re.findall(r"(.+?)=(.*)", outputs.read_text()):
                    context[f"steps.{step['id']}.outputs.{key}"] = value


def holds(condition: str, context: dict[str, str]) -> bool:
    """Knows comparisons with a text, joined by &&."""
    for part in filter(None, condition.split(" && ")):
        key, operator, text = part.split(" ")
        if (context.get(key, "") == text.strip("'")) != (operator == "=="):
            return False
    return True


def filled(text: str, context: dict[str, str]) -> str:
    """Knows names, joined by ||."""

    def first_value(match: re.Match[str]) -> str:
        return next(filter(None, map(context.get, match[1].split(" || "))), "")

    return re.sub(r"\$\{\{ (.+?) \}\}", first_value, text)


class GitLab:
    def __init__(self, project: Project, settings: Settings) -> None:
        self.project, self.settings, self.api = project, settings, StandIn(GitLabApi)
        # The template fetches its scripts, and these must be the ones in the working tree.
        self.source = project.folder / "benchsieve"
        shutil.copytree(ROOT / "ci", self.source / "ci")
        for command in ("init -b main", "add .", "-c user.name=t -c user.email=t commit -m ci"):
            project.git(*command.split(), cwd=self.source)

    def request(self, target: str = "main") -> Job:
        self.project.git("push", "--force", "origin", "HEAD:refs/merge-requests/7/head")
        variables = {
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": self.project.git("merge-base", target, "HEAD"),
            "CI_MERGE_REQUEST_IID": "7",
            "CI_MERGE_REQUEST_PROJECT_ID": "3",
        }
        return self.run("benchsieve-gate", "refs/merge-requests/7/head", variables)

    def pushed(self, before: str) -> Job:
        variables = {"CI_COMMIT_BRANCH": "main", "CI_COMMIT_BEFORE_SHA": before}
        return self.run("benchsieve-record", "refs/heads/main", variables)

    def run(self, job_name: str, ref: str, variables: dict[str, str]) -> Job:
        job = Job(self.project.shallow_checkout(ref))
        template = yaml.safe_load((ROOT / "ci/gitlab.yml").read_text())
        definition = template[template[job_name]["extends"]] | template[job_name]
        env = self.project.env | {
            "BENCHSIEVE": self.settings.program,
            "BENCHSIEVE_ARGS": self.settings.args,
            "BENCHSIEVE_NAME": self.settings.name,
            "BENCHSIEVE_REF": "main",
            "BENCHSIEVE_REPOSITORY": self.source.as_uri(),
            "BENCHSIEVE_TOKEN": self.settings.token,
            "CI_API_V4_URL": self.api.url,
            "CI_DEFAULT_BRANCH": "main",
            "CI_JOB_URL": self.api.url + "/jobs/1",
            "CI_PROJECT_DIR": str(job.checkout),
            "GITLAB_CI": "true",
            "TMPDIR": tempfile.mkdtemp(dir=self.project.folder),
        }
        job.shell("\n".join(definition["script"]), env | variables)
        for path in definition["artifacts"]["paths"]:
            job.upload(job.checkout / path)
        return job
