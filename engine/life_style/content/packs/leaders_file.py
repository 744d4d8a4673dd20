"""Reading what a leader gives a group: a pack of any kind, or one photo."""

from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from msgspec import json

from gamenight.engine.art.art import Jpeg, Photo
from gamenight.engine.game.for_groups import Content
from gamenight.engine.life_style.content.packs import photos, verdict
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.life_style.content.packs.listing import File, Report, is_photo
from gamenight.engine.life_style.content.packs.stored import stored
from gamenight.engine.life_style.rules import cards
from gamenight.engine.life_style.rules.cards import Pack, Picture
from gamenight.engine.reading.files import read_bytes
from gamenight.engine.words.refusal import Refusal

MOST_PHOTOS = 200
"""As many as a group holds. A pack with more is sampled."""


def read(path: Path) -> Content:
    """Where the file lies on this machine is left out of all that is said. Raises `Refusal`."""
    path, report = path.absolute(), Report()

    def by_its_name(line: str) -> str:
        return line.replace(str(path), path.name)

    with TemporaryDirectory(prefix="gamenight-") as cache:
        try:
            if is_one_photo(path):
                pack = _of_one_photo(path, Path(cache))
            else:
                pack = read_pack(path, Path(cache), lambda *_: None, report, MOST_PHOTOS)
        except Refusal as refusal:
            raise Refusal(by_its_name(str(refusal))) from None
        arts = dict.fromkeys(each.art for deck in pack.decks for each in deck.every_picture)
        jpegs = tuple(Jpeg.of(art.jpeg.data) for art in arts if isinstance(art, Photo))
    report.faults = [*map(by_its_name, report.faults)]
    report.notes = [*map(by_its_name, report.notes)]
    lines = (
        verdict.headline(pack, report),
        *map(verdict.contents, pack.decks),
        *verdict.remarks(report),
        *verdict.faults(report),
    )
    file = stored(pack)
    return Content(pack.name, json.encode(file), jpegs, (file.mark,), lines)


def is_one_photo(path: Path) -> bool:
    return is_photo(path.name) and not path.is_dir()


def _of_one_photo(path: Path, cache: Path) -> Pack:
    file = File(PurePosixPath(path.name), str(path), "", partial(read_bytes, path))
    jpeg, caption = photos.photo_of(file, cache)
    [(text, translations)] = photos.told_apart([caption])
    picture = Picture(jpeg.digest, text, Photo(jpeg), (), translations)
    return Pack(photos.shortened(path.name), (cards.deck(cards.BROUGHT, (), [picture]),))
