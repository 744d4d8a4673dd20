"""`ssh HOST recap`: a finished game's page on standard output."""

from collections.abc import Sequence

from gamenight.engine.session.session import Session
from gamenight.engine.table.record import Summary
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.link import Link, Window
from gamenight.server.signatures import same


class RecapConversation:
    def __init__(self, link: Link, session: Session, words: Sequence[str]) -> None:
        """The words are a game's id, then its signature or a rejoin code. Both are optional."""
        match, proof = (*words, "", "")[:2]
        self._link, self._session = link, session
        self._summary = _find(session, match.lower(), proof)

    async def run(self) -> int:
        from gamenight.server.web.recap import recap_of

        session = self._session
        self._link.write(await recap_of(session.services, self._summary, session.language))
        return 0

    def receive(self, data: bytes) -> None: ...

    def resize(self, window: Window) -> None: ...

    def end(self, why: Words | None) -> None: ...


def _find(session: Session, match: str, proof: str) -> Summary:
    if session.invitation and same(proof.upper(), session.invitation.recap_signature(match)):
        if summary := session.services.journal.finished_game(match):
            return summary
        raise Refusal(say("That game has been erased."))
    for seen in session.history_of(proof) if proof else session.history():
        if match in ("", seen.summary.id):
            return seen.summary
    raise Refusal(say("That game is not in your history. Copy the whole command from its ending."))
