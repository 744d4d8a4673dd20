import io
import struct

import pytest
from PIL import Image, ImageCms

from gamenight.engine import Refusal
from gamenight.engine.art.photos import prepare_photo
from tests.support.process import SAMPLES


def prepared(image, kind="JPEG", **options):
    image.save(saved := io.BytesIO(), kind, **options)
    return Image.open(io.BytesIO(prepare_photo(saved.getvalue()).jpeg))


def display_p3():
    """The sRGB profile, with the primaries of Display P3."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (at,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, at + 8, *(round(each * 65536) for each in xyz))
    return bytes(profile)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_phones_photo_comes_out_upright_and_without_its_metadata(kind):
    (exif := Image.Exif()).update({0x0112: 6, 0x010F: "Secret camera"})
    small = prepared(Image.new("RGB", (80, 40), "red"), kind, exif=exif.tobytes(), comment="x")
    assert (small.size, [marker for marker, _ in small.applist]) == ((40, 80), ["APP0"])


def test_a_heic_photo_comes_out_upright_and_without_its_metadata():
    """The sample lies on its side, with its red half on the left, and names a camera."""
    small = Image.open(io.BytesIO(prepare_photo((SAMPLES / "sideways.heic").read_bytes()).jpeg))
    assert (small.size, [marker for marker, _ in small.applist]) == ((40, 80), ["APP0"])
    assert small.getpixel((20, 10)) == pytest.approx((255, 0, 0), abs=8)


def test_a_damaged_heic_photo_is_refused():
    whole = (SAMPLES / "sideways.heic").read_bytes()
    for length in range(0, len(whole) - 100, 20):
        with pytest.raises(Refusal, match="this photo is damaged"):
            prepare_photo(whole[:length])


def test_a_tag_of_the_wrong_type_does_not_stop_a_rotation():
    tags = struct.pack(">HHIHH", 0x0112, 3, 1, 6, 0) + struct.pack(">HHI4s", 0x011A, 2, 4, b"abc")
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x02" + tags + bytes(4)
    assert prepared(Image.new("RGB", (80, 40)), exif=exif).size == (40, 80)


def test_colours_are_converted_through_their_profile():
    photo = prepared(Image.new("RGB", (16, 16), (234, 51, 35)), icc_profile=display_p3())
    assert photo.getpixel((8, 8)) == pytest.approx((255, 0, 0), abs=6)


def test_a_damaged_profile_is_passed_over():
    photo = prepared(Image.new("RGB", (16, 16), "blue"), icc_profile=b"junk")
    assert photo.getpixel((8, 8)) == pytest.approx((0, 0, 255), abs=2)


def test_transparency_becomes_white():
    assert prepared(Image.new("RGBA", (8, 8)), "PNG").getpixel((4, 4)) == (255, 255, 255)


@pytest.mark.parametrize("size", [(1, 65_536), (65_536, 1)])
def test_a_strip_past_the_limit_on_a_side_is_refused(size):
    with pytest.raises(Refusal, match="more than the limit of 65,535 pixels on a side"):
        prepared(Image.new("1", size), "PNG")
    assert prepared(Image.new("1", (1, 65_535)), "PNG").size == (1, 1280)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_200_megapixels_are_fine_and_225_are_past_the_limit():
    def grey(*size):
        Image.new("L", size, 128).save(saved := io.BytesIO(), "JPEG")
        return saved.getvalue()

    assert Image.open(io.BytesIO(prepare_photo(grey(16320, 12240)).jpeg)).size == (1280, 960)
    with pytest.raises(Refusal, match="more than the limit of 210 megapixels"):
        prepare_photo(grey(15000, 15000))
