"""Who gets in, and who they are once they do."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import asyncssh

from gamenight.engine.content.files import read_text
from gamenight.engine.game import Refusal
from gamenight.engine.table.identity import Identity, guest, keyholder
from gamenight.server.admission import Password

WRONG_PASSWORD_SECONDS = 1


@dataclass(frozen=True)
class Access:
    """Open to all unless it has a password or keys. With both, either lets a player in."""

    password: str | None = field(default=None, repr=False)
    keys: asyncssh.SSHAuthorizedKeys | None = None

    @property
    def is_open(self) -> bool:
        return self.password is None and self.keys is None

    def describe(self, reach: str) -> str:
        if self.is_open:
            return f"Open to {reach}, with no password."
        ways = ["the password"] * bool(self.password) + ["an authorized key"] * bool(self.keys)
        return f"Closed: players need {' or '.join(ways)}."


def read_authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    with suppress(ValueError):
        if text := read_text(path, 2**20):
            return asyncssh.import_authorized_keys(text)
    raise Refusal(f"{path}: no OpenSSH public key was found in this file.")


class Login(asyncssh.SSHServer):
    """One connection's login."""

    address: str
    connection: asyncssh.SSHServerConnection

    def __init__(self, access: Access, password: Password | None) -> None:
        self._access, self._password = access, password
        # A key is offered before it is proved, so every other way in must forget it.
        self._key: bytes | None = None

    def identity(self) -> Identity:
        user = self.connection.get_extra_info("username")
        return keyholder(self._key, user) if self._key else guest()

    def public_key_auth_supported(self) -> bool:
        return self._access.is_open or self._access.keys is not None

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        keys = self._access.keys
        self._key = key.public_data
        listed = keys is not None and keys.validate(key, self.address, self.address) is not None
        return self._access.is_open or listed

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
            if self._password.check(password, self.address):
                return True
        except Refusal as refusal:
            self.connection.send_auth_banner(f"{refusal}\r\n")
        await asyncio.sleep(WRONG_PASSWORD_SECONDS)
        return False
