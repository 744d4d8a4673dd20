"""Pages that ask one thing, or show one thing."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from textual.geometry import Region

from gamenight.engine.art import Art
from gamenight.tui.screens.page import Page
from gamenight.tui.shell import Shell
from gamenight.tui.widgets.canvas import Canvas, Span, wrap
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.menu import Item, Menu


def column(box: Region, width: int, height: int | None = None) -> Region:
    """A column in the middle of a box, a little above centre if it has a height."""
    width = min(width, box.width - 2)
    height = box.height if height is None else min(height, box.height)
    top = box.y + (box.height - height) // 3
    return Region(box.x + (box.width - width) // 2, top, width, height)


class Dialog(Page):
    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell)
        self.title = title

    def close(self) -> None:
        self.shell.close(self)

    def keys(self) -> list[Key]:
        return [Key("escape", self.close, "back")]


class MenuPage(Dialog):
    def __init__(
        self, shell: Shell, title: str, items: Callable[[], Sequence[Item]], intro: str = ""
    ) -> None:
        super().__init__(shell, title)
        self.intro, self._items, self.menu = intro, items, Menu(items)

    def keys(self) -> list[Key]:
        return [*self.menu.keys(), *super().keys()]

    def prompt(self) -> Sequence[Span]:
        return [(item.help, self.theme.dim)] if (item := self.menu.current) else ()

    def draw(self, canvas: Canvas, box: Region) -> None:
        box = column(box, 72, len(self._items()) + 6)
        heading = [(self.intro or self.title, self.theme.strong)]
        top = canvas.paragraph(Region(box.x + 3, box.y + 1, box.width - 3, 4), heading) + 1
        self.menu.draw(canvas, Region(box.x, top, box.width, box.bottom - top), self.theme)


class Choose(MenuPage):
    """A menu that closes when something is picked, unless that is refused."""

    def __init__(
        self, shell: Shell, title: str, items: Callable[[], Sequence[Item]], intro: str = ""
    ) -> None:
        def closing() -> list[Item]:
            return [replace(item, do=partial(self._pick, item)) for item in items()]

        super().__init__(shell, title, closing, intro)

    def _pick(self, item: Item) -> None:
        item.pick()
        if self in self.shell.pages:
            self.shell.pages.remove(self)


class Confirm(Choose):
    def __init__(self, shell: Shell, question: str, yes: str, do: Callable[[], object]) -> None:
        items = [Item("No, go back", key="n"), Item(yes, do, key="y")]
        super().__init__(shell, "Are you sure?", lambda: items, question)


class Ask(Dialog):
    """A line of text. If the answer is refused, what was typed stays."""

    def __init__(
        self, shell: Shell, title: str, question: str, editor: Editor, do: Callable[[str], object]
    ) -> None:
        super().__init__(shell, title)
        self._question, self._editor, self._do = question, editor, do

    def editor(self) -> Editor:
        return self._editor

    def keys(self) -> list[Key]:
        return [Key("enter", self._answer, "done"), *super().keys()]

    def draw(self, canvas: Canvas, box: Region) -> None:
        box = column(box, 56, 7)
        y = canvas.paragraph(box, [(self._question, self.theme.strong)])
        self._editor.draw(canvas, Region(box.x, y + 1, box.width, 1), self.theme)

    def _answer(self) -> None:
        self._do(self._editor.text)
        if self in self.shell.pages:
            self.shell.pages.remove(self)


class Reader(Dialog):
    """A text of our own, in the little Markdown that the rules use: headings and lists."""

    def __init__(self, shell: Shell, title: str, text: str, more: Sequence[Key] = ()) -> None:
        super().__init__(shell, title)
        self._text, self._more = text, more
        self._top = self._last_top = self._rows = 0

    def keys(self) -> list[Key]:
        steps = {"down": 1, "pagedown": self._rows, " ": self._rows, "pageup": -self._rows}
        return [
            Key("up", partial(self._scroll, -1), "scroll" if self._last_top else "", "↑↓"),
            *(Key(name, partial(self._scroll, by)) for name, by in steps.items()),
            *self._more,
            *(Key(name, self.close) for name in ("enter", "?", "q")),
            *super().keys(),
        ]

    def status(self) -> str:
        return "more below ↓" if self._top < self._last_top else ""

    def footnote_rows(self, height: int) -> int:
        return 0

    def draw(self, canvas: Canvas, box: Region) -> None:
        box = column(box, 78 if box.width < 100 else 90)
        lines = list(self._lines(box.width))
        self._rows, self._last_top = box.height - 1, max(0, len(lines) - box.height)
        self._scroll(0)
        top = box.y + max(0, box.height - len(lines)) // 3
        for y, line in enumerate(lines[self._top : self._top + box.height], top):
            canvas.spans(box.x, y, line, box.width)

    def _scroll(self, by: int) -> None:
        self._top = max(0, min(self._last_top, self._top + by))

    def _lines(self, width: int) -> Iterator[Sequence[Span]]:
        for paragraph in self._text.strip().splitlines():
            if paragraph.startswith("#"):
                yield [(paragraph.lstrip("# "), self.theme.accent)]
                continue
            bullet = match[0] if (match := re.match(r"(-|\d\.) ", paragraph)) else ""
            body = ((paragraph[len(bullet) :] or " ", self.theme.text),)
            for number, line in enumerate(wrap(body, width - len(bullet))):
                yield [(" " * len(bullet) if number else bullet, self.theme.accent), *line]


class Slides(Dialog):
    """Pictures, one at a time and as large as they go."""

    def __init__(
        self, shell: Shell, title: str, slides: Sequence[tuple[Art, str]], at: int
    ) -> None:
        super().__init__(shell, title)
        self._slides, self._at = slides, at

    def keys(self) -> list[Key]:
        return [
            Key("left", partial(self._go, -1), "other pictures", "←→"),
            Key("right", partial(self._go, 1)),
            *(Key(name, self.close) for name in ("z", "enter", "click")),
            *super().keys(),
        ]

    def footnote_rows(self, height: int) -> int:
        return 0

    def draw(self, canvas: Canvas, box: Region) -> None:
        art, caption = self._slides[self._at]
        rows = min(box.height - 1, box.width // 2)
        frame = column(box, rows * 5 // 2, rows + 1)
        self.shell.picture(canvas, frame.shrink((0, 0, 1, 0)), art)
        canvas.centred(box, frame.bottom - 1, [(caption, self.theme.strong)])

    def _go(self, by: int) -> None:
        self._at = (self._at + by) % len(self._slides)
