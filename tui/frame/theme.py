"""Colours. Colour never carries a meaning alone: there is always a letter or a mark with it."""

from dataclasses import dataclass
from functools import cache

from textual.theme import Theme

from gamenight.tui.terminal.canvas import Ink

DARK = 0x14110F
GOOD = Ink(0x87D787, bold=True)
BAD = Ink(0xFF8787, bold=True)
HINT = Ink(0x87D7D7)

FIGURES = (
    0xFF8787, 0x5FAFFF, 0xFFD75F, 0x87D787, 0xD787FF,
    0x5FD7D7, 0xFFAF5F, 0xFFAFD7, 0xD7D7D7, 0xAFAF5F,
)  # fmt: skip


def colour_of(seat: int) -> int:
    """At a large table the colours come round again, and figures differ by their letters."""
    return FIGURES[seat % len(FIGURES)]


@dataclass(frozen=True, eq=False)
class Palette:
    """A theme, as inks for painting. `theme_of` gives the stylesheets the same colours."""

    name: str
    paper: int
    panel: int
    text: Ink
    strong: Ink
    dim: Ink
    accent: Ink
    chosen: Ink


def palette_of(name: str, paper: int, panel: int, text: int, dim: int, accent: int) -> Palette:
    inks = Ink(text), Ink(text, bold=True), Ink(dim), Ink(accent, bold=True)
    return Palette(name, paper, panel, *inks, chosen=Ink(DARK, accent, bold=True))


EVENING = palette_of("evening", 0x181A20, 0x2A2D36, 0xE8E8EE, 0x9A9EA8, 0xFFD75F)


def theme_of(palette: Palette) -> Theme:
    def css(colour: int) -> str:
        return f"#{colour:06x}"

    return Theme(
        palette.name,
        primary=css(palette.accent.colour),
        accent=css(palette.accent.colour),
        foreground=css(palette.text.colour),
        background=css(palette.paper),
        surface=css(palette.panel),
        panel=css(palette.panel),
        success=css(GOOD.colour),
        error=css(BAD.colour),
        variables={"theme": palette.name, "text-muted": css(palette.dim.colour)},
    )


@cache
def variables_of(palette: Palette) -> dict[str, str]:
    theme = theme_of(palette)
    return theme.to_color_system().generate() | theme.variables
