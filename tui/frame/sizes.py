"""The sizes at which screens change their layout. Stylesheets know them as classes."""

from textual.geometry import Size

SMALLEST = Size(40, 18)
NARROW = 76
"""Below this many columns, screens stack what they would put side by side."""
WIDE = 110
"""From here there is room for a third thing beside two."""
CRAMPED = 20
"""Below this many rows, no line is kept empty for a hint."""
TALL = 28
ROOMY = 36
VAST = 46


def is_too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


def size_classes(size: Size) -> dict[str, bool]:
    return {
        "-too-small": is_too_small(size),
        "-narrow": size.width < NARROW,
        "-wide": size.width >= WIDE,
        "-cramped": size.height < CRAMPED,
        "-tall": size.height >= TALL,
        "-roomy": size.height >= ROOMY,
        "-vast": size.height >= VAST,
    }
