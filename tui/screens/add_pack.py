"""Adding a pack from the host's own screen."""

import asyncio
import os
import re
from contextlib import suppress
from pathlib import Path

from textual.suggester import Suggester

from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.tui.dialogs.ask import Ask
from gamenight.tui.frame.local_controls import LocalControls
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.widgets.menu import Item
from gamenight.tui.widgets.text_field import TextField

_LABEL = say("Add your photos")
_QUESTION = say("Type or drop a folder of photos. → completes a name.")


def add_pack_item(app: PlayerApp, local: LocalControls) -> Item:
    def progress(done: int, total: int) -> None:
        app.tell(say("Reading photo {done} of {total}…", done=done, total=total))

    async def read(path: Path) -> None:
        with app.attempt():
            app.tell(await local.add_pack(path, progress))
            if visit := app.connection.visit:
                visit.table.presence_changed()

    def ask() -> None:
        field = TextField(1000)
        field.suggester = _Folders(use_cache=False, case_sensitive=True)
        app.open(Ask(_LABEL, _QUESTION, field, lambda text: app.run_worker(read(_path(text)))))

    return Item(_LABEL, ask, "f")


def _path(text: str) -> Path:
    """A terminal quotes or escapes the name of what is dropped on it."""
    text = text.strip().strip("'\"")
    if not text:
        raise Refusal(say("Type the folder's path first."))
    return Path(text if os.name == "nt" else re.sub(r"\\(.)", r"\1", text))


class _Folders(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return await asyncio.to_thread(self._complete, value)

    def _complete(self, value: str) -> str | None:
        begun = re.split(r"[/\\]", value)[-1]
        with suppress(OSError, RuntimeError, ValueError):
            for entry in sorted(Path(value.removesuffix(begun)).expanduser().iterdir()):
                if begun and entry.name.startswith(begun) and entry.is_dir():
                    return value + entry.name.removeprefix(begun) + os.sep
        return None
