"""The virtual environment that `play` and `test` share. It is made on first use."""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "requirements.lock"


def python(extras):
    """The environment's Python, once the project and these extras are installed in it."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python the user has
        sys.exit("gamenight needs Python 3.11 or newer.")
    folder = Path(os.environ.get("GAMENIGHT_VENV", ROOT / ".venv"))
    executable = python_in(folder)
    stamp = folder / f"installed-{extras or 'play'}"
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "pyproject.toml", LOCK))
    wanted = "\n".join((str(ROOT), *sources))
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        print(f"Setting up {folder}. This happens once.", file=sys.stderr)
        run(sys.executable, "-m", "venv", folder)
        # An isolated build would fetch the newest setuptools, whatever the lock says.
        pip_install(executable, "--constraint", LOCK, "setuptools")
        project = f"{ROOT}[{extras}]" if extras else ROOT
        pip_install(executable, "--constraint", LOCK, "--no-build-isolation", "-e", project)
        stamp.write_text(wanted, encoding="utf-8")
    return str(executable)


def python_in(folder):
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def pip_install(executable, *arguments):
    run(executable, "-m", "pip", "install", "-q", "--disable-pip-version-check", *arguments)


def run(*command):
    try:
        failed = subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    except KeyboardInterrupt:
        sys.exit(130)
    if failed:
        sys.exit("Setting up failed, for the reason above.")


def become(command):
    """Hand this process over, so that signals reach the program itself."""
    if os.name == "nt":
        # Windows has no exec. Ctrl+C reaches both processes, and this one only waits.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
