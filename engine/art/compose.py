"""Painting art as an image. A scene holds Python's lock while it is drawn."""

import io

from PIL import Image, ImageOps
from resvg_py import svg_to_bytes

from gamenight.engine.art.art import PHOTO_SIDE, Art, Photo
from gamenight.engine.art.scenes.staging import scene_svg

_FACES = (0.5, 0.35)
"""What to keep of a photo that is cropped: people's heads are above the middle."""


def compose(
    art: Art, width: int, height: int, *, mat: int | None = None, bold: bool = False
) -> Image.Image:
    """A photo fills the image, or lies whole on a `mat` of that colour. `bold` is for cells.

    It raises for art that cannot be painted, as in a damaged replay.
    """
    if isinstance(art, Photo):
        return _photo(art, (width, height), mat)
    png = svg_to_bytes(scene_svg(art, width, height, bold=bold), skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("RGB")


def _photo(photo: Photo, size: tuple[int, int], mat: int | None) -> Image.Image:
    with Image.open(io.BytesIO(photo.jpeg.data), formats=["JPEG"]) as image:
        if max(image.size) > PHOTO_SIDE:
            raise ValueError("larger than any photo that gamenight keeps")
        image.draft("RGB", (2 * size[0], 2 * size[1]))
        if mat is None:
            return ImageOps.fit(image.convert("RGB"), size, centering=_FACES)
        return ImageOps.pad(image.convert("RGB"), size, color=f"#{mat:06x}")
