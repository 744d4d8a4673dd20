"""The terminal emulator pyte, with short cuts for what makes up nearly all of a frame.

pyte takes a character at a time, which costs more than it does to draw the frame. Here colours,
cursor moves and runs of narrow characters are taken whole, and all else is left to pyte.
"""

import re
from functools import lru_cache
from operator import attrgetter

import pyte
from pyte import charsets, modes
from wcwidth import wcwidth

_COLOUR_OR_MOVE = re.compile(r"(\x1b\[[0-9;]*[mH])")
_remembered = lru_cache(50_000)


class Emulator(pyte.Screen):
    def draw(self, data):
        cursor = self.cursor
        cells = _narrow_cells(data, cursor.attrs)
        usual = modes.IRM not in self.mode and not self.charset
        usual = usual and self.g0_charset is charsets.LAT1_MAP
        if usual and cells and cursor.x + len(cells) <= self.columns:
            self.buffer[cursor.y].update(enumerate(cells, cursor.x))
            self.dirty.add(cursor.y)
            cursor.x += len(cells)
        else:
            super().draw(data)

    def select_graphic_rendition(self, *codes):
        if modes.DECSCNM in self.mode:
            super().select_graphic_rendition(*codes)
        else:
            self.cursor.attrs = _restyled(self.cursor.attrs, codes)

    def rows(self):
        columns = range(self.columns)
        return [list(map(self.buffer[y].__getitem__, columns)) for y in range(self.lines)]

    def lines_of_text(self):
        return ["".join(map(attrgetter("data"), row)) for row in self.rows()]


class Stream(pyte.ByteStream):
    def feed(self, data):
        if not self.use_utf8 or b"\x1b%" in data:  # That code changes the encoding.
            super().feed(data)
            return
        screen = self.listener
        for number, piece in enumerate(_COLOUR_OR_MOVE.split(self.utf8_decoder.decode(data))):
            if not piece:
                continue
            if not self._taking_plain_text:  # It is in the middle of another code.
                pyte.Stream.feed(self, piece)
            elif number % 2 and piece[-1] == "m":
                screen.select_graphic_rendition(*_numbers(piece))
            elif number % 2:
                screen.cursor_position(*_numbers(piece))
            elif self._text_pattern.fullmatch(piece):
                screen.draw(piece)
            else:
                pyte.Stream.feed(self, piece)


@_remembered
def _numbers(code):
    return tuple(min(int(each or 0), 9999) for each in code[2:-1].split(";"))


@_remembered
def _cell(character, style):
    return style._replace(data=character)


@_remembered
def _narrow_cells(text, style):
    """None if any character does not take exactly one cell."""
    cells = {each: _cell(each, style) for each in set(text)}
    return tuple(map(cells.get, text)) if all(wcwidth(each) == 1 for each in cells) else None


_SCRATCH = pyte.Screen(1, 1)


@_remembered
def _restyled(style, codes):
    _SCRATCH.cursor.attrs = style
    _SCRATCH.select_graphic_rendition(*codes)
    return _SCRATCH.cursor.attrs
