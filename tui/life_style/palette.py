"""Life Style's colours."""

from gamenight.tui.frame.theme import DARK, palette_of
from gamenight.tui.terminal.canvas import Ink

WARM = palette_of("warm", 0x221B18, 0x382E29, 0xFFF0DC, 0xB0A094, 0xFFAF5F)
HEAT = (
    Ink(0xB0A094, 0x382E29),
    Ink(0xFFF0DC, 0x54463E),
    Ink(DARK, 0xD7875F),
    Ink(DARK, 0xFFAF5F),
    Ink(DARK, 0xFFE787, bold=True),
)
"""From little to much."""
