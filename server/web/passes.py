"""Who a browser is, and whether it may come in."""

from dataclasses import dataclass

from aiohttp import web
from asyncssh.saslprep import SASLPrepError, saslprep

from gamenight.engine.table.identity import Identity, guest
from gamenight.engine.table.record import Member, Record
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.admission import Admission
from gamenight.server.signatures import Signatures, same
from gamenight.server.web.origins import Origins

_COOKIE_SECONDS = 400 * 24 * 3600


@dataclass(frozen=True)
class Visitor:
    identity: Identity
    admitted: bool


class Passes:
    """Makes and checks what lets a browser in: its cookie, the password and signed links.

    A cookie holds a random rejoin code, of which only a hash is stored. It is signed, so that codes
    cannot be guessed at through it faster than any other way.
    """

    def __init__(self, signatures: Signatures, admission: Admission, origins: Origins) -> None:
        self._sign, self._admission, self._origins = signatures.sign, admission, origins
        self._cookie = f"gamenight-{self._sign('cookie', 6)}"  # Servers on one host share cookies.

    @property
    def has_a_password(self) -> bool:
        return self._admission.password is not None

    @property
    def _password(self) -> str:
        return self._admission.password.secret if self._admission.password else ""

    def visitor(self, request: web.Request) -> Visitor | None:
        who, _, signatures = request.cookies.get(self._cookie, "").partition(".")
        known, _, admitted = signatures.partition(".")
        if not same(known, self._sign(f"player {who}")):
            return None
        identity = guest(who) if who.isupper() else Identity(who)
        welcome = not self.has_a_password or identity.player in self._admission.already_in
        return Visitor(identity, welcome or same(admitted, self._proof_of_admission(who)))

    def newcomer(self) -> Visitor:
        return Visitor(guest(), admitted=not self.has_a_password)

    def remember(self, request: web.Request, response: web.Response, visitor: Visitor) -> None:
        who = visitor.identity.rejoin_code or visitor.identity.player
        admission = self._proof_of_admission(who) if visitor.admitted else ""
        value = f"{who}.{self._sign(f'player {who}')}.{admission}"
        response.set_cookie(
            self._cookie,
            value,
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=self._origins.is_encrypted(request),
        )

    def invitation(self, table: str) -> str:
        """What lets those in who see a table's QR code, for as long as that table is open.

        It is too long to guess, so it is never slowed: whatever others type, a scan works.
        """
        return self._sign(f"table {table} {self._password}", 10)

    def is_invitation(self, guess: str, table: str) -> bool:
        return same(guess.upper(), self.invitation(table))

    def lobby_path(self) -> str:
        """What lets a browser in before there is a table, for as long as the password stays."""
        return f"in/{self._sign(f'lobby {self._password}', 16)}"

    def guests_at(self, record: Record) -> list[Member]:
        """Those with a seat whom only a cookie or a rejoin code can bring back."""
        return [
            member
            for member in record.members
            if member.player
            and member.player.startswith("guest:")
            and not (member.left or member.is_a_companion)
        ]

    def seat_path(self, record: Record, member: Member) -> str:
        """What makes a browser this guest, for as long as they have this seat."""
        signature = self._sign(f"seat {record.id} {member.player} {self._password}", 16)
        return f"to/{record.code}/{signature}"

    def check_password(self, guess: str, player: str, address: str) -> None:
        try:
            guess = saslprep(guess)
        except SASLPrepError:
            guess = ""
        if self._admission.password and not self._admission.password.check(guess, player, address):
            raise Refusal(say("That is not the password."))

    def _proof_of_admission(self, who: str) -> str:
        return self._sign(f"admitted {who} {self._password}")
