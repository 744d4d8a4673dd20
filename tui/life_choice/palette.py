"""Life Choice's colours."""

from gamenight.tui.frame.theme import palette_of

ASH = palette_of("ash", 0x1A1A1A, 0x2E2C2A, 0xDEDAD2, 0x9A958C, 0xE08A50)
