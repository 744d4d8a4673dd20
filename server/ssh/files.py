"""What sends or takes one file, and then ends: a recap, a group's results, a leader's content."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path

from gamenight.engine.group.group import Group
from gamenight.engine.group.spreadsheet import results_as_csv
from gamenight.engine.session import commands as c
from gamenight.engine.session.session import Session
from gamenight.engine.table.record import Summary
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import printable
from gamenight.server.group_content import LARGEST_FILE, TOO_LARGE, ContentReader
from gamenight.server.link import Link, Window
from gamenight.server.signatures import same

_SENDING_SECONDS = 300


class OneFile:
    """What its job gives goes to standard output. The job may read standard input."""

    def __init__(
        self, link: Link, session: Session, job: "Callable[[OneFile], Awaitable[bytes]]"
    ) -> None:
        self._link, self._session, self._job = link, session, job
        self._received, self._is_whole = bytearray(), asyncio.Event()
        self._was_cut_off = False
        link.pause_reading()

    async def run(self) -> int:
        try:
            self._link.write(await self._job(self))
        except Refusal as refusal:
            raise Refusal(self.in_lines(refusal.words).decode().rstrip()) from None
        finally:
            self._session.disconnect()
        return 0

    def in_lines(self, words: Words) -> bytes:
        lines = self._session.language.text(words).split("\n")
        return "".join(f"{printable(line)}\n" for line in lines).encode()

    async def standard_input(self) -> bytes:
        self._link.resume_reading()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._is_whole.wait(), _SENDING_SECONDS)
        if len(self._received) > LARGEST_FILE:
            raise Refusal(TOO_LARGE)
        if self._was_cut_off or not self._is_whole.is_set():
            why = say("it stopped arriving. Check your connection, and try again.")
            raise Refusal(say("That file was not added: {why}", why=why))
        return bytes(self._received)

    def receive(self, data: bytes) -> None:
        if not self._is_whole.is_set():
            self._received += data
        if not data or len(self._received) > LARGEST_FILE:
            self._is_whole.set()

    def resize(self, window: Window) -> None: ...

    def end(self, why: Words | None) -> None:
        self._was_cut_off = not self._is_whole.is_set()
        self._is_whole.set()


def recap(link: Link, session: Session, words: Sequence[str]) -> OneFile:
    """The words are a game's id, then its signature or a rejoin code. Both are optional."""
    from gamenight.server.web.recap import recap_of

    match, proof = (*words, "", "")[:2]
    summary = _find(session, match.lower(), proof)
    return OneFile(link, session, lambda _: recap_of(session.services, summary, session.language))


def results(link: Link, session: Session, invitation: str | None) -> OneFile:
    async def job(_: OneFile) -> bytes:
        return results_as_csv(group, session.language).encode()

    group = _led_by(session, invitation)
    return OneFile(link, session, job)


def adding(
    link: Link, session: Session, invitation: str | None, name: str, reader: ContentReader
) -> OneFile:
    async def job(file: OneFile) -> bytes:
        async with reader.places:
            data = await file.standard_input()
            session.do(c.JoinGroup(group.record.invitation, stay=True))
            return file.in_lines(await reader.add(session, Path(name), data))

    group = _led_by(session, invitation)
    return OneFile(link, session, job)


def _led_by(session: Session, invitation: str | None) -> Group:
    """Whoever leads only one need not name it."""
    named = [session.group_with(invitation)] if invitation else session.groups()
    led = [each for each in named if each.leads(session.player.id)]
    if len(led) > 1:
        raise Refusal(say("You lead several groups. Put the invitation of one first."))
    if not led:
        raise Refusal(say("Only the group's leaders can do that."))
    return led[0]


def _find(session: Session, match: str, proof: str) -> Summary:
    if session.invitation and same(proof.upper(), session.invitation.recap_signature(match)):
        if summary := session.services.journal.finished_game(match):
            return summary
        raise Refusal(say("That game has been erased."))
    for seen in session.history_of(proof) if proof else session.history():
        if match in ("", seen.summary.id):
            return seen.summary
    raise Refusal(say("That game is not in your history. Copy the whole command from its ending."))
