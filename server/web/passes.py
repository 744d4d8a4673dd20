"""Who a browser is, and whether it may come in."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from aiohttp import web
from asyncssh.saslprep import SASLPrepError, saslprep

from gamenight.engine.table.identity import Identity, guest
from gamenight.engine.table.record import Member, Record
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.admission import Admission
from gamenight.server.config import WebConfig
from gamenight.server.signatures import Signatures, same

_COOKIE_SECONDS = 400 * 24 * 3600
_PRIVATE_NAMES = (".local", ".lan", ".home.arpa", ".internal", ".localhost")


@dataclass(frozen=True)
class Visitor:
    identity: Identity
    admitted: bool


class Passes:
    """A cookie holds a random rejoin code, of which only a hash is stored.

    It is signed, so that codes cannot be guessed at through it faster than any other way.
    """

    def __init__(self, signatures: Signatures, admission: Admission, config: WebConfig) -> None:
        self._sign, self._rules, self._config = signatures.sign, admission, config
        self._cookie = f"gamenight-{self._sign('cookie', 6)}"  # Servers on one host share cookies.
        self.names = {urlsplit(config.public_url).hostname or "", socket.gethostname().lower()}
        """What this server may be called, apart from its addresses."""
        self.tunnel_end: tuple[str, int] | None = None
        """The loopback port that only the tunnel is told of. What comes there is from a proxy."""

    @property
    def has_a_password(self) -> bool:
        return self._rules.password is not None

    @property
    def _secret(self) -> str:
        return self._rules.password.secret if self._rules.password else ""

    def visitor(self, request: web.Request) -> Visitor | None:
        who, _, signatures = request.cookies.get(self._cookie, "").partition(".")
        known, _, admitted = signatures.partition(".")
        if not same(known, self._sign(f"player {who}")):
            return None
        identity = guest(who) if who.isupper() else Identity(who)
        welcome = not self.has_a_password or identity.player in self._rules.already_in
        return Visitor(identity, welcome or same(admitted, self._admission(who)))

    def newcomer(self) -> Visitor:
        return Visitor(guest(), admitted=not self.has_a_password)

    def remember(self, request: web.Request, response: web.Response, visitor: Visitor) -> None:
        who = visitor.identity.rejoin_code or visitor.identity.player
        admission = self._admission(who) if visitor.admitted else ""
        value = f"{who}.{self._sign(f'player {who}')}.{admission}"
        secure = request.host == urlsplit(url := self._config.public_url).netloc and "https:" in url
        response.set_cookie(
            self._cookie,
            value,
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=secure or self._came_by_tunnel(request),
        )

    def invitation(self, table: str) -> str:
        """What lets those in who see a table's QR code, for as long as that table is open.

        It is too long to guess, so it is never slowed: whatever others type, a scan works.
        """
        return self._sign(f"table {table} {self._secret}", 10)

    def is_invitation(self, guess: str, table: str) -> bool:
        return same(guess.upper(), self.invitation(table))

    def lobby_path(self) -> str:
        """What lets a browser in before there is a table, for as long as the password stays."""
        return f"in/{self._sign(f'lobby {self._secret}', 16)}"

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
        signature = self._sign(f"seat {record.id} {member.player} {self._secret}", 16)
        return f"to/{record.code}/{signature}"

    def check_password(self, guess: str, player: str, address: str) -> None:
        try:
            guess = saslprep(guess)
        except SASLPrepError:
            guess = ""
        if self._rules.password and not self._rules.password.check(guess, player, address):
            raise Refusal(say("That is not the password."))

    def address_of(self, request: web.Request) -> str:
        """Behind trusted proxies, that of the first hop that is not one."""
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        address = request.remote or ""
        if self._came_by_tunnel(request) and _is_ip(hop := forwarded.pop().strip()):
            return hop
        while self.is_a_proxy(address) and forwarded and _is_ip(hop := forwarded.pop().strip()):
            address = hop
        return address

    def is_a_proxy(self, address: str) -> bool:
        proxies = self._config.proxies
        return _is_ip(address) and any(ipaddress.ip_address(address) in each for each in proxies)

    def check_site(self, request: web.Request, language: Language) -> None:
        """Another site can neither act as the visitor, nor point a name of its own at us."""
        try:
            name = urlsplit(f"//{request.host}").hostname or "?."
        except ValueError:
            name = "?."
        if not (
            _is_ip(name) or name in self.names or "." not in name or name.endswith(_PRIVATE_NAMES)
        ):
            why = say(
                "This server is not called that. Its host can allow that name with --public-url."
            )
            raise web.HTTPMisdirectedRequest(text=language.text(why))
        origin = request.headers.get("Origin")
        ours = (f"http://{request.host}", f"https://{request.host}", self._config.public_url)
        if origin is not None and origin not in ours:
            raise web.HTTPForbidden(text=language.text(say("Another site cannot use this server.")))

    def _came_by_tunnel(self, request: web.Request) -> bool:
        return bool(self.tunnel_end) and request.get_extra_info("sockname") == self.tunnel_end

    def _admission(self, who: str) -> str:
        return self._sign(f"admitted {who} {self._secret}")


def _is_ip(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True
