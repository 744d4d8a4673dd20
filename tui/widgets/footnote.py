"""Under a table's prompt: new remarks and reactions for a while, or else a tip."""

from textual import getters

from gamenight.engine.play import finished_games, prompts
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.words.message import Words, say, sentences
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.sizes import CRAMPED, ROOMY
from gamenight.tui.frame.theme import HINT
from gamenight.tui.widgets.chat import reaction_spans, spans_of
from gamenight.tui.widgets.text import Text

_MOST_REACTIONS, _ROOMY_LINES = 4, 3


class Footnote(Text):
    app = getters.app(PlayerApp)

    def follow(self, shown: ShownTable, *, typing: bool) -> None:
        height, tip = (
            self.app.size.height,
            self.app.language.text(_tip(shown), shown.table.names),
        )
        lines = [[(tip, HINT)]] if tip else []
        if shown.announcement and not (shown.menus.claims() or shown.menus.admissions()):
            news = self.app.language.text(shown.announcement, shown.table.names)
            lines.append([(news, self.app.palette.accent)])
        lines += [list(spans_of(remark, self.app)) for remark in shown.talk.fresh]
        if felt := shown.talk.reactions[-_MOST_REACTIONS:]:
            lines.append([span for each in felt for span in reaction_spans(each, self.app)])
        self.show_lines(lines[-_ROOMY_LINES if height >= ROOMY else -1 :])
        wanted = bool(lines) or height >= CRAMPED
        self.display = height >= ROOMY or bool(felt) or (wanted and not typing)


def _tip(shown: ShownTable) -> Words | None:
    table, way_in = shown.table, shown.connection.invitation
    if claims := shown.menus.claims():
        return claims[0].question
    if admissions := shown.menus.admissions():
        return admissions[0].help
    if missed := shown.missed_ending:
        how = (
            say("s shows how it ended.") if table.match else say("Esc, then g, shows how it ended.")
        )
        return sentences(finished_games.last_game(missed), how)
    if (full := prompts.full_table(table)) or not table.match:
        return full or prompts.watching(table)
    if shown.ending and not shown.has_a_result:
        return None
    if shown.ending or (table.seat is None and table.bystanders):
        return prompts.evening_score(table)
    if way_in and table.seat is None and not shown.hint:
        return say(
            "Join in: {address}", address=way_in.link(table.code) or way_in.command(table.code)
        )
    return shown.hint
