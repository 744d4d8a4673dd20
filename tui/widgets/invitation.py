"""How to get to a table, in lines that never break a link, a command or a code by chance."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from gamenight.engine.session import ways_in
from gamenight.engine.session.view import TableView
from gamenight.engine.words.message import Words, say
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.sizes import NARROW, TALL
from gamenight.tui.terminal.canvas import Span

_LABEL = 14


def _link_and_command(app: PlayerApp, table: TableView) -> dict[Words, str]:
    if not (way_in := app.session.invitation):
        return {}
    facts = {
        say("On a phone"): way_in.link(table.code),
        say("Friends type"): way_in.command(table.code),
    }
    return {label: fact for label, fact in facts.items() if fact}


def longest_fact(app: PlayerApp, table: TableView) -> int:
    return max(map(cell_len, _link_and_command(app, table).values()), default=0)


def invitation_lines(app: PlayerApp, table: TableView, width: int) -> Iterator[list[Span]]:
    """A fact that does not fit beside its label goes under it."""
    if not app.session.invitation:
        yield [(app.text(table.game.about), app.palette.text)]
        return
    facts = {app.text(label): fact for label, fact in _facts(app, table, width).items() if fact[0]}
    columns = max(_LABEL, *(cell_len(label) + 2 for label in facts))
    for label, (fact, ink) in facts.items():
        if columns + cell_len(fact) <= width:
            yield [(set_cell_size(label, columns), app.palette.dim), (fact, ink)]
            continue
        yield [(label, app.palette.dim)]
        before, slash, code = fact.rpartition("/" if "://" in fact else " ")
        is_whole = cell_len(fact) <= width
        yield from ([(x, ink)] for x in ((fact,) if is_whole else (before + slash, code)))


def _facts(app: PlayerApp, table: TableView, width: int) -> dict[Words, Span]:
    """Where rows are scarce, it leaves out what the header and the menu have too."""
    palette, way_in, tall = app.palette, app.session.invitation, app.size.height >= TALL
    assert way_in
    facts: dict[Words, Span] = {}
    if tall or app.size.width >= NARROW:
        facts[say("Table code")] = (table.code, palette.accent)
    facts |= {
        label: (fact, palette.strong) for label, fact in _link_and_command(app, table).items()
    }
    facts[ways_in.PASSWORD] = (ways_in.password_to_show(app.session), palette.strong)
    tv = way_in.link(f"{table.code}/tv")
    if tall or _LABEL + cell_len(tv) <= width:
        facts[say("On the TV")] = (tv, palette.text)
    if cell_len(way_in.fingerprint) + (0 if tall else _LABEL) <= width:
        facts[say("Host key")] = (way_in.fingerprint, palette.dim)
    if table.seat is not None and app.session.player.rejoin_code:
        facts[say("Coming back")] = (
            app.text(say("Note your rejoin code: Esc, then c")),
            palette.text,
        )
    return facts
