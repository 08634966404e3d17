"""Keeps Node running between jobs, because it takes longer to warm up than most jobs take."""

from __future__ import annotations

import atexit
import json
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import TypedDict

_MARK = "@answer "
_STEP = "@step\n"


class Job(TypedDict):
    files: dict[str, str]
    """Base64, by path."""
    stackBytes: int
    steps: list[str]


class JobError(Exception):
    """With all that MicroPython or Node said about it."""


class Worker:
    """Every job gets a new interpreter, so none can tell what ran before it."""

    def __init__(self, node: str, micropython: Path) -> None:
        self._command = [node, str(Path(__file__).with_name("run.mjs")), str(micropython)]
        self._process: subprocess.Popen[str] | None = None
        self._turn = Lock()
        atexit.register(self._stop)

    def run(self, job: Job, stepped: Callable[[int, int], None] | None) -> str:
        """Returns what the steps print."""
        with self._turn:
            try:
                answer = self._ask(job, stepped)
            except BaseException:
                self._stop()
                raise
        if "error" in answer:
            raise JobError(answer["error"])
        return answer["output"]

    def _ask(self, job: Job, stepped: Callable[[int, int], None] | None) -> dict[str, str]:
        process = self._started()
        assert process.stdin and process.stdout
        said = ""
        done = 0
        # If Node has stopped, what it said tells more than this error does.
        with suppress(OSError):
            print(json.dumps(job), file=process.stdin, flush=True)
        for line in process.stdout:
            if line.startswith(_MARK) and line.endswith("\n"):
                return dict(json.loads(line.removeprefix(_MARK)))
            if line != _STEP:
                said += line
            elif stepped:
                done += 1
                stepped(done, len(job["steps"]))
        process.wait()
        raise JobError(said or f"Node stopped with status {process.returncode}")

    def _started(self) -> subprocess.Popen[str]:
        if self._process is None or self._process.poll() is not None:
            self._stop()
            self._process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        return self._process

    def _stop(self) -> None:
        if self._process is not None:
            # Leaving the block closes its pipes, and waits for it.
            with suppress(OSError), self._process as process:
                process.kill()
            self._process = None
