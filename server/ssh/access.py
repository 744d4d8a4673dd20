"""Who gets in, and who they are once they do."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep

from gamenight.engine.lobby import Lobby
from gamenight.engine.table.player import Player, guest, keyholder
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.admission import Admission
from gamenight.server.ssh.authorized_keys import AuthorizedKey

WRONG_PASSWORD_SECONDS = 1


@dataclass(frozen=True)
class Access:
    """Open to all unless it has a password or keys. With both, either lets a player in."""

    password: str | None = field(default=None, repr=False)
    keys: Sequence[AuthorizedKey] | None = None

    def prepared_password(self) -> str | None:
        """As SSH passes it on. It refuses what Unicode 3.2 did not have, such as most emoji."""
        try:
            return self.password and saslprep(self.password)
        except SASLPrepError:
            cause = "what SSH cannot carry, such as an emoji, or two directions of writing"
            raise Refusal(f"The password holds {cause}. Choose another.") from None

    @property
    def is_open(self) -> bool:
        return self.password is None and self.keys is None

    def describe(self, *, local: bool) -> Words:
        if self.is_open and local:
            return say("Open to this machine only, with no password.")
        if self.is_open:
            return say("Anyone who can reach this server may open a table. Yours takes its code.")
        if self.password and self.keys:
            return say("Closed: players need the password or an authorized key.")
        if self.password:
            return say("Closed: players need the password.")
        return say("Closed: players need an authorized key.")


class Login(asyncssh.SSHServer):
    """One connection's login."""

    address: str
    connection: asyncssh.SSHServerConnection

    def __init__(self, access: Access, admission: Admission, lobby: Lobby) -> None:
        self._access, self._password = access, admission.password
        self._language, self._groups = lobby.services.language, lobby.groups
        self._already_in = admission.already_in
        # A key is offered before it is proved, so every other way in must forget it.
        self._key: bytes | None = None
        self._entry: AuthorizedKey | None = None
        self._proved_key: bytes | None = None
        """One that does not let them in, but says who they are once the password has."""
        self._gave_the_password = False

    @property
    def is_invited(self) -> bool:
        return self._gave_the_password or bool(self._key and self._entry)

    @property
    def is_let_in(self) -> bool:
        """It is asked again after the login, in case a key that was only to be proved ended it."""
        return self._access.is_open or self._gave_the_password or self._key is not None

    def player(self) -> Player:
        user = self.connection.get_extra_info("username")
        key = self._key or (self._proved_key if self._gave_the_password else None)
        return keyholder(key, user) if key else guest()

    def may_have_a_terminal(self) -> bool:
        return not (self._key and self._entry) or self._entry.terminal

    def announce_the_password(self) -> None:
        """Says which password is meant, since ssh asks as if for an account on that machine."""
        if self._access.password and not self._access.keys:
            self._tell(say("This game has a password. Ask its host for it."))

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        now, entries = time.time(), self._access.keys or ()
        self._entry = next(
            (e for e in entries if e.admits(key.public_data, self.address, now)), None
        )
        player = keyholder(key.public_data, username).id
        has_a_password = bool(self._access.password)
        is_known = player in self._already_in or (has_a_password and self._groups.lets_in(player))
        is_enough = self._access.is_open or self._entry is not None or is_known
        self._key = key.public_data if is_enough else None
        if not is_enough and has_a_password and not self._proved_key:
            self._only_prove(key)
            return True
        return is_enough

    def _only_prove(self, key: asyncssh.SSHKey) -> None:
        """The client signs with this key and is turned down all the same, so it goes on to the
        password. asyncssh has no other way to ask for both.
        """
        verify = key.verify

        def note_and_refuse(*signed: Any, **options: Any) -> bool:
            if verify(*signed, **options):
                self._proved_key = key.public_data
            return False

        vars(key)["verify"] = note_and_refuse

    def kbdint_auth_supported(self) -> bool:
        return self._access.is_open

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._key = None
        return self._access.is_open

    def password_auth_supported(self) -> bool:
        return self._access.is_open or self._access.password is not None

    async def validate_password(self, username: str, password: str) -> bool:
        self._key = None
        if self._password is None:
            return self._access.is_open
        try:
            if self._password.check(password, username[:100], self.address):
                self._gave_the_password = True
                return True
        except Refusal as refusal:
            self._tell(refusal.words)
        await asyncio.sleep(WRONG_PASSWORD_SECONDS)
        return False

    def _tell(self, words: Words) -> None:
        self.connection.send_auth_banner(f"{self._language.text(words)}\r\n")
