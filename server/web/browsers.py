"""Who a browser is, whether it may come in, and which language it reads."""

from dataclasses import dataclass, replace
from functools import partial

from aiohttp import web
from asyncssh.saslprep import SASLPrepError, saslprep

from gamenight.engine.lobby import Lobby
from gamenight.engine.session.session import EARLIER_PLAYERS
from gamenight.engine.table.player import Player, guest
from gamenight.engine.table.record import Record, SeatHolder
from gamenight.engine.words.language import Language
from gamenight.engine.words.languages import asked_for_by_browser, chosen
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.admission import Admission
from gamenight.server.signatures import Signatures, same
from gamenight.server.web.origins import Origins

_COOKIE_SECONDS = 400 * 24 * 3600


@dataclass(frozen=True)
class Browser:
    player: Player
    admitted: bool
    invited: bool = False
    """Whether they came by the password or by the server's invitation, and not by a table's."""
    earlier: tuple[Player, ...] = ()
    """Who this browser was before, the latest last."""

    def become(self, player: Player) -> "Browser":
        if player.id == self.player.id:
            return self
        earlier = (*self.earlier, self.player)[-EARLIER_PLAYERS:]
        return replace(self, player=player, earlier=earlier)


class Browsers:
    """Makes and checks what lets a browser in: its cookie, the password and signed links.

    A cookie holds a random rejoin code, of which only a hash is stored. It is signed, so that codes
    cannot be guessed at through it faster than any other way.
    """

    def __init__(
        self, lobby: Lobby, signatures: Signatures, admission: Admission, origins: Origins
    ) -> None:
        self._lobby, self._admission, self._sign = lobby, admission, signatures.sign
        self.origins = origins
        self._cookie = f"gamenight-{self._sign('cookie', 6)}"  # Servers on one host share cookies.
        self._earlier_cookie = f"{self._cookie}-earlier"

    @property
    def has_a_password(self) -> bool:
        return self._admission.password is not None

    def of(self, request: web.Request) -> Browser:
        """Whoever its cookie names, or else a new guest."""
        return self._known(request) or Browser(guest(), admitted=not self.has_a_password)

    def language_of(self, request: web.Request) -> Language:
        services, browser = self._lobby.services, self._known(request)
        profile = services.journal.profile(browser.player.id) if browser else None
        return (
            (profile and chosen(profile.language))
            or language_asked_for(request)
            or services.language
        )

    def admitted(self, request: web.Request) -> Browser:
        """Answers with 403 unless the request has a cookie that lets it in."""
        if not ((browser := self._known(request)) and browser.admitted):
            why = say("Open the game's page first. It needs cookies.")
            raise web.HTTPForbidden(text=self.text(request, why))
        return browser

    def text(self, request: web.Request, words: Words) -> str:
        return self.language_of(request).text(words)

    def _known(self, request: web.Request) -> Browser | None:
        cookie = request.cookies.get(self._cookie, "")
        if not (player := self._player_in(cookie)):
            return None
        who, _, admitted, invited, *_ = (*cookie.split("."), "", "")
        welcome = not self.has_a_password or player.id in self._admission.already_in
        welcome = welcome or self._lobby.groups.lets_in(player.id)
        earlier = request.cookies.get(self._earlier_cookie, "").split("|")
        return Browser(
            player,
            welcome or same(admitted, self._proof("admitted", who)),
            same(invited, self._proof("invited", who)),
            tuple(filter(None, map(self._player_in, earlier))),
        )

    def remember(self, request: web.Request, response: web.Response, browser: Browser) -> None:
        set_cookie = partial(
            response.set_cookie,
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=self.origins.is_encrypted(request),
        )
        who = _written(browser.player)
        admitted = self._proof("admitted", who) if browser.admitted else ""
        invited = self._proof("invited", who) if browser.invited else ""
        set_cookie(self._cookie, f"{self._signed(who)}.{admitted}.{invited}")
        if earlier := [self._signed(_written(each)) for each in browser.earlier]:
            set_cookie(self._earlier_cookie, "|".join(earlier))
        elif self._earlier_cookie in request.cookies:
            response.del_cookie(self._earlier_cookie)

    def invitation(self, table: str) -> str:
        """What lets those in who see a table's QR code, for as long as that table is open.

        It is too long to guess, so it is never slowed: whatever others type, a scan works.
        """
        return self._sign(f"table {table} {self._admission.secret}", 10)

    def pass_for(self, table: str) -> str:
        """A listed table on an open server needs none, and has a smaller QR code without it."""
        listed = any(each.record.id == table and each.record.listed for each in self._lobby)
        return "" if listed and not self.has_a_password else self.invitation(table)

    def is_invitation(self, guess: str, table: str) -> bool:
        return same(guess.upper(), self.invitation(table))

    def guests_at(self, record: Record) -> list[SeatHolder]:
        """Those with a seat whom only a cookie or a rejoin code can bring back."""
        return [
            holder
            for holder in record.seats
            if holder.player
            and holder.player.startswith("guest:")
            and not (holder.left or holder.is_a_companion)
        ]

    def seat_path(self, record: Record, holder: SeatHolder) -> str:
        """What makes a browser this guest, for as long as they have this seat."""
        signature = self._sign(f"seat {record.id} {holder.player} {self._admission.secret}", 16)
        return f"to/{record.code}/{signature}"

    def check_password(self, guess: str, player: str, address: str) -> None:
        try:
            guess = saslprep(guess)
        except SASLPrepError:
            guess = ""
        if self._admission.password and not self._admission.password.check(guess, player, address):
            raise Refusal(say("That is not the password."))

    def _signed(self, who: str) -> str:
        return f"{who}.{self._sign(f'player {who}')}"

    def _player_in(self, cookie: str) -> Player | None:
        who, signature, *_ = (*cookie.split("."), "")
        if not same(signature, self._sign(f"player {who}")):
            return None
        return guest(who) if who.isupper() else Player(who)

    def _proof(self, what: str, who: str) -> str:
        return self._sign(f"{what} {who} {self._admission.secret}")


def _written(player: Player) -> str:
    return player.rejoin_code or player.id


def language_asked_for(request: web.Request) -> Language | None:
    return asked_for_by_browser(request.headers.get("Accept-Language", ""))
