"""A link as a QR code."""

from functools import lru_cache


@lru_cache(maxsize=64)
def modules_of(link: str, margin: int) -> tuple[tuple[int, ...], ...]:
    """Rows of 1 for dark and 0 for light."""
    import segno

    # Capitals take less room, which keeps a link with an invitation small enough for 80x24.
    scheme, colon, rest = link.partition(":")
    parts = [scheme, colon + rest]
    code = segno.make_qr(parts, error="l", boost_error=True)  # type: ignore[arg-type]
    return tuple(map(tuple, code.matrix_iter(border=margin)))
