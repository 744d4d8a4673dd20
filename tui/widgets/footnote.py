"""Under a table's prompt: new remarks and reactions for a while, or else a tip."""

from functools import partial

from textual import getters

from gamenight.engine.session import prompts
from gamenight.engine.session.screen import OpenReplay, TableScreen
from gamenight.engine.words.message import Words, say, sentences
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.sizes import CRAMPED, ROOMY
from gamenight.tui.frame.theme import HINT
from gamenight.tui.widgets.chat import reaction_spans, spans_of
from gamenight.tui.widgets.text import Text

_MOST_REACTIONS, _ROOMY_LINES = 4, 3


class Footnote(Text):
    app = getters.app(PlayerApp)

    def follow(self, shown: TableScreen, *, typing: bool) -> None:
        height, text = (
            self.app.size.height,
            partial(self.app.language.text, names=shown.table.names),
        )
        lines = [[(tip, HINT)]] if (tip := text(self._tip(shown))) else []
        if shown.announcement and not shown.knock:
            lines.append([(text(shown.announcement), self.app.palette.accent)])
        lines += [list(spans_of(remark, self.app)) for remark in shown.remarks]
        if felt := shown.reactions[-_MOST_REACTIONS:]:
            lines.append([span for each in felt for span in reaction_spans(each, self.app)])
        self.show_lines(lines[-_ROOMY_LINES if height >= ROOMY else -1 :])
        wanted = bool(lines) or height >= CRAMPED
        self.display = height >= ROOMY or bool(felt) or (wanted and not typing)

    def _tip(self, shown: TableScreen) -> Words | None:
        """There is room for one."""
        table, way_in = shown.table, self.app.session.invitation
        if shown.knock:
            return shown.knock.question
        for missed in (each for each in shown.controls if isinstance(each.request, OpenReplay)):
            by_its_key = say("s shows how it ended.")
            how = by_its_key if missed.keys else say("Esc, then g, shows how it ended.")
            return sentences(missed.label, how)
        if shown.notes or shown.ending or not shown.scene:
            return next(iter(shown.notes), None if shown.scene else prompts.watching(table))
        if way_in and table.seat is None and not shown.hint:
            address = way_in.link(table.code) or way_in.command(table.code)
            return say("Join in: {address}", address=address)
        return shown.hint
