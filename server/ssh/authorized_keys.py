"""OpenSSH's authorized_keys file. An option means what sshd(8) says, or its line is refused."""

import ipaddress
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path

import asyncssh

from gamenight.engine.reading.files import read_text
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

_OPTION = re.compile(r'([\w-]+)(?:="((?:\\"|[^"])*)")?(,|[ \t]+)')
_DATES = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
_TERMINAL = {"restrict": False, "no-pty": False, "pty": True}
# These limit or allow what no player can do anyway. sshd, too, ignores `environment` by default.
_MOOT = {
    *("environment", "permitlisten", "permitopen", "tunnel"),
    *(f"{no}{what}" for no in ("", "no-") for what in ("agent-forwarding", "port-forwarding")),
    *(f"{no}{what}" for no in ("", "no-") for what in ("x11-forwarding", "user-rc")),
}
_UNSUPPORTED = {"cert-authority", "command", "no-touch-required", "principals", "verify-required"}


@dataclass(frozen=True)
class AuthorizedKey:
    key: bytes
    sources: tuple[str, ...] = ()
    expires: float = float("inf")
    terminal: bool = True

    def admits(self, key: bytes, address: str, date: float) -> bool:
        matching = [each for each in self.sources if _matches(each.lstrip("!"), address)]
        from_here = not self.sources or (matching and all(each[0] != "!" for each in matching))
        return key == self.key and bool(from_here) and date <= self.expires


def read_authorized_keys(path: Path) -> tuple[AuthorizedKey, ...]:
    entries = []
    for number, line in enumerate(map(str.strip, read_text(path, 2**20).split("\n")), 1):
        if line and not line.startswith("#"):
            try:
                entries.append(_entry(line))
            except Refusal as refusal:
                raise Refusal(f"{path}, line {number}: {refusal}") from None
    if not entries:
        raise Refusal(f"{path}: no OpenSSH public key was found in this file.")
    return tuple(entries)


def _entry(line: str) -> AuthorizedKey:
    options = [] if _key(line) else list(_options(line))
    if not (key := _key(line[options[-1].end() :] if options else line)):
        raise Refusal("this is not an OpenSSH public key, or its options are not well formed.")
    entry = AuthorizedKey(key)
    for option in options:
        name, value = option[1].lower(), option[2]
        if name == "from" and value and not entry.sources:
            entry = replace(entry, sources=tuple(map(_source, value.lower().split(","))))
        elif name == "expiry-time" and value:
            entry = replace(entry, expires=min(entry.expires, _date(value)))
        elif name in _TERMINAL and value is None:
            entry = replace(entry, terminal=_TERMINAL[name])
        elif name in _UNSUPPORTED:
            raise Refusal(f"gamenight cannot honour the option {name}. Remove it, or this line.")
        elif name not in _MOOT:
            raise Refusal(
                f"the option {quoted(option[1])} is unknown, repeated or has a bad value."
            )
    return entry


def _options(line: str) -> Iterator[re.Match[str]]:
    option = _OPTION.match(line)
    while option:
        yield option
        option = _OPTION.match(line, option.end()) if option[3] == "," else None


def _key(text: str) -> bytes | None:
    try:
        return asyncssh.import_public_key(" ".join(text.split()[:2])).public_data
    except (asyncssh.KeyImportError, ValueError):
        return None


def _source(pattern: str) -> str:
    bare = pattern.removeprefix("!")
    if re.fullmatch(r"[\d.*?]+|[\da-f:*?]*:[\da-f:.*?]*", bare) and {"*", "?"} & set(bare):
        return pattern
    try:
        ipaddress.ip_network(bare)
    except ValueError:
        cause = "is not an address, a network or a pattern of addresses. Names are not looked up"
        raise Refusal(f"in from=, {quoted(pattern)} {cause}.") from None
    return pattern


def _matches(pattern: str, address: str) -> bool:
    if {"*", "?"} & set(pattern):
        return fnmatchcase(address, pattern)
    return ipaddress.ip_address(address) in ipaddress.ip_network(pattern)


def _date(text: str) -> float:
    """In the system's time zone, unless it ends in Z."""
    digits = text.upper().removesuffix("Z")
    try:
        date = datetime.strptime(digits, _DATES[len(digits)])
        return (date if digits == text else date.replace(tzinfo=UTC)).timestamp()
    except (KeyError, ValueError, OverflowError, OSError):
        raise Refusal(f"expiry-time {quoted(text)} is not YYYYMMDD[HHMM[SS]][Z].") from None
