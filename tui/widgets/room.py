"""The waiting room: who is here, how to invite more, and the host's options."""

from textual.geometry import Region

from gamenight.engine.play import prompts
from gamenight.engine.story import Line
from gamenight.tui.dialogs import column
from gamenight.tui.screens.entries import items_of
from gamenight.tui.shell import NARROW
from gamenight.tui.table.controls import Controls
from gamenight.tui.theme import Palette
from gamenight.tui.widgets.canvas import Canvas, width_of
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.menu import Menu
from gamenight.tui.widgets.roster import roster_of


class Room:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._menu = Menu(lambda: items_of(controls.shell, lambda: controls.menus.between_games()))

    def keys(self) -> list[Key]:
        return self._menu.keys()

    def prompt(self) -> Line:
        item = self._menu.current
        return (item.help,) if item and item.help else prompts.prompt(self._controls.table)

    def draw(self, canvas: Canvas, box: Region, theme: Palette) -> None:
        narrow = box.width < NARROW
        box = column(box, 90, 24)
        _, box = box.split_horizontal(self._draw_invitation(canvas, box, theme) - box.y + 1)
        seated = len(self._controls.table.members)
        if narrow:
            people, menu = box.split_horizontal(2 + (seated + 1) // 2)
        else:
            people, menu = box.split_vertical(box.width * 2 // 5)
        self._draw_people(canvas, people, theme, columns=2 if narrow else 1)
        self._menu.draw(canvas, menu, theme)

    def _draw_invitation(self, canvas: Canvas, box: Region, theme: Palette) -> int:
        shell, table = self._controls.shell, self._controls.table
        if not (invitation := shell.invitation):
            blurb = [(table.game.blurb, theme.text)]
            return canvas.paragraph(Region(box.x + 1, box.y + 1, box.width - 1, 2), blurb)
        facts = {
            "Table code": (table.code, theme.accent),
            "Friends type": (invitation.command(table.code), theme.strong),
            "Host key": (invitation.fingerprint, theme.dim),
        }
        if table.seat is not None and (code := shell.connection.identity.rejoin_code):
            facts["Rejoin code"] = (f"{code} (private)", theme.text)
        y = box.y + 1
        for label, fact in facts.items():
            line = [(f"{label:<14}", theme.dim), fact]
            y = canvas.paragraph(
                Region(box.x + 1, y, box.width - 1, 2),
                line if width_of(line) < box.width else [fact],
            )
        return y

    def _draw_people(self, canvas: Canvas, box: Region, theme: Palette, columns: int) -> None:
        table = self._controls.table
        roster, width = roster_of(table.members), (box.width - 1) // columns
        heading = f"Players, {len(roster)} of {table.game.seats[-1]}"
        watching = f" +{len(table.watchers)} watching" if table.watchers else ""
        canvas.spans(box.x + 1, box.y, [(heading, theme.accent), (watching, theme.dim)], box.width)
        for seat in range(len(roster)):
            row, place = divmod(seat, columns)
            line = [*roster.badge(seat), (f" {prompts.standing(table, seat)}", theme.dim)]
            if width_of(line) >= width:
                line[-1] = (line[-1][0].partition(",")[0], theme.dim)
            canvas.spans(box.x + 1 + place * width, box.y + 1 + row, line, width - 1)
