"""A stored game is told in the words that its release told it in.

Never write a golden file afresh. A sentence may be reworded in it, but its facts never change.
"""

import pytest

from tests.support.golden import all_told_in
from tests.support.process import SAMPLES

STORED = {path.stem: path for kind in ("*.db", "*.json") for path in SAMPLES.glob(kind)}
STORED |= {path.parent.name: path for path in SAMPLES.glob("party-*/server.db")}


@pytest.mark.parametrize("name", sorted(STORED))
def test_the_story_the_epilogues_and_the_recap_of_a_stored_game_do_not_change(name, tmp_path):
    golden = (SAMPLES / "golden" / f"{name}.txt").read_text("utf-8")
    assert all_told_in(STORED[name], tmp_path).splitlines() == golden.splitlines()
