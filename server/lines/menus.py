"""A screen as a question with numbered choices."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from gamenight.engine.game.controls import Choices, Control, Entry, Submenu, known_by
from gamenight.engine.session import commands as c
from gamenight.engine.session.charts import Chart, Grid
from gamenight.engine.session.screen import Facts, GroupScreen, LobbyScreen, Screen, TableScreen
from gamenight.engine.words.message import NameOf, Words, joined, say, sentences

Question = tuple[Words | None, list[Control]]


def advice(screen: Screen) -> Iterator[Words]:
    """What is worth hearing once."""
    if not isinstance(screen, TableScreen) or screen.table.status != "playing" or screen.covered:
        return
    if screen.table.my_move and screen.hint:
        yield say("Hint: {hint}", hint=screen.hint)
    if screen.table.my_move and (seconds := screen.table.turn_seconds):
        yield say("You have {seconds} seconds for each move.", seconds=seconds)
    if any(isinstance(each.request, c.SkipSlow) for each in screen.controls):
        yield say("To go on without whoever is slow, type skip.")


class Menus:
    """It remembers the way down by label, since the entries are made afresh at each change."""

    def __init__(self) -> None:
        self.path: list[Words | str] = []

    def ask(self, screens: Sequence[Screen], *, in_full: bool = True) -> Question:
        """A table's controls are listed in its menu, to keep the choices of a move few."""
        match top := screens[-1]:
            case LobbyScreen():
                shelf = (*(x.quick_start for x in top.boxes), *(x.new_table for x in top.boxes))
                own = (each for each in top.shortcuts if each.request.name == "settings")
                tables = (*top.own_tables, *top.listed_tables)
                entries: Sequence[Entry] = (*shelf, *tables, *top.menu, *own)
                return self._ask(say("What would you like to do?"), entries)
            case GroupScreen(knock=knock):
                answers = knock.answers if knock else ()
                entries = (*answers, *top.controls, *top.menu, *top.shortcuts)
                return self._ask(sentences(top.prompt, knock.question if knock else None), entries)
            case TableScreen():
                return self._at_a_table(top, in_full=in_full)
            case Screen(name="menu"):
                question = say("The menu. Type back to close it.")
                return self._ask(question, (*screens[0].controls, *top.menu))
            case Screen(name="text", controls=(control,)):
                return sentences(top.prompt, control.help), [control]
            case Screen(name="confirmation" | "name"):
                return top.prompt, [each for each in top.menu if isinstance(each, Control)]
            case _:
                told = (x for x in top.parts if isinstance(x, Words | Chart | Grid | Facts))
                lines = (
                    line
                    for part in told
                    for line in ([part] if isinstance(part, Words) else part.lines)
                )
                last = sentences(top.prompt, say("Type back to go back."))
                return self._ask(joined("\n", (*lines, last)), (*top.controls, *top.menu))

    def _at_a_table(self, screen: TableScreen, *, in_full: bool) -> Question:
        table, lines = screen.table, [screen.prompt]
        if table.status != "playing" or not (screen.presenter and screen.scene):
            role = say("You are the host.") if table.hosting else None
            return self._ask(sentences(screen.prompt, role), screen.menu or screen.controls)
        if screen.covered and table.seat is not None:
            return say("Pass this to {who}", who=NameOf(table.seat)), list(screen.controls[:1])
        if table.my_move:
            lines[:0] = screen.presenter.before_a_move()
        elif screen.presenter.story_says_whose_move() and not (
            in_full or table.paused or table.claiming
        ):
            lines.clear()
        shared, seat = screen.presenter.match.shared, table.seat
        if shared and seat is not None and seat in table.waiting and screen.scene.controls:
            lines.append(say("{who}, it is your move.", who=NameOf(seat)))
        question = screen.presenter.small_steps.question or joined("\n", lines)
        return question, list(screen.scene.controls)

    def _ask(self, question: Words | None, entries: Sequence[Entry], depth: int = 0) -> Question:
        wanted = self.path[depth] if depth < len(self.path) else None
        match next((entry for entry in entries if known_by(entry) == wanted), None):
            case Submenu(title=title, entries=inner, intro=intro, id=id):
                question = say("{title}. Type back to go back.", title=title)
                question = joined("\n", (intro if id else None, question))
                return self._ask(question, inner, depth + 1)
            case Choices(label=label, controls=controls, fixed=False, many=many, help=help):
                asking = say("{setting}. Type back to keep it as it is.", setting=label)
                return sentences(help, asking), [self._choice(each, many) for each in controls]
        del self.path[depth:]
        return question, [control for entry in entries for control in self._controls(entry)]

    def _controls(self, entry: Entry) -> Iterator[Control]:
        go_down = partial(self.path.append, known_by(entry))
        match entry:
            case Control():
                yield entry
            case Choices(fixed=False):
                yield Control(joined(": ", (entry.label, entry.value)), go_down)
            case Submenu(entries=[Choices(fixed=True), *_] as inner) if not any(
                control for each in inner for control in self._controls(each)
            ):
                pass  # A guest was told these settings on arrival.
            case Submenu(quick=None):
                yield Control(entry.label, go_down, detail=entry.detail)
            case Submenu(quick=quick) if quick:
                yield from (quick, Control(entry.title, go_down))

    def _choice(self, control: Control, many: bool) -> Control:
        if not control.chosen:
            return control
        label = say("{choice}, chosen", choice=control.label)
        return replace(control, label=label) if many else Control(label, self.path.clear)
