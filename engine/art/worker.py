"""A process for work on pictures. A thread would not do: drawing SVG holds Python's lock."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

Made = TypeVar("Made")

_NICENESS = 10


class WorkerProcess:
    """It starts when it is first needed, again if it dies, and ends with this process.

    The standard `ProcessPoolExecutor` will not do. It cannot start while Textual has replaced
    `sys.stderr`, it leaves two processes behind when this one is killed, exiting waits for its
    current job, and a photo that crashes it takes the jobs queued behind that one with it.
    """

    def __init__(self) -> None:
        self._caller = ThreadPoolExecutor(1, "worker")
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def make(self, job: Callable[[], Made]) -> "asyncio.Future[Made]":
        """Jobs are pickled, and done in order."""
        if self._closed:
            (never := asyncio.get_running_loop().create_future()).cancel()
            return never
        return asyncio.get_running_loop().run_in_executor(self._caller, self._ask, job)

    def close(self) -> None:
        self._closed = True
        self._caller.shutdown(wait=False, cancel_futures=True)
        self._stop()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()

    def _ask(self, job: Callable[[], Made]) -> Made:
        if (last := self._process) and last.poll() is not None:
            self._stop()  # It died while idle, which is no fault of this job.
        pipe = subprocess.PIPE
        process = self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C is not meant for it.
        )
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(pickle.dumps(job))
            process.stdin.flush()
            made: Made | Exception = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop()
            raise RuntimeError("the worker process died") from None
        if isinstance(made, Exception):
            raise made
        return made


def _work() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)  # Keys come before pictures.
    with suppress(EOFError):
        while job := pickle.load(sys.stdin.buffer):
            try:
                answer = pickle.dumps(job())
            except Exception as error:
                answer = pickle.dumps(error)
            sys.stdout.buffer.write(answer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
