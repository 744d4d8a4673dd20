"""A client that asked for a terminal expects us to echo and edit its lines."""

import re

from gamenight.engine.words.text import graphemes, width
from gamenight.server.lines.conversation import LONGEST_LINE

_ESCAPE_SEQUENCE = re.compile(rb"\x1b(\[[0-?]*[@-~]|O.)?")
_LEAVING = b"\x03\x04"
_ERASING = b"\x08\x7f"
_LONGEST_CHARACTER = 12
"""In code points. An emoji may be joined from ten."""


class Echo:
    def __init__(self) -> None:
        self._line = bytearray()
        self._after_return = False
        self.hung_up = False

    def feed(self, data: bytes) -> tuple[bytes, bytes]:
        """What to show the typist, and the lines that they finished."""
        shown, lines = bytearray(), bytearray()
        for byte in _ESCAPE_SEQUENCE.sub(b"", data[: 2 * LONGEST_LINE]):
            if byte in _LEAVING:
                self.hung_up = True
            elif byte == ord("\r") or (byte == ord("\n") and not self._after_return):
                lines += self._line + b"\n"
                shown += b"\n"
                self._line.clear()
            elif byte in _ERASING and self._line:
                shown += b"\b \b" * self._erase()
            elif byte >= ord(" ") and byte not in _ERASING and len(self._line) <= LONGEST_LINE:
                self._line.append(byte)
                shown.append(byte)
            self._after_return = byte == ord("\r")
        return bytes(shown), bytes(lines)

    def _erase(self) -> int:
        """Take the last character off the line. Returns how many cells it took on the screen."""
        text = self._line.decode(errors="ignore")
        last = text[-1:] if text[-1:].isascii() else graphemes(text[-_LONGEST_CHARACTER:])[-1]
        self._line[:] = text.removesuffix(last).encode()
        return max(1, width(last))
