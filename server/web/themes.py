"""The light and the high-contrast theme of pages, worked out from the dark stylesheets.

A game sets its colours once, in properties such as `--paper` and `--accent`. Each `themes.css`
sees to the few colours that are written out where they are used.
"""

import re
from collections.abc import Iterator

from gamenight.engine.table.record import Theme
from gamenight.tui.terminal.recolouring import ink_in, paper_in

_PAPERS = ("paper", "panel", "raised", "glow")
_INKS = ("text", "dim", "accent", "good", "bad", "hint", "seat")
_HARDEST_PAPER: dict[Theme, int] = {"light": 0x4A4A4A, "high-contrast": 0x383838}
"""In the dark theme. Words that stand out on what becomes of it do so on every usual paper."""

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")
_COLOUR = re.compile(r"--(\w+):\s*#([\da-fA-F]{6})\b")
_FILLED_WITH_AN_INK = re.compile(r"\b(background|fill): var\(--(accent|good|bad|seat)\)")


def with_themes(stylesheet: str) -> str:
    """What an ink fills stays bright in every theme, since dark words lie on it."""
    filled = _FILLED_WITH_AN_INK.sub(r"\1: var(--\2-fill, var(--\2))", stylesheet)
    return "\n".join((filled, *_themed_rules(stylesheet)))


def _themed_rules(stylesheet: str) -> Iterator[str]:
    for selectors, declarations in _RULE.findall(_COMMENT.sub("", stylesheet)):
        for theme in _HARDEST_PAPER:
            if colours := "".join(_recoloured(declarations, theme)):
                themed = (f"[data-theme={theme}] {each.strip()}" for each in selectors.split(","))
                yield f"{', '.join(themed)} {{{colours}}}"


def _recoloured(declarations: str, theme: Theme) -> Iterator[str]:
    for name, dark in _COLOUR.findall(declarations):
        if name in _PAPERS:
            yield f"--{name}: #{paper_in(theme, int(dark, 16)):06x};"
        elif name in _INKS:
            ink = ink_in(theme, int(dark, 16), _HARDEST_PAPER[theme], "words")
            yield f"--{name}: #{ink:06x}; --{name}-fill: #{dark};"
