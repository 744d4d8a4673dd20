"""What one browser shows in each region of its page. Only a region that changes is drawn again."""

from typing import NamedTuple

from gamenight.engine.game.controls import Control
from gamenight.server.web.drawing import Drawing, Readers, Renderer
from gamenight.server.web.parts import Page, Part
from gamenight.server.web.pictures import Picture

_KEPT_PICTURES = 60


class _Region(NamedTuple):
    parts: list[Part]
    readers: Readers
    drawing: Drawing


class Regions:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._regions: dict[str, _Region] = {}
        self._sent: dict[str, int] = {}
        self._unsent: dict[str, str] = {}
        self.pictures: dict[str, Picture] = {}
        """Those that this browser may fetch."""

    def show(self, page: Page, readers: Readers) -> None:
        for name, parts in page.regions.items():
            if (shown := self._regions.get(name)) and shown[:2] == (parts, readers):
                continue
            draw = Drawing(readers, self._renderer)
            self._unsent[name] = str(draw(tuple(parts))).strip()
            self._regions[name] = _Region(parts, readers, draw)
            for digest, picture in draw.pictures.items():
                self.pictures.pop(digest, None)
                self.pictures[digest] = picture

    def forget_old_pictures(self, *, all_of_them: bool) -> None:
        """A picture that has just gone may still be on its way to the browser, or be zoomed."""
        if len(self.pictures) <= _KEPT_PICTURES and not all_of_them:
            return
        shown = {digest for each in self._regions.values() for digest in each.drawing.pictures}
        gone = [digest for digest in self.pictures if digest not in shown]
        for digest in gone if all_of_them else gone[:-_KEPT_PICTURES]:
            del self.pictures[digest]

    def control_of(self, token: str) -> Control | None:
        found = (each.drawing.controls.get(token) for each in self._regions.values())
        return next((each for each in found if each is not None), None)

    def changes(self) -> dict[str, str]:
        """The first time, that is every region, so nothing of an older page is left."""
        unsent, self._unsent = self._unsent, {}
        changes = {name: x for name, x in unsent.items() if hash(x) != self._sent.get(name)}
        self._sent |= {name: hash(html) for name, html in changes.items()}
        return changes
