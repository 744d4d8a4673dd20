"""A finished game as one page of HTML, with its pictures and its styles inside it."""

import asyncio
import base64
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from markupsafe import Markup
from PIL import Image

from gamenight.engine.art import Art, Photo
from gamenight.engine.content.compose import compose
from gamenight.engine.content.scenes.staging import scene_svg
from gamenight.engine.game import Refusal
from gamenight.engine.play.replay import Replay
from gamenight.engine.table.clock import LoopClock
from gamenight.engine.table.record import Summary
from gamenight.engine.table.table import Services
from gamenight.engine.text import printable
from gamenight.server.web.boards import board_for
from gamenight.server.web.page import Page, Picture
from gamenight.server.web.people import people_of
from gamenight.server.web.rendering import STYLESHEET, template

_SIDE = 480
_ONE_AT_A_TIME = ThreadPoolExecutor(1, "recap")

log = logging.getLogger("gamenight")


async def recap_of(services: Services, summary: Summary) -> str:
    """As a watcher saw it, and made off the event loop."""
    journal, moves = services.journal, services.journal.moves(summary.id)
    return await asyncio.get_running_loop().run_in_executor(
        _ONE_AT_A_TIME, lambda: recap_page(Replay(services.games, summary, moves, journal.photo))
    )


def recap_page(replay: Replay) -> str:
    page, board = _SelfContained(_nothing, _nothing), board_for(replay.match_view(-1), LoopClock())
    page.people = people_of(board.match.members)
    html = template("recap.html").render(
        page=page,
        people=page.people,
        board=board,
        date=f"{datetime.fromtimestamp(replay.summary.ended):%d %B %Y}",
        stylesheet=Markup(STYLESHEET),
    )
    return "\n".join(map(printable, html.split("\n")))


def _nothing(_: object) -> None: ...


class _SelfContained(Page):
    def source(self, art: Art) -> str:
        try:
            if not isinstance(art, Photo):
                return _embedded("image/svg+xml", scene_svg(art, _SIDE, _SIDE).encode())
            compose(art, _SIDE, _SIDE).save(saved := io.BytesIO(), "JPEG", quality=80)
        except (Refusal, OSError, ValueError, KeyError, Image.DecompressionBombError):
            log.warning("A picture is damaged, and is left out.")
            return "data:,"
        return _embedded("image/jpeg", saved.getvalue())

    def showing(self, digest: str, picture: Picture) -> str:
        return _embedded(picture.kind, picture.read())


def _embedded(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
