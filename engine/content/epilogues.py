"""Reading the sentences of Life Choice's epilogues."""

from functools import cache

import msgspec

from gamenight.engine.content.built_in import BOX
from gamenight.engine.life_choice.epilogues import Kind, Phrasebook


@cache
def phrasebook() -> Phrasebook:
    path = BOX / "life-choice" / "epilogues.toml"
    return msgspec.toml.decode(path.read_bytes(), type=dict[str, Kind])
