"""Under a table's prompt: new remarks and reactions for a while, or else a tip."""

from textual import getters

from gamenight.engine.play import prompts
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.story import spell
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.sizes import CRAMPED, ROOMY
from gamenight.tui.frame.theme import HINT
from gamenight.tui.widgets.board import AnyBoard
from gamenight.tui.widgets.chat import reaction_spans, spans_of
from gamenight.tui.widgets.text import Text

_MOST_REACTIONS, _ROOMY_LINES = 4, 3


class Footnote(Text):
    app = getters.app(PlayerApp)

    def follow(self, shown: ShownTable[AnyBoard], *, typing: bool) -> None:
        palette, height = self.app.palette, self.app.size.height
        lines = [[(tip, HINT)]] if (tip := _tip(shown)) else []
        lines += [list(spans_of(remark, palette)) for remark in shown.talk.fresh]
        if felt := shown.talk.reactions[-_MOST_REACTIONS:]:
            lines.append([span for each in felt for span in reaction_spans(each, palette)])
        self.show_lines(lines[-_ROOMY_LINES if height >= ROOMY else -1 :])
        wanted = bool(lines) or height >= CRAMPED
        self.display = height >= ROOMY or bool(felt) or (wanted and not typing)


def _tip(shown: ShownTable[AnyBoard]) -> str:
    table, board, connection = shown.table, shown.board, shown.connection
    if asking := shown.menus.claims() or shown.menus.admissions():
        return asking[0].help
    if missed := shown.missed_ending:
        return f"{prompts.last_game(missed)} {'s' if board else 'Esc, then g,'} shows how it ended."
    if (full := prompts.full_table(table)) or not board:
        return full
    if shown.ending or (table.seat is None and table.bystanders):
        return spell(prompts.evening_score(table), table.names)
    if connection.visit and connection.visit.hints:
        return spell(board.hint, table.names)
    if (way_in := connection.invitation) and table.seat is None:
        return f"Join in: {way_in.link(table.code) or way_in.command(table.code)}"
    return ""
