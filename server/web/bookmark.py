"""Where a page is. The browser keeps this, and hands it back when it reconnects."""

from typing import Annotated

import msgspec

from gamenight.engine.game.controls import Open
from gamenight.engine.session import commands as c

_Short = Annotated[str, msgspec.Meta(max_length=200)]


class Bookmark(msgspec.Struct, frozen=True, omit_defaults=True):
    table: _Short
    """Its code, or nothing in the lobby."""
    watching: bool = False
    hints: bool = False
    step: _Short = ""
    """The decision that the draft is for."""
    draft: _Short = ""
    claiming: bool = False
    sheet: Open | None = None
    replay: _Short = ""
    replay_step: int = 0
    asked_for: c.Join | c.New | None = None
    """What led to the question about their name that is still open."""
    missed_the_ending: bool = False
    has_no_code: bool = False
    """Whether they were asked for a table's code, and went on without one."""
