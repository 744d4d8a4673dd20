"""Menus in a terminal: a row for each entry, and a dialog for each list that a row leads to."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Vertical

from gamenight.engine.game.controls import Choices, Control, Entry, Submenu, known_by
from gamenight.engine.session.screen import Screen
from gamenight.engine.words.message import Verbatim, Words, say
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.dialogs.slides import Slides
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.widgets.key_bar import SEARCH, Key
from gamenight.tui.widgets.menu import Menu, Row
from gamenight.tui.widgets.text import Text

Entries = Callable[[], Sequence[Entry]]
"""Gives them as they are now, so that a list which is open follows the table."""

_FEW = 5
_TICK = Verbatim("✓")


class MenuDialog(Dialog):
    """If `once`, it closes when something in it has been done."""

    def __init__(
        self,
        subject: Screen | Words,
        entries: Entries,
        intro: Words | None = None,
        *,
        once: bool = False,
        lasts_while: Callable[[], object] = lambda: True,
    ) -> None:
        super().__init__(subject)
        self.intro, self._entries, self._lasts = intro or self.heading, entries, lasts_while
        self.intro_text, self._help = Text(classes="intro"), Text(classes="help")
        self.menu = Menu(self.action_close if once else None)

    def body(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield self.intro_text
            yield self.menu
        yield self._help

    def take_in(self) -> None:
        if self.is_active and not self._lasts():
            self.dismiss(None)
            return
        palette = self.app.palette
        lines = self.app.text(self.intro).split("\n")
        self.intro_text.show_lines([(line, palette.strong)] for line in lines)
        self.menu.show(rows_of(self.app, self._entries))
        self._help.show([(self.app.text(self.menu.help), palette.dim)])
        self.set_focus(self.menu)

    def footer_keys(self) -> list[Key]:
        return [SEARCH, *super().footer_keys()]


def rows_of(app: PlayerApp, entries: Entries) -> list[Row]:
    def row(entry: Entry) -> Row:
        go_down = partial(open_list, app, entries, known_by(entry))
        match entry:
            case Control(chosen=True):
                return Row(entry.label, lambda: None, entry.key, _TICK, is_chosen=True)
            case Control():
                use = partial(app.use, entry)
                return Row(entry.label, use, entry.key, entry.detail, entry.help)
            case Submenu():
                return Row(entry.label, go_down, entry.key, entry.detail, entry.help)
            case Choices(fixed=True):
                return Row(entry.label, value=entry.value, help=entry.help)
            case Choices() if entry.many or entry.detail:
                return Row(entry.label, go_down, entry.key, entry.detail or entry.value, entry.help)
            case Choices():
                step = partial(_step, app, entry.controls)
                choose = go_down if len(entry.controls) > _FEW else None
                return Row(entry.label, choose, entry.key, entry.value, entry.help, step)

    return list(map(row, entries()))


def open_list(app: PlayerApp, among: Entries, wanted: Words | str) -> None:
    def find() -> Entry | None:
        return next((each for each in among() if known_by(each) == wanted), None)

    def entries() -> Sequence[Entry]:
        match find():
            case Choices(many=True, controls=controls):
                marks: dict[bool | None, Words] = {True: say("✓ in"), False: say("✗ out")}
                return [replace(x, detail=marks[x.chosen], chosen=None) for x in controls]
            case Choices(controls=controls):
                return controls
            case Submenu(art=art, title=title, intro=intro, entries=inner) if art:
                slides = partial(Slides, title, [(art, app.text(intro))], 0)
                return [Control(say("Look at it"), lambda: app.open(slides()), keys=("z",)), *inner]
            case found:
                return found.entries if isinstance(found, Submenu) else ()

    match find():
        case Choices() as setting:
            once = not setting.many
            app.open(MenuDialog(setting.label, entries, setting.help, once=once, lasts_while=find))
        case Submenu() as menu:
            once = menu.once and not menu.art
            app.open(MenuDialog(menu.title, entries, menu.intro, once=once, lasts_while=find))


def _step(app: PlayerApp, controls: Sequence[Control], by: int) -> None:
    at = next((number + by for number, each in enumerate(controls) if each.chosen), 0)
    app.use(controls[at % len(controls)])
