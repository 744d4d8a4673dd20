"""A finished game as one page of HTML, with its pictures and its styles inside it."""

import asyncio
import base64
import io
from concurrent.futures import ThreadPoolExecutor

from markupsafe import Markup
from PIL import Image

from gamenight.engine.art.art import Art, Photo
from gamenight.engine.art.compose import compose
from gamenight.engine.art.scenes.staging import scene_svg
from gamenight.engine.faults import log
from gamenight.engine.game.scene import Medium
from gamenight.engine.rates import Allowances
from gamenight.engine.session.replay import Replay
from gamenight.engine.table.record import Summary
from gamenight.engine.table.table import Services
from gamenight.engine.words.language import ENGLISH, Language
from gamenight.engine.words.message import Day
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import printable
from gamenight.server.web.board import board_for
from gamenight.server.web.drawing import Drawing, Picture, Readers
from gamenight.server.web.rendering import STYLESHEET, template

_SIDE = 480
_KEPT = 4
_BLANK = "data:image/svg+xml,%3Csvg%20xmlns=%22http://www.w3.org/2000/svg%22/%3E"
_ONE_AT_A_TIME = ThreadPoolExecutor(1, "recap")


class Recaps:
    """A room opens its recap together, so the latest few are made once and kept."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._rate_limits = Allowances(10, 0.5, services.clock.now)
        self._kept: dict[tuple[str, Language], asyncio.Future[bytes]] = {}
        self._erasures = services.journal.erasures

    async def page(self, summary: Summary, address: str, language: Language) -> bytes | None:
        """None if that address has had too many made."""
        if self._erasures != (erasures := self._services.journal.erasures):
            self._kept, self._erasures = {}, erasures
        if (key := (summary.id, language)) not in self._kept:
            if not self._rate_limits.allows(address):
                return None
            self._rate_limits.take(address)
            making = asyncio.ensure_future(recap_of(self._services, summary, language))
            self._kept = dict([*self._kept.items(), (key, making)][-_KEPT:])
        try:
            return await asyncio.shield(self._kept[key])
        except Exception:
            self._kept.pop(key, None)
            raise


async def recap_of(services: Services, summary: Summary, language: Language) -> bytes:
    """As a watcher saw it, and made off the event loop."""
    journal, moves = services.journal, services.journal.moves(summary.id)

    def make() -> bytes:
        return recap_page(Replay(services.games, summary, moves, journal.photo), language).encode()

    return await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME, make)


def recap_page(replay: Replay, language: Language = ENGLISH) -> str:
    presenter = replay.game.presenter(replay.match_view(-1), Medium.PAGE)
    draw = _SelfContained(Readers(presenter.match.seats, language))
    html = template("recap.html").render(
        draw=draw,
        game=replay.game,
        day=Day(replay.summary.ended, with_year=True),
        body=draw((presenter.winners(), *board_for(replay.game).recap(presenter, language))),
        stylesheet=Markup(STYLESHEET),
    )
    return "\n".join(map(printable, html.split("\n")))


class _SelfContained(Drawing):
    """A picture may come up many times. So each `img` is blank, and a style fills it in."""

    is_a_recap = True

    def __init__(self, readers: Readers) -> None:
        super().__init__(readers)
        self._numbers: dict[Art, int] = {}

    def source(self, art: Art) -> str:
        return f"{_BLANK}#{self._numbers.setdefault(art, len(self._numbers))}"

    def picture_styles(self) -> Markup:
        rule = 'img[src$="#{}"] {{ background-image: url({}) }}\n'
        return Markup("".join(rule.format(n, _drawn(art)) for art, n in self._numbers.items()))

    def showing(self, digest: str, picture: Picture) -> str:
        return _embedded(picture.kind, picture.read())


def _drawn(art: Art) -> str:
    try:
        if not isinstance(art, Photo):
            return _embedded("image/svg+xml", scene_svg(art, _SIDE, _SIDE).encode())
        compose(art, _SIDE, _SIDE).save(saved := io.BytesIO(), "JPEG", quality=80)
    except (Refusal, OSError, ValueError, KeyError, Image.DecompressionBombError):
        log.warning("A picture is damaged, and is left out.")
        return "data:,"
    return _embedded("image/jpeg", saved.getvalue())


def _embedded(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
