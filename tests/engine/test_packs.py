import csv
import shutil
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import fmean
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from PIL import Image

from gamenight.engine import Refusal, games, play_out
from gamenight.engine.art import Photo
from gamenight.engine.content.files import as_text
from gamenight.engine.content.packs import folder as reader
from gamenight.engine.content.packs import listing, photos
from gamenight.engine.life_style.cards import CATEGORIES
from gamenight.engine.life_style.model import PickPile
from gamenight.engine.play import commands as c
from gamenight.server.cli.arguments import parse
from gamenight.server.cli.configure import configure
from tests.support.evening import Evening, play_until, seen
from tests.support.fuzz import mutations
from tests.support.process import SAMPLES, run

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


def report_on(folder):
    reader.read_pack(folder, folder.parent / "cache", lambda *_: None, report := reader.Report())
    return report


def fill(folder, names):
    for number, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (40, 30), (0, 9 * number, 99)).save(folder / name)
    return folder


def questions(deck):
    return list(dict.fromkeys(each.text for card in deck.questions for each in card.questions))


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


CODE_PAGES = [
    ("cp1250", "Które zdjęcie mówi o tobie najwięcej?"),
    ("cp1250", "Která fotka o tobě říká nejvíc?"),
    ("cp1251", "Какое фото говорит о тебе больше всего?"),
    ("cp1253", "Ποια φωτογραφία σε εκφράζει;"),
    ("cp1254", "Hangi fotoğraf seni en iyi anlatır?"),
    ("gbk", "哪张照片最能代表你？"),
    ("big5", "哪張照片最能代表你？"),
    ("cp932", "どの写真が一番あなたらしいですか？"),
    ("cp1252", "Who’s worth £5 – or “5 €”?"),
    ("cp1252", "Who is most naïve?"),
    ("cp1252", "Où es-tu allé à Noël ?"),
    ("cp1252", "Qual è la città più bella?"),
    ("cp1252", "Größte Überraschung?"),
    ("cp1252", "¿Dónde pasarías un año?"),
    ("cp1252", "Qual é a tua recordação favorita?"),
    ("cp1252", "Hvor vil du være på søndag?"),
    ("cp1252", "Björk or Søren?"),
]


@pytest.mark.parametrize(("code_page", "question"), CODE_PAGES)
def test_a_sheet_of_one_question_keeps_its_letters(folder, code_page, question):
    for encoding in (code_page, "utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
        sheet = f"category,question\r\nTrips,{question}\r\n"
        (folder / "questions.csv").write_bytes(sheet.encode(encoding))
        assert questions(read(folder).decks[0]) == [question]


def test_an_accent_at_the_end_of_a_long_sheet_is_kept(folder):
    (folder / "questions.csv").write_text(
        QUESTIONS.replace("\n", "\n" + f"{' ' * 999}\n" * 300, 1), "utf-8"
    )
    assert questions(read(folder).decks[0])[0] == "Which café was best?"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_the_format_is_read_however_it_was_saved(folder, encoding):
    clean = read(folder)
    (folder / "format.txt").write_bytes("1\r\n".encode(encoding))
    assert read(folder) == clean


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("password", ["é", "pässwörd", "¿Qué más?", "zdjêcie mówi", "ïàðîëü"])
def test_a_password_file_is_never_read_in_another_code_page(tmp_path, password, encoding):
    (path := tmp_path / "password").write_bytes(f"{password}\r\n".encode(encoding))
    assert configure(parse(["serve", "--password-file", str(path)])).password == password


@pytest.mark.parametrize("text", ["", "BMW or Audi?", "OTTO’s best", "~{ab~}", "a+b-c"])
def test_text_that_starts_like_another_kind_of_file_is_read(text):
    assert as_text(text.encode(), "notes") == text


def test_stray_files_are_ignored_and_capital_extensions_count(folder):
    clean = read(folder)
    for stray in (".DS_Store", "Trips/._day_0.jpg", "Trips/Thumbs.db", "Trips/clip.mov"):
        (folder / stray).write_bytes(b"\0junk")
    (folder / "Trips/day_0.jpg").rename(folder / "Trips/day_0.JPG")
    assert read(folder) == clean


def test_files_that_are_passed_over_are_counted(folder):
    for stray in ("notes.doc", "Trips/a.mov", "Trips/b.MOV", ".DS_Store"):
        (folder / stray).touch()
    assert report_on(folder).notes == ["Passed over 3 files: 2 .mov, 1 .doc."]


@pytest.mark.parametrize("place", ["", "2024/June/", "Rome/"])
def test_photos_and_nothing_else_play(tmp_path, place):
    pack = read(fill(tmp_path / "Italy", [f"{place}IMG_000{n}.jpg" for n in range(6)]))
    (deck,) = pack.decks
    assert (deck.category.name, captions(pack)) == ("Italy", [""] * 5)
    assert len(questions(deck)) >= 30
    assert len(played(pack, packs=["Italy"])) == 6


def test_photos_deep_in_a_categorys_folder_belong_to_it(folder):
    fill(folder, ["Trips/2024/June/Late.jpg"])
    (deck,) = read(folder).decks
    assert (deck.category.name, deck.pictures[0].front.caption) == ("Trips", "Late")


def test_a_stray_photo_does_not_spoil_a_pack(folder):
    clean = read(folder)
    assert read(fill(folder, ["cover.jpg"])) == clean
    assert not report_on(folder).faults


def test_a_folder_past_the_limit_is_sampled_the_same_each_time(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "MOST_PHOTOS", 10)
    folder = fill(tmp_path / "All", [f"Day {n}.png" for n in range(25)])
    assert len(read(folder).decks[0].pictures) * 2 == 10
    assert read(folder) == read(folder)
    assert report_on(folder).notes == ["Of its 25 photos, a sample of 10 plays."]


@pytest.mark.parametrize("form", ["xlsx", "txt", "zip", "zip of the folder"])
def test_a_pack_reads_the_same_in_any_form(folder, form):
    clean, sheet = read(folder), folder / "questions.csv"
    if form == "xlsx":
        (book := openpyxl.Workbook()).create_sheet("Ours")
        for row in csv.reader(QUESTIONS.splitlines()):
            book["Ours"].append(row)
        book.save(folder / "Questions.xlsx")
    elif form == "txt":
        (folder / "questions.txt").write_text("\r\n\r\n".join(questions(clean.decks[0])), "utf-16")
    else:
        root, base = (folder, ".") if form == "zip" else (folder.parent, folder.name)
        folder = Path(shutil.make_archive(folder, "zip", root, base))
    sheet.unlink()
    (deck,) = read(folder).decks
    assert questions(deck) == questions(clean.decks[0])
    assert [each.front.art for each in deck.pictures] == [
        each.front.art for each in clean.decks[0].pictures
    ]


@pytest.mark.parametrize("name", ["../out.jpg", "/out.jpg", "a\\..\\..\\out.jpg", "C:/out.jpg"])
def test_no_path_leaves_an_archive(tmp_path, name):
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(name, b"x")
    with pytest.raises(Refusal, match="leaves the archive"):
        read(tmp_path / "a.zip")


def test_archives_and_workbooks_have_limits_on_their_unpacked_size(folder, monkeypatch):
    (folder / "questions.csv").unlink()
    with ZipFile(bomb := folder / "questions.xlsx", "w", ZIP_DEFLATED) as archive:
        archive.writestr("questions.csv", bytes(21 * 2**20))
    with pytest.raises(Refusal, match="unpacks to more than the limit of 20 MB"):
        read(folder)
    with pytest.raises(Refusal, match="larger than the limit of 2 MB"):
        read(bomb)
    monkeypatch.setattr(listing, "LARGEST_UNPACKED", 2**20)
    with pytest.raises(Refusal, match="unpacks to more than"):
        read(bomb)


@pytest.mark.parametrize(
    ("name", "tags", "caption"),
    [
        ("PXL_20240612_101531123.MP", {}, "June 2024"),
        ("WhatsApp Image 2023-12-24 at 18.02.11", {}, "December 2023"),
        ("IMG_0042", {0x010E: "The ferry"}, "The ferry"),
        (
            "DSC01234",
            {0x010E: "OLYMPUS DIGITAL CAMERA", 0x9003: "2019:03:02 10:00:00"},
            "March 2019",
        ),
        ("3F2504E0-4F89-11D3-9A0C-0305E82C3301", {}, ""),
        ("Rome 2024", {0x010E: "Another title"}, "Rome 2024"),
    ],
)
def test_a_cameras_file_name_is_no_caption(folder, name, tags, caption):
    (exif := Image.Exif()).update(tags)
    before = captions(read(folder))
    Image.new("RGB", (9, 9)).save(folder / "Trips" / f"{name}.jpg", exif=exif)
    (folder / "Trips/day_4.jpg").unlink()
    assert set(captions(read(folder))) - set(before) == {caption}


def test_a_pack_goes_on_without_what_cannot_be_read_and_names_the_cause(folder):
    clean = read(folder)
    (folder / "Trips/broken.jpg").write_text("not a photo")
    (folder / "Trips/out.jpg").symlink_to(shutil.copy(folder / "Trips/day_0.jpg", folder.parent))
    (folder / "Trips/round").symlink_to(folder / "Trips")
    assert read(folder) == clean
    link, broken = report_on(folder).faults
    assert "out.jpg: this link leaves" in link
    assert "broken.jpg: this photo is damaged" in broken


@pytest.mark.parametrize("name", ["Iphone.HEIC", "Iphone.jpg"])
def test_a_heic_photo_plays_whatever_it_is_called(folder, name):
    shutil.copy(SAMPLES / "sideways.heic", folder / "Trips" / name)
    (folder / "Trips/day_4.jpg").unlink()
    assert "Iphone" in captions(read(folder))


def test_the_example_pack_passes_with_its_photos_replaced(tmp_path):
    run("pack", "new", folder := tmp_path / "ours", check=True)
    shutil.rmtree(folder / "Our holidays")
    checked = run("pack", "check", fill(folder, [f"Italy/{n}.jpg" for n in range(5)]))
    assert checked.returncode == 0
    assert "Our Holidays: 2 questions, 5 photos" in checked.stdout
    assert "row 2: no photo is called" in checked.stdout


@pytest.mark.parametrize("piles", [(1,), (2,), (1, 2)])
def test_no_question_repeats_until_all_have_been_asked(folder, piles):
    (folder / "questions.csv").write_text(QUESTIONS + "Trips,And a third?\n", "utf-8")
    evening, asked = Evening(offered=games(packs=[read(folder)])), []
    people = evening.table(players=2, packs=["family"], rounds=2)
    for pile in islice(cycle(piles), 6):
        if seen(people[0]).status == "over":
            people[0].do(c.Start())
        next(each for each in people if seen(each).my_move).act(PickPile(pile))
        asked.append(seen(people[0]).match.view.phase.question.text)
        play_until(people, lambda table: not hasattr(table.match.view.phase, "question"))
    assert len(set(asked[:3])) == len(set(asked[3:])) == 3


def test_a_pack_that_is_mixed_with_the_box_comes_up_in_about_half_of_the_rounds(folder):
    game = games(packs=[read(folder)])["life-style"]
    bots = [each.choose for each in game.characters[:4]]
    rounds = [each for seed in range(50) for each in play_out(game, bots, seed).results]
    assert 0.4 < fmean(each.question.category.key == "trips" for each in rounds) < 0.6


def test_thumbnails_are_made_once_with_progress(folder, monkeypatch):
    steps = []
    first = read(folder, lambda *step: steps.append(step))
    monkeypatch.delattr(photos, "prepare_photo")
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
        ("questions.csv", "category,question,traits\nTrips,Why?,wet", "row 2: unknown trait “wet”"),
        ("questions.csv", QUESTIONS + "Trips,Why?\n" * 2000, "limit of 2000 questions"),
        ("questions.csv", "x" * 2**22, "larger than the limit of 2 MB"),
        ("pictures.csv", "file,caption\n../x.jpg,X", "row 2: the path .* leaves the pack's folder"),
        ("pictures.csv", "file,caption\n/x.jpg,X", "row 2: the path .* leaves the pack's folder"),
        (
            "Trips/day_0.jpg",
            "not a photo",
            r"day_0\.jpg: this photo is damaged.*Trips has 4 photos",
        ),
        ("questions.csv", QUESTIONS + "\0", "this is not a text file"),
        ("questions.csv", "PK\3\4" + "\0\1\2" * 30, "this is not a text file"),
        ("pictures.csv", "file\nday_0.jpg", "a column called caption and one called file"),
        ("format.txt", "1" + " " * 64, "larger than the limit of 64 bytes"),
        ("format.txt", "2", "reads packs of format 1"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_mistake_gets_its_file_its_row_and_its_cause(folder, name, content, message):
    (folder / name).write_text(content, encoding="utf-8")
    with pytest.raises(Refusal, match=message):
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


LONG_GAME = {"rounds": 40, "finish": 60}
LISTS = {
    "lines": ("questions.txt", "Why?\nWhy not?\n"),
    "no column": ("questions.csv", "question\nWhy?\nWhy not?\n"),
    "empty cells": ("questions.csv", "category,question\n,Why?\n,Why not?\n"),
    "any": ("questions.csv", "category,question\nANY,Why?\nAny category,Why not?\n"),
}


def list_of_questions(tmp_path, name="questions.txt", text="Why?\nWhy not?\n"):
    (folder := tmp_path / "list").mkdir()
    (folder / name).write_text(text, "utf-8")
    return folder


@pytest.mark.parametrize(("name", "text"), LISTS.values(), ids=LISTS)
def test_a_list_of_questions_is_played_with_pictures_of_every_category(tmp_path, name, text):
    results = played(read(list_of_questions(tmp_path, name, text)), packs=["list"], **LONG_GAME)
    assert {each.question.text for each in results} == {"Why?", "Why not?"}
    assert {each.question.category for each in results} == set(CATEGORIES)
    for each in results:
        assert all(p.id.startswith(f"{each.question.category.key}/") for p in each.pictures)


@pytest.mark.parametrize("packs", [["list"], None])
def test_a_question_for_any_category_keeps_to_those_that_the_table_plays(tmp_path, packs):
    pack, chosen = read(list_of_questions(tmp_path)), ["vacation", "eat-drink"]
    results = played(pack, packs=packs, categories=chosen, **LONG_GAME)
    assert {each.question.category.key for each in results} == set(chosen)
    asked = [each.question.text for each in results]
    assert asked.count("Why?") == (1 if packs is None else len(asked) // 2)


def test_any_is_not_a_category_that_a_table_can_choose(tmp_path):
    game = games(packs=[read(list_of_questions(tmp_path))])["life-style"]
    offered = game.box.offered(game.options_type(packs=("list",)))
    assert tuple(deck.category for deck in offered.values()) == CATEGORIES


def test_a_question_for_any_category_is_also_played_with_the_packs_photos(folder):
    (folder / "questions.csv").write_text(QUESTIONS + "any,Why?\n", "utf-8")
    results = played(read(folder), packs=["family"], categories=["trips", "vacation"], **LONG_GAME)
    keys = {each.question.category.key for each in results if each.question.text == "Why?"}
    assert keys == {"trips", "vacation"}


def test_a_folder_of_photos_called_any_is_a_category_like_another(folder):
    (folder / "Trips").rename(folder / "Any")
    (folder / "questions.csv").write_text(QUESTIONS.replace("Trips", "Any"), "utf-8")
    assert {each.question.category.key for each in played(read(folder), packs=["family"])} == {
        "any"
    }


def test_a_category_with_no_photos_is_told_the_names_of_the_built_in_ones(tmp_path):
    folder = list_of_questions(tmp_path, "questions.csv", "category,question\nFood,Why?\n")
    with pytest.raises(Refusal, match=r"Food has 0 photos.*write any, or one of: .*Eat & Drink"):
        read(folder)


def test_pack_check_says_where_a_list_of_questions_gets_its_pictures(tmp_path):
    checked = run("pack", "check", list_of_questions(tmp_path), "--preview", check=True)
    assert "Any category: 2 questions, 0 photos (pictures come from" in checked.stdout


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
