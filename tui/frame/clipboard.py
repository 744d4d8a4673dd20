"""Copying to the clipboard of the player's own terminal, wherever that is."""

from base64 import b64encode

from gamenight.engine.session.screen import Facts
from gamenight.engine.words.message import joined, say
from gamenight.tui.frame.player_app import PlayerApp


def copy(app: PlayerApp, text: str) -> None:
    """A terminal that does not know the code for this may print it, so all is drawn again."""
    app.write_to_terminal(f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07")
    app.repaint()
    app.tell(say("Copied, if this terminal allows it. If not, hold Shift and select the text."))


def copy_facts(app: PlayerApp, facts: Facts) -> None:
    copy(app, app.text(joined("\n", facts.lines)))
