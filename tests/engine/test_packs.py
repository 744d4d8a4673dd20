import io
import shutil
import sys
from random import Random

import pillow_heif
import pytest
from PIL import Image

from gamenight.engine import Refusal, games, play_out
from gamenight.engine.art import Photo
from gamenight.engine.content.packs import folder as reader
from gamenight.engine.content.packs import photos
from tests.support.fuzz import mutations
from tests.support.process import SAMPLES

QUESTIONS = 'category,question\nTrips,Which café was best?\nTrips,"Awful then, funny now?"\n'


@pytest.fixture
def folder(tmp_path):
    (trips := tmp_path / "family" / "Trips").mkdir(parents=True)
    for number in range(5):
        Image.new("RGB", (40, 30), (50 * number, 0, 0)).save(trips / f"day_{number}.jpg")
    (trips.parent / "questions.csv").write_text(QUESTIONS, encoding="utf-8")
    return trips.parent


def read(folder, progress=lambda *_: None):
    return reader.read_pack(folder, folder.parent / "cache", progress)


def captions(pack):
    return [card.front.caption for card in pack.decks[0].pictures]


def thumbnail(path):
    return Image.open(io.BytesIO(photos.thumbnail(path, path.parent / "cache")))


def played(pack, **options):
    game = games(packs=[pack])["life-style"]
    bots = [each.choose for each in game.characters[:3]]
    return play_out(game, bots, 0, options).results


def test_a_version_1_pack_still_opens(tmp_path):
    pack = read(shutil.copytree(SAMPLES / "pack-1", tmp_path / "pack-1"))
    food, holidays = pack.decks
    assert food.questions[0].questions[0].text == "Which would you bring to a family picnic?"
    assert holidays.category.name == "Our Holidays"
    assert "The year it never stopped" in [card.front.caption for card in holidays.pictures]


def test_photos_are_captioned_by_file_name_or_by_pictures_csv(folder):
    rows = "File;Caption;Traits\nTRIPS\\Day_0.JPG;The ferry;Calm, cozy\nday_1;Rain\n"
    (folder / "Pictures.CSV").write_text(rows)
    pack = read(folder)
    assert captions(pack) == ["The ferry", "Rain", "Day 2", "Day 3", "Day 4"]
    assert pack.decks[0].pictures[0].front.traits == ("calm", "cosy")


SEMICOLONS = "category;question\nTrips;Which café was best?\nTrips;Awful then, funny now?\n"
SAVED_AS = {
    "semicolons": SEMICOLONS.encode(),
    "tabs": SEMICOLONS.replace(";", "\t").encode(),
    "sep line": f"sep=;\n{SEMICOLONS}".encode(),
    "byte-order mark": QUESTIONS.encode("utf-8-sig"),
    "windows-1252": QUESTIONS.encode("cp1252"),
    "utf-16": QUESTIONS.encode("utf-16"),
    "utf-16 with no mark": QUESTIONS.encode("utf-16-le"),
    "crlf": QUESTIONS.replace("\n", "\r\n").encode(),
    "capitals": QUESTIONS.replace("category,q", "CATEGORY, Q").replace("Trips", "TRIPS").encode(),
    "empty rows": QUESTIONS.replace("\n", "\n,\n\n").encode(),
    "title": f"Our questions,\n\n{QUESTIONS}".encode(),
    "empty columns": QUESTIONS.replace("\n", ",,\n").encode(),
    "decomposed accents": QUESTIONS.replace("é", "e\u0301").encode(),
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_a_sheet_reads_the_same_however_it_was_saved(folder, saved):
    clean = read(folder)
    (folder / "questions.csv").write_bytes(saved)
    assert read(folder) == clean
    assert clean.decks[0].questions[0].questions[0].text == "Which café was best?"


def test_stray_files_are_ignored_and_capital_extensions_count(folder):
    clean = read(folder)
    for stray in (".DS_Store", "Trips/._day_0.jpg", "Trips/Thumbs.db", "Trips/clip.mov"):
        (folder / stray).write_bytes(b"\0junk")
    (folder / "Trips/day_0.jpg").rename(folder / "Trips/day_0.JPG")
    assert read(folder) == clean


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".heic"])
def test_a_phones_photo_comes_out_upright_and_without_its_metadata(tmp_path, suffix):
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Secret camera"})
    Image.new("RGB", (80, 40), "red").save(path := tmp_path / f"a{suffix}", exif=exif.tobytes())
    small = thumbnail(path)
    assert (small.size, dict(small.getexif())) == ((40, 80), {})


def test_transparency_becomes_white(tmp_path):
    Image.new("RGBA", (8, 8), (0, 0, 0, 0)).save(path := tmp_path / "a.png")
    assert thumbnail(path).getpixel((4, 4)) == (255, 255, 255)


def test_50_megapixels_are_fine_and_130_are_past_the_limit(tmp_path):
    Image.new("L", (8660, 5773)).save(path := tmp_path / "a.jpg")
    assert thumbnail(path).size == (256, 171)
    Image.new("1", (13000, 10000)).save(path := tmp_path / "b.png")
    with pytest.raises(Refusal, match=r"b\.png: more than the limit of 120 megapixels"):
        thumbnail(path)


def test_heic_without_its_extra_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    (path := tmp_path / "a.HEIC").write_bytes(b"x")
    with pytest.raises(Refusal, match=r"a\.HEIC: HEIC photos need the heic extra"):
        thumbnail(path)


def test_thumbnails_are_made_once_with_progress(folder, monkeypatch):
    steps = []
    first = read(folder, lambda *step: steps.append(step))
    monkeypatch.delattr(photos, "_make")
    assert read(folder) == first
    assert steps == [(done, 5) for done in range(1, 6)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("questions.csv", "a,b\n1,2\n", r"questions\.csv: no header row"),
        ("questions.csv", QUESTIONS + 'Trips,"Open\n', r"questions\.csv, row 4: a quotation mark"),
        ("questions.csv", QUESTIONS + "Trips,One, two?\n", "row 4: more cells than headings"),
        ("questions.csv", QUESTIONS + "Trips,\n", "row 4: a question cannot be empty"),
        ("questions.csv", QUESTIONS + ",Why?\n", "row 4: the category is missing"),
        ("questions.csv", QUESTIONS + f"Trips,{'x' * 141}", "row 4: a question can be at most 140"),
        ("questions.csv", QUESTIONS + "Pets,Why?\n", "Pets has 0 photos, and a round deals 5"),
        ("questions.csv", "category,question\n", "Trips has photos but no question"),
        ("questions.csv", "category,question,traits\nTrips,Why?,wet", "row 2: unknown trait “wet”"),
        ("questions.csv", QUESTIONS + "Trips,Why?\n" * 2000, "limit of 2000 questions"),
        ("questions.csv", "x" * 2**22, "larger than the limit of 2 MB"),
        ("pictures.csv", "file,caption\n../x.jpg,X", "row 2: the path .* leaves the pack's folder"),
        ("pictures.csv", "file,caption\n/x.jpg,X", "row 2: the path .* leaves the pack's folder"),
        ("pictures.csv", "file,caption\nnope.jpg,X", "row 2: no photo is called “nope.jpg”"),
        ("Trips/day_0.jpg", "not a photo", r"day_0\.jpg: this photo is damaged"),
        ("format.txt", "2", "reads packs of format 1"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_mistake_gets_its_file_its_row_and_its_cause(folder, name, content, message):
    (folder / name).write_text(content, encoding="utf-8")
    with pytest.raises(Refusal, match=message):
        read(folder)


def test_a_link_may_not_leave_the_folder(folder):
    (folder / "Trips/out.jpg").symlink_to(shutil.copy(folder / "Trips/day_0.jpg", folder.parent))
    with pytest.raises(Refusal, match=r"out\.jpg: this link leaves"):
        read(folder)


def test_a_pack_plays_alone_and_bots_make_no_claims_without_traits(folder):
    results = played(read(folder), packs=["family"])
    assert {result.question.category.name for result in results} == {"Trips"}
    assert {result.answer.why for result in results} == {""}


def test_a_pack_mixes_with_the_built_in_box(folder):
    results = played(read(folder), categories=["trips", "vacation"], rounds=11, finish=60)
    assert {result.question.category.key for result in results} == {"trips", "vacation"}


def test_questions_alone_borrow_the_built_in_pictures(folder):
    shutil.rmtree(folder / "Trips")
    (folder / "questions.csv").write_text("category,question\nEAT AND DRINK,Why?\n")
    results = played(read(folder), packs=["family"])
    assert {result.question.text for result in results} == {"Why?"}
    assert results[0].pictures[0].id.startswith("eat-drink/")


def test_photos_alone_borrow_the_built_in_questions(folder):
    (folder / "questions.csv").unlink()
    (folder / "Trips").rename(folder / "vacation")
    results = played(read(folder), packs=["family"])
    assert all(isinstance(picture.art, Photo) for each in results for picture in each.pictures)


@pytest.mark.parametrize("name", ["questions.csv", "pictures.csv", "Trips/day_0.jpg"])
def test_a_fuzzed_pack_plays_or_is_refused(folder, name):
    (folder / "pictures.csv").write_text("file,caption,traits\nday_0.jpg,The ferry,calm\n")
    refused = 0
    for data in mutations((folder / name).read_bytes(), Random(name), 100):
        (folder / name).write_bytes(data)
        try:
            assert played(read(folder), packs=["family"], rounds=1)
        except Refusal:
            refused += 1
    assert 0 < refused < 100
