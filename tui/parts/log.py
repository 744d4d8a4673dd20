"""What has happened, to scroll through."""

from gamenight.engine.game.parts import Log
from gamenight.engine.words.language import Language
from gamenight.tui.widgets.roster import Roster
from gamenight.tui.widgets.transcript import Paragraph, Transcript


class LogView(Transcript):
    _known = Log(())
    _language: Language | None = None
    _paragraphs: tuple[Paragraph, ...] = ()

    def write_up(self, log: Log, roster: Roster) -> None:
        """Only the lines that are new are put into the reader's language."""
        known, ink = len(self._known.lines), self.app.palette.dim
        if log.lines[:known] != self._known.lines or roster.language is not self._language:
            known, self._paragraphs = 0, ()
        self._paragraphs += tuple(Paragraph(tuple(roster.spans(x, ink))) for x in log.lines[known:])
        self._known, self._language = log, roster.language
        self.show(self._paragraphs)
