"""`ssh HOST recap`: a finished game's page on standard output."""

from collections.abc import Sequence

from gamenight.engine.session.session import Connection
from gamenight.engine.table.record import Summary
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.link import Link, Window
from gamenight.server.signatures import same


class RecapConversation:
    def __init__(self, link: Link, connection: Connection, words: Sequence[str]) -> None:
        """The words are a game's id, then its signature or a rejoin code. Both are optional."""
        match, proof = (*words, "", "")[:2]
        self._link, self._connection = link, connection
        self._summary = _find(connection, match.lower(), proof)

    async def run(self) -> int:
        from gamenight.server.web.recap import recap_of

        connection = self._connection
        self._link.write(await recap_of(connection.services, self._summary, connection.language))
        return 0

    def receive(self, data: bytes) -> None: ...

    def resize(self, window: Window) -> None: ...

    def end(self, why: Words | None) -> None: ...


def _find(connection: Connection, match: str, proof: str) -> Summary:
    if connection.invitation and same(proof.upper(), connection.invitation.recap_signature(match)):
        if summary := connection.services.journal.finished_game(match):
            return summary
        raise Refusal(say("That game has been erased."))
    for seen in connection.history_of(proof) if proof else connection.history():
        if match in ("", seen.summary.id):
            return seen.summary
    raise Refusal(say("That game is not in your history. Copy the whole command from its ending."))
