"""Adding files from the host's own screen: a pack for tonight, or content for a group."""

import os
import re
from pathlib import Path

from gamenight.engine.game.controls import Blank, Control
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.tui.dialogs.ask import FOLDER
from gamenight.tui.dialogs.reader import Reader
from gamenight.tui.frame.local_controls import LocalControls
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.widgets.transcript import Paragraph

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
    return Control(_LABEL, lambda text: app.run_worker(read(_path(text))), blank=blank)


def adding_to_the_group(app: PlayerApp, local: LocalControls) -> Control:
    async def read(path: Path) -> None:
        app.tell(say("Reading it…"))
        with app.attempt():
            report = await local.add_to_the_group(app.session, path)
            app.notice = None
            app.open(
                Reader(
                    label,
                    [Paragraph(((x, app.palette.text),)) for x in app.text(report).split("\n")],
                )
            )

    label, question = (
        say("Add a file or a folder"),
        say("Type or drop a file or a folder. → completes a name."),
    )
    blank = Blank(question, 1000, FOLDER)
    return Control(label, lambda text: app.run_worker(read(_path(text))), blank=blank)


def _path(text: str) -> Path:
    """A terminal quotes or escapes the name of what is dropped on it."""
    text = text.strip().strip("'\"")
    if not text:
        raise Refusal(say("Type the folder's path first."))
    return Path(text if os.name == "nt" else re.sub(r"\\(.)", r"\1", text))
