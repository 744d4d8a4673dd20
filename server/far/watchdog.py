"""A script that runs a program until its own standard input ends.

That pipe closes however the server ends, SIGKILL included, so the program never outlives it.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading

_PR_SET_PDEATHSIG = 1


def _die_with_the_watchdog() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def main(command: list[str]) -> int:
    prepare = _die_with_the_watchdog if sys.platform == "linux" else None
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL, preexec_fn=prepare)
    except OSError as error:
        print(error.strerror)
        return 1

    def end_with_the_server() -> None:
        os.read(0, 1)
        program.kill()

    threading.Thread(target=end_with_the_server, daemon=True).start()
    return program.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
