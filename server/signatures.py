"""What only this server can make. It all follows from the host key, and so outlasts a restart."""

import hmac
from base64 import b32encode
from hashlib import sha256
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import asyncssh


class Signatures:
    def __init__(self, host_key: "asyncssh.SSHKey") -> None:
        self._secret = sha256(b"cookies" + host_key.private_data).digest()

    def sign(self, message: str, length: int = 26) -> str:
        digest = hmac.digest(self._secret, message.encode(errors="replace"), "sha256")
        return b32encode(digest).decode()[:length]

    def of_the_server(self, password: str) -> str:
        """Its own invitation. A new password makes a new one."""
        return self.sign(f"lobby {password}", 16)

    def of_recap(self, match: str) -> str:
        """What makes a recap's address impossible to guess."""
        return self.sign(f"recap {match}", 20)

    def of_results(self, invitation: str, leader: str) -> str:
        return self.sign(f"results {invitation} {leader}", 20)

    def of_close_ups(self, table: str, player: str) -> str:
        return self.sign(f"pictures {table} {player}", 12)


def same(guess: str, right: str) -> bool:
    """In a time that tells nothing of how near the guess was."""
    return hmac.compare_digest(guess.encode(errors="replace"), right.encode())
