"""A terminal emulator that answers questions, and decodes sixel and kitty graphics."""

import base64
import io
import re

from PIL import Image, ImageChops, ImageStat

from tests.support.emulator import Emulator, Stream
from tests.support.ssh import Terminal, eventually

CELL = (9, 20)
# What the real ones answer, by the question. The first of each is asked first.
ANSWERS = {
    "kitty": {
        b"a=q": b"\x1b_Gi=31;OK\x1b\\",
        b"[16t": b"\x1b[6;20;9t",
        b"[>0q": b"\x1bP>|kitty(0.26.5)\x1b\\",
        b"$qm": b"\x1bP1$r38:2:1:2:3m\x1b\\",
        b"[c": b"\x1b[?62;c",
        b"[5n": b"\x1b[0n",
    },
    "sixel": {
        b"[>0q": b"\x1bP>|XTerm(379)\x1b\\",
        b"$qm": b"\x1bP1$r0;38:2::1:2:3m\x1b\\",
        b"[c": b"\x1b[?63;1;2;4;6;9;15;16;22;28c",
        b"[?1;1;0S": b"\x1b[?1;0;1024S",
        b"[5n": b"\x1b[0n",
    },
    "konsole": {
        b"a=q": b"\x1b_Gi=31;OK\x1b\\",
        b"[16t": b"\x1b[6;20;9t",
        b"[>0q": b"\x1bP>|Konsole 22.12.3\x1b\\",
        b"[c": b"\x1b[?62;1;4c",
        b"[?1;1;0S": b"\x1b[?1;0;256S",
        b"[5n": b"\x1b[0n",
    },
    "tmux": {b"[>0q": b"\x1bP>|tmux 3.4\x1b\\", b"[c": b"\x1b[?1;2;4c", b"[5n": b"\x1b[0n"},
    "silent": {},
}
_SPECIAL = re.compile(rb"(\x1b[P_][^\x1b]*\x1b\\|\x1b\[(?:16t|>0q|c|5n|\?1;1;0S))")
_UNFINISHED = re.compile(rb"\x1b(?:[P_][^\x1b]*\x1b?|\[[\d;?>]*)?\Z")


def read_sixel(data):
    width, height, body = re.fullmatch(rb'\x1bP0;1;0q"1;1;(\d+);(\d+)(.*)\x1b\\', data).groups()
    image, palette, x, y = Image.new("RGB", (int(width), int(height))), {}, 0, 0
    pixels = image.load()
    for number, levels, repeat, code in re.findall(
        rb"#(\d+)(?:;2;(\d+;\d+;\d+))?|(?:!(\d+))?([?-~$-])", body
    ):
        if levels:
            palette[number] = tuple(round(int(n) * 2.55) for n in levels.split(b";"))
        elif number:
            colour = palette[number]
        elif code in b"$-":
            x, y = 0, y + 6 * (code == b"-")
        else:
            start, x = x, x + int(repeat or 1)
            for bit in (bit for bit in range(6) if code[0] - 63 >> bit & 1):
                for column in range(start, x):
                    pixels[column, y + bit] = colour
    return image


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other.convert("RGB"))).mean)


class _Screen(Emulator):
    def __init__(self, size, sixels):
        self._sixels = sixels
        super().__init__(*size)

    def draw(self, data):
        for x in range(self.cursor.x, self.cursor.x + len(data)):
            self._sixels.pop((x, self.cursor.y), None)
        super().draw(data)


class PixelTerminal(Terminal):
    """As in the real ones, text replaces sixel, and lies under kitty's pictures."""

    def __init__(self, kind, size=(80, 24), holding_back=False):
        super().__init__(size)
        self._sixels, self.images, self._placed, self._unread = {}, {}, {}, b""
        self.screen = _Screen(size, self._sixels)
        self._stream = Stream(self.screen)
        self._answers, self.holding_back, self.held_back = ANSWERS[kind], holding_back, b""
        self.picture_bytes, self._png = 0, b""

    def data_received(self, data, datatype):
        self.received += data
        data = self._unread + data
        cut = _UNFINISHED.search(data, max(0, data.rfind(b"\x1b", 0, -1)))
        data, self._unread = (data[: cut.start()], cut[0]) if cut else (data, b"")
        for number, part in enumerate(_SPECIAL.split(data)):
            if number % 2:
                self._special(part)
            else:
                self._stream.feed(part)

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.channel.change_terminal_size(width, height, width * CELL[0], height * CELL[1])

    def release(self):
        self.holding_back, held, self.held_back = False, self.held_back, b""
        self.type(held)

    @property
    def tiles(self):
        """The pixels on show, for each cell that has any."""
        tiles = dict(self._sixels)
        for placed in self._placed.values():
            tiles |= placed
        return tiles

    @property
    def bare(self):
        """The cells that wait for a picture."""
        cells = ((x, y, c) for y, row in self.screen.buffer.items() for x, c in row.items())
        return {(x, y) for x, y, cell in cells if cell.bg == "303030"} - self.tiles.keys()

    @property
    def left_behind(self):
        return {(x, y) for x, y in self.tiles if self.screen.buffer[y][x].bg != "303030"}

    async def is_sharp(self):
        await eventually(lambda: self.tiles and not self.bare, lambda: self.text)
        assert not self.left_behind

    def shows_as_pixels(self, image, x, y):
        """How far the cells from here on are from this image, at worst, from 0 to 255."""
        tiles, whole = self.tiles, _in_tiles(image, x, y)
        assert len(whole.keys() - tiles.keys()) < 12, "only its labels may cover it"
        return max(difference(tile, tiles[at]) for at, tile in whole.items() if at in tiles)

    def _special(self, code):
        at = self.screen.cursor.x, self.screen.cursor.y
        if code.startswith(b"\x1bP0;1;0q"):
            self.picture_bytes += len(code)
            self._sixels.update(_in_tiles(read_sixel(code), *at))
        elif code.startswith(b"\x1b_G") and b"a=q" not in code:
            keys, _, payload = code[3:-2].decode().partition(";")
            self.picture_bytes += len(payload)
            self._kitty(dict(each.split("=") for each in keys.split(",")), payload, at)
        else:
            self.held_back += b"".join(a for q, a in self._answers.items() if q in code)
            if self.held_back and not self.holding_back and not self.closed:
                self.release()

    def _kitty(self, keys, payload, at):
        assert len(payload) <= 4096
        action, image = keys.get("a"), keys.get("i")
        if action == "t":
            self._png, self._sending = "", image
        if payload:
            self._png += payload
        if keys.get("m") == "0":
            self.images[self._sending] = Image.open(io.BytesIO(base64.b64decode(self._png)))
        if action == "p":
            assert self.images[image].size == (int(keys["c"]) * CELL[0], int(keys["r"]) * CELL[1])
            self._placed[image, keys["p"]] = _in_tiles(self.images[image], *at)
        if action == "d":
            for one, placement in tuple(self._placed):
                if image in (None, one) and keys.get("p") in (None, placement):
                    del self._placed[one, placement]
            if keys["d"] == "I":
                del self.images[image]


def _in_tiles(image, x, y):
    (across, down), (width, height) = CELL, image.size
    assert (width % across, height % down) == (0, 0), "it would spill into other cells"
    return {
        (x + left // across, y + top // down): image.crop((left, top, left + across, top + down))
        for left in range(0, width, across)
        for top in range(0, height, down)
    }


async def pixel_terminal(clients, kind, name="ann", command=None, size=(80, 24), **options):
    window = (*size, size[0] * CELL[0], size[1] * CELL[1])
    return await clients.session(
        lambda: PixelTerminal(kind, size, **options),
        name,
        command,
        term_type="xterm-256color",
        term_size=window,
        env={"COLORTERM": "truecolor"} if kind == "konsole" else {},  # It does not answer that.
    )
