"""Who a player is. Their id is a hash, so storage holds no key and no rejoin code."""

import hashlib
import secrets
from dataclasses import dataclass, field

CODE_CHARACTERS = "BCDFGHJKMNPQRSTVWXZ23456789"


@dataclass(frozen=True)
class Player:
    id: str
    rejoin_code: str | None = field(default=None, repr=False)
    marks: tuple[str, ...] = ()
    """What else a ban can know a keyholder by: their name in any case, and then their key."""


LOCAL = Player("local")
"""Whoever sits at the machine that owns the data folder."""


def keyholder(public_key: bytes, user: str) -> Player:
    """Two user names with one key are two players."""

    def digest(name: str) -> str:
        return "key:" + hashlib.sha256(name.encode() + b"\0" + public_key).hexdigest()[:32]

    return Player(digest(user), marks=(digest(user.casefold()), digest("\0")))


def random_code(length: int, characters: str = CODE_CHARACTERS) -> str:
    return "".join(secrets.choice(characters) for _ in range(length))


def code_from(digest: bytes) -> str:
    code = "".join(CODE_CHARACTERS[each % len(CODE_CHARACTERS)] for each in digest[:10])
    return f"{code[:5]}-{code[5:]}"


def guest(rejoin_code: str | None = None) -> Player:
    """The guest whom a code stands for, or a new guest with a new code."""
    if rejoin_code is None:
        rejoin_code = random_code(10)
    code = "".join(filter(str.isalnum, rejoin_code)).upper()
    digest = hashlib.sha256(code.encode()).hexdigest()[:32]
    return Player(f"guest:{digest}", f"{code[:5]}-{code[5:]}")
