"""A finished game in words, and how to get it as a page."""

from gamenight.engine.play import finished_games
from gamenight.engine.presenting.presenter import AnyPresenter
from gamenight.engine.story import Chapter
from gamenight.engine.words.message import Verbatim, say
from gamenight.tui.dialogs.reader import Reader
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.widgets.roster import roster_of
from gamenight.tui.widgets.transcript import Paragraph


def open_recap(app: PlayerApp, presenter: AnyPresenter) -> None:
    palette, paragraphs = app.palette, list[Paragraph]()
    roster = roster_of(presenter.match.members, app.language)
    facts = finished_games.recap(app.connection, presenter.match.id).items()
    chapters = [Chapter(heading, (Verbatim(fact),)) for heading, fact in facts]
    for chapter in (*chapters, *presenter.recap()):
        paragraphs.append(Paragraph(tuple(roster.spans(chapter.title, palette.accent))))
        paragraphs += (
            Paragraph(tuple(roster.spans(x, palette.text))) for x in (*chapter.lines, None)
        )
    app.open(Reader(say("Recap"), paragraphs))
