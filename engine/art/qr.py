"""A link as a QR code."""

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from segno import QRCode


@lru_cache(maxsize=64)
def qr_code(link: str) -> "QRCode":
    import segno

    # Capitals take less room, which keeps a link with an invitation small enough for 80x24.
    scheme, colon, rest = link.partition(":")
    parts = [scheme, colon + rest]
    return segno.make_qr(parts, error="l", boost_error=True)  # type: ignore[arg-type]
