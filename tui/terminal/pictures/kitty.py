"""Kitty's graphics protocol, with direct placement."""

from collections import OrderedDict
from itertools import count

_CHUNK = 4096
_MOST_HELD = 600


def _command(keys: str, payload: str = "") -> str:
    content = f"{keys},q=2;{payload}" if payload else f"{keys},q=2"
    return f"\x1b_G{content}\x1b\\"


def _in_chunks(action: str, png: str) -> str:
    starts = range(0, len(png), _CHUNK)
    keys = [f"m={int(at != starts[-1])}" for at in starts]
    keys[0] = f"{action},f=100,{keys[0]}"
    return "".join(map(_command, keys, (png[at : at + _CHUNK] for at in starts)))


def to_print(png: str, columns: int, rows: int) -> str:
    """A picture that scrolls away with the text around it."""
    return _in_chunks(f"a=T,c={columns},r={rows},C=1", png)


class Kitty:
    """What a terminal holds. A piece that it has been sent once is only placed again."""

    def __init__(self) -> None:
        self._held: OrderedDict[object, int] = OrderedDict()
        self._placed: dict[object, tuple[int, int]] = {}
        self._numbers = count(100)

    def holds(self, piece: object) -> bool:
        return piece in self._held

    def send(self, piece: object, png: str) -> str:
        self._held[piece] = image = next(self._numbers)
        return self._make_room() + _in_chunks(f"a=t,i={image}", png)

    def place(self, piece: object, spot: object, columns: int, rows: int) -> str:
        self._held.move_to_end(piece)
        image, placement = self._placed[spot] = self._held[piece], next(self._numbers)
        return _command(f"a=p,i={image},p={placement},c={columns},r={rows},C=1")

    def remove(self, spot: object) -> str:
        image, placement = self._placed.pop(spot)
        return _command(f"a=d,d=i,i={image},p={placement}")

    def remove_all(self) -> str:
        codes = _command("a=d,d=a") if self._placed else ""
        self._placed.clear()
        return codes

    def free_all(self) -> str:
        codes = _command("a=d,d=A") if self._held else ""
        codes += "".join(_command(f"a=d,d=I,i={image}") for image in self._held.values())
        self._held.clear()
        self._placed.clear()
        return codes

    def _make_room(self) -> str:
        if len(self._held) <= _MOST_HELD + len(self._placed):
            return ""
        shown = {image for image, _ in self._placed.values()}
        oldest = next(piece for piece, image in self._held.items() if image not in shown)
        return _command(f"a=d,d=I,i={self._held.pop(oldest)}")
