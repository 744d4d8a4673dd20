"""How fast `simulate` plays Life Choice on one core, against release 1.2.0 from git's history."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.figures import report

_EARLIER = "238c27d"
_TIMED = """
import time
from gamenight.engine import games

game = games()["life-choice"]
game.trial(game.options_type(), 4, 99)  # This reads the box.
began = time.process_time()
for seed in range(30):
    game.trial(game.options_type(), 4, seed)
print((time.process_time() - began) / 30 * 1000)
"""


def _milliseconds(folder=""):
    environment = os.environ | {"PYTHONPATH": folder}
    return float(subprocess.check_output([sys.executable, "-c", _TIMED], env=environment))


async def simulate():
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(
            ["git", "archive", "--prefix=gamenight/", _EARLIER, "engine"]
        )
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        Path(folder, "gamenight/__init__.py").touch()
        pairs = [(_milliseconds(), _milliseconds(folder)) for _ in range(3)]
    ours, earlier = map(median, zip(*pairs, strict=True))
    report("Simulating Life Choice, for each seed", ours, "ms", earlier, 1 / 3)
