"""Colours. Colour never carries a meaning alone: there is always a letter or a mark with it."""

from dataclasses import dataclass

from gamenight.tui.widgets.canvas import Ink

DARK = 0x14110F
GOOD = Ink(0x87D787, bold=True)
BAD = Ink(0xFF8787, bold=True)

FIGURES = (
    0xFF8787, 0x5FAFFF, 0xFFD75F, 0x87D787, 0xD787FF,
    0x5FD7D7, 0xFFAF5F, 0xFFAFD7, 0xD7D7D7, 0xAFAF5F,
)  # fmt: skip


@dataclass(frozen=True)
class Palette:
    paper: int
    panel: int
    text: Ink
    strong: Ink
    dim: Ink
    accent: Ink
    chosen: Ink


def _palette(paper: int, panel: int, text: int, dim: int, accent: int) -> Palette:
    inks = Ink(text), Ink(text, bold=True), Ink(dim), Ink(accent, bold=True)
    return Palette(paper, panel, *inks, chosen=Ink(DARK, accent, bold=True))


EVENING = _palette(0x181A20, 0x2A2D36, 0xE8E8EE, 0x9A9EA8, 0xFFD75F)
WARM = _palette(0x221B18, 0x382E29, 0xFFF0DC, 0xB0A094, 0xFFAF5F)
ASH = _palette(0x1A1A1A, 0x2E2C2A, 0xDEDAD2, 0x9A958C, 0xE08A50)
