"""A finished game in words, and how to get it as a page."""

from gamenight.engine.play import prompts
from gamenight.engine.play.view import AnyMatchView
from gamenight.engine.story import Chapter
from gamenight.tui.dialogs.reader import Reader
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.widgets.roster import roster_of
from gamenight.tui.widgets.transcript import Paragraph


def open_recap(app: PlayerApp, match: AnyMatchView) -> None:
    palette, roster, paragraphs = app.palette, roster_of(match.members), list[Paragraph]()
    facts = prompts.recap(app.connection, match.id).items()
    chapters = [Chapter((heading,), ((fact,),)) for heading, fact in facts]
    for chapter in (*chapters, *match.game.recap(match.view)):
        paragraphs.append(Paragraph(tuple(roster.say(chapter.title, palette.accent))))
        paragraphs += (
            Paragraph(tuple(roster.say(x, palette.text))) for x in (*chapter.lines, ("",))
        )
    app.open(Reader("Recap", paragraphs))
