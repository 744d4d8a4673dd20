"""`ssh HOST recap`: a finished game's page on standard output."""

from collections.abc import Sequence

from gamenight.engine.game import Refusal
from gamenight.engine.play.connection import Connection
from gamenight.server.link import Link, Window


class RecapConversation:
    def __init__(self, link: Link, connection: Connection, words: Sequence[str]) -> None:
        """The words are a game's id and a rejoin code, and may be left out from the right."""
        match, code = (*words, "", "")[:2]
        history = connection.history_of(code) if code else connection.history()
        wanted = [each for each in history if match.lower() in ("", each.summary.id)]
        if not wanted:
            raise Refusal("That game is not in your history. A guest adds its id and their code.")
        self._link, self._connection, self._summary = link, connection, wanted[0].summary

    async def run(self) -> int:
        from gamenight.server.web.recap import recap_of

        self._link.write((await recap_of(self._connection.services, self._summary)).encode())
        return 0

    def receive(self, data: bytes) -> None: ...

    def resize(self, window: Window) -> None: ...

    def end(self, why: str) -> None: ...
