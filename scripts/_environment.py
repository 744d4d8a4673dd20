"""The virtual environment that `play` and `test` share. It is made on first use."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def python(extras):
    """The environment's Python, once the project and these extras are installed in it."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs on whatever Python the user has
        sys.exit("gamenight needs Python 3.11 or newer.")
    folder = Path(os.environ.get("GAMENIGHT_VENV", ROOT / ".venv"))
    executable = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / f"installed-{extras or 'play'}"
    wanted = f"{ROOT}\n{(ROOT / 'pyproject.toml').read_text(encoding='utf-8')}"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        print(f"Setting up {folder}. This happens once.", file=sys.stderr)
        target = f"{ROOT}[{extras}]" if extras else str(ROOT)
        install = [executable, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
        for step in ([sys.executable, "-m", "venv", folder], [*install, "-e", target]):
            if subprocess.call(step, stdin=subprocess.DEVNULL, stdout=sys.stderr):
                sys.exit("Setting up failed, for the reason above.")
        stamp.write_text(wanted, encoding="utf-8")
    return str(executable)


def become(command):
    """Hand this process over, so that signals reach the program itself."""
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
