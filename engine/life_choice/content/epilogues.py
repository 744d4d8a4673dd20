"""Reading the sentences of Life Choice's epilogues."""

from functools import cache

import msgspec

from gamenight.engine.life_choice.content.built_in import BOX
from gamenight.engine.life_choice.story.epilogues import Kind, Phrasebook


@cache
def phrasebook() -> Phrasebook:
    path = BOX / "epilogues.toml"
    return msgspec.toml.decode(path.read_bytes(), type=dict[str, Kind])
