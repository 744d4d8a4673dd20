"""The journey in brief, beside the stage."""

from gamenight.engine.life_choice.screen.parts import Log
from gamenight.engine.words.language import Language
from gamenight.tui.frame.theme import ASH
from gamenight.tui.widgets.roster import Roster
from gamenight.tui.widgets.transcript import Paragraph, Transcript


class LogView(Transcript):
    _journey = Log(())
    _language: Language | None = None
    _paragraphs: tuple[Paragraph, ...] = ()

    def write_up(self, log: Log, roster: Roster) -> None:
        """Only the lines that are new are put into words."""
        known = len(self._journey.lines)
        if log.lines[:known] != self._journey.lines or roster.language is not self._language:
            known, self._paragraphs = 0, ()
        fresh = (each.brief or each.words for each in log.lines[known:] if not each.new_turn)
        self._paragraphs += tuple(Paragraph(tuple(roster.spans(x, ASH.dim))) for x in fresh)
        self._journey, self._language = log, roster.language
        self.show(self._paragraphs)
