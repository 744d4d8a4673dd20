"""Adding a pack from the host's own screen."""

import os
import re
from pathlib import Path

from gamenight.engine.game.controls import Blank, Control
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.tui.dialogs.ask import FOLDER
from gamenight.tui.frame.local_controls import LocalControls
from gamenight.tui.frame.player_app import PlayerApp

_LABEL = say("Add your photos")
_QUESTION = say("Type or drop a folder of photos. → completes a name.")


def adding_a_pack(app: PlayerApp, local: LocalControls, game: str) -> Control:
    def progress(done: int, total: int) -> None:
        app.tell(say("Reading photo {done} of {total}…", done=done, total=total))

    async def read(path: Path) -> None:
        with app.attempt():
            app.tell(await local.add_pack(game, path, progress))
            if at_table := app.session.at_table:
                at_table.table.visits_changed()

    blank = Blank(_QUESTION, 1000, FOLDER)
    return Control(_LABEL, lambda text: app.run_worker(read(_path(text))), keys=("f",), blank=blank)


def _path(text: str) -> Path:
    """A terminal quotes or escapes the name of what is dropped on it."""
    text = text.strip().strip("'\"")
    if not text:
        raise Refusal(say("Type the folder's path first."))
    return Path(text if os.name == "nt" else re.sub(r"\\(.)", r"\1", text))
