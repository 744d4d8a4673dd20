import csv
import json
import re
import shutil
from datetime import datetime
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import fmean
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from PIL import Image

from gamenight.engine import Refusal, play_out
from gamenight.engine.art.art import Photo
from gamenight.engine.life_style.content.packs import folder as reader
from gamenight.engine.life_style.content.packs import listing, photos
from gamenight.engine.life_style.content.packs.listing import Report
from gamenight.engine.life_style.rules.cards import CATEGORIES
from gamenight.engine.life_style.rules.model import PickPile
from gamenight.engine.reading.files import as_text
from gamenight.engine.session import commands as c
from gamenight.engine.words.languages import language_of
from gamenight.server.cli.arguments import parse
from gamenight.server.cli.configure import configure
from tests.support.evening import Evening, play_until, seen
from tests.support.fuzz import mutations
from tests.support.games import games_with
from tests.support.process import SAMPLES, run
from tests.support.sheets import workbook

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
    reader.read_pack(folder, folder.parent / "cache", lambda *_: None, report := Report())
    return report


def fill(folder, names):
    for number, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (40, 30), (0, 9 * number, 99)).save(folder / name)
    return folder


def questions(deck):
    return list(dict.fromkeys(each.text for card in deck.questions for each in card.questions))


def played(pack, **options):
    game = games_with(packs=[pack])["life-style"]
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
    ("cp1252", "Où es-tu allé à Noël et quelle était ta journée préférée ?"),
    ("cp1252", "Qual è la città più bella che hai visitato e perché ci torneresti?"),
    ("mac-roman", "¿Dónde pasarías un año?"),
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


@pytest.mark.parametrize(
    ("code_page", "question"),
    [
        ("cp1252", "Où es-tu allé à Noël ?"),
        ("cp1252", "Qual è la città più bella?"),
        ("mac-roman", "Was würde Oma wählen?"),
        ("mac-roman", "Which is Grandma’s favourite?"),
    ],
)
def test_a_short_sheet_keeps_its_letters_or_shows_the_guess(folder, code_page, question):
    (folder / "questions.csv").write_bytes(f"question\r{question}\r".encode(code_page))
    (found,), (note,) = questions(read(folder).decks[0]), report_on(folder).notes
    word = next(each for each in found.split() if not each.isascii())
    shown = rf"questions.csv: .* read as [\w-]+: “{re.escape(word)}”.* save it as UTF-8"
    assert found == question or re.search(shown, note)


def test_a_guess_at_an_encoding_is_never_fine_and_is_told_first(folder, tmp_path):
    rows = "".join(f"gone_{n},X\n" for n in range(4))
    (folder / "pictures.csv").write_text(f"file,caption\n{rows}")
    (folder / "translations.csv").write_bytes("original,de\nTrips,Ausflüge\n".encode("cp1252"))
    assert "read as Windows-1252: “Ausflüge”" in report_on(folder).in_brief("family")[0]
    (folder / "pictures.csv").unlink()
    said = run("pack", "check", folder, "--data-dir", tmp_path / "data", check=True).stdout
    assert "“Ausflüge”" in said
    assert "is fine" not in said


def test_a_guess_at_a_roads_encoding_is_never_fine(tmp_path):
    text = 'name = "Küstenstraße"\n[[stretch]]\ntiles = "F H L"'
    (road := tmp_path / "road.toml").write_bytes(text.encode("mac-roman"))
    (note,) = configure(parse(["serve", "--board", str(road)])).notes
    assert re.search("read as .*: “K.stenstra.e”.* save it as UTF-8", note)
    said = run("board", "check", road, check=True).stdout
    assert note in said
    assert "is fine" not in said


def test_a_column_may_be_named_after_its_category(folder):
    (folder / "questions.csv").write_text("Trips,Urlaub\nWhy?,Where?\nHow?,\n")
    found = {deck.category.name: questions(deck) for deck in read(folder).decks}
    assert found == {"Trips": ["Why?", "How?"], "Vacation": ["Where?"]}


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
    assert as_text(text.encode(), "notes", []) == text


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
    assert report_on(folder).unused == ["notes.doc", "Trips/a.mov", "Trips/b.MOV"]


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
    bomb = bomb.rename(folder / "bomb.zip")
    with pytest.raises(Refusal, match="larger than the limit of 2 MB"):
        read(bomb)
    monkeypatch.setattr(listing, "LARGEST_UNPACKED", 2**20)
    with pytest.raises(Refusal, match="unpacks to more than"):
        read(bomb)


@pytest.mark.parametrize(
    ("name", "tags", "caption"),
    [
        ("PXL_20240612_101531123.MP", {}, "12 Jun 2024"),
        ("WhatsApp Image 2023-12-24 at 18.02.11", {}, "24 Dec 2023"),
        ("IMG_0042", {0x010E: "The ferry"}, "The ferry"),
        (
            "DSC01234",
            {0x010E: "OLYMPUS DIGITAL CAMERA", 0x9003: "2019:03:02 10:00:00"},
            "2 Mar 2019",
        ),
        ("3F2504E0-4F89-11D3-9A0C-0305E82C3301", {}, ""),
        ("Bildschirmfoto 2023-06-04 um 17.28.12", {}, "4 Jun 2023"),
        ("Capture d’e\u0301cran 2023-06-04 a\u0300 17.28.12", {}, "4 Jun 2023"),
        ("Captura de pantalla 2023-06-04 a las 9.28.12", {}, "4 Jun 2023"),
        ("Schermata 2023-06-04 alle 17.28.12", {}, "4 Jun 2023"),
        ("截屏2023-06-04 下午5.28.12", {}, "4 Jun 2023"),
        ("IMG-20230604-WA0001", {0x9003: "0000:00:00 00:00:00"}, "4 Jun 2023"),
        ("Zrzut ekranu (12)", {}, ""),
        ("unnamed", {}, ""),
        ("Picture of Ann", {}, "Picture of Ann"),
        ("@the beach", {}, "@the beach"),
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
    evening, asked = Evening(offered=games_with(packs=[read(folder)])), []
    people = evening.table(players=2, packs=["family"], rounds=2)
    for pile in islice(cycle(piles), 6):
        if seen(people[0]).status == "over":
            people[0].do(c.Start())
        next(each for each in people if seen(each).my_move).act(PickPile(pile))
        asked.append(seen(people[0]).match.view.phase.question.text)
        play_until(people, lambda table: not hasattr(table.match.view.phase, "question"))
    assert len(set(asked[:3])) == len(set(asked[3:])) == 3


def test_a_pack_that_is_mixed_with_the_box_comes_up_in_about_half_of_the_rounds(folder):
    game = games_with(packs=[read(folder)])["life-style"]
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
    game = games_with(packs=[read(list_of_questions(tmp_path))])["life-style"]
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


def zipped_with_no_flag(path, files, encoding):
    """As `zip -r`, Finder and Explorer write names."""
    stand_ins = {x: f"#{n}".ljust(len(x.encode(encoding)), "_") for n, x in enumerate(files)}
    with ZipFile(path, "w") as archive:
        for name, data in files.items():
            archive.writestr(stand_ins[name], data)
    data = path.read_bytes()
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    ("encoding", "category", "name"),
    [
        ("utf-8", "Święta", "Café am See"),
        ("utf-8", "Trips", "Cafe\u0301 am See"),
        ("cp850", "Trips", "Café am See"),
        ("cp850", "Ausflüge", "Größte Überraschung"),
        ("cp852", "Święta", "Choinka w Łodzi"),
        ("gbk", "春节", "我们的年夜饭"),
    ],
)
def test_a_zips_names_are_those_of_the_folder(folder, encoding, category, name):
    files = {
        f"{category}/{name} {n}.jpg": (folder / f"Trips/day_{n}.jpg").read_bytes() for n in range(5)
    }
    files["questions.csv"] = QUESTIONS.replace("Trips", category)
    pack = read(zipped_with_no_flag(folder / "a.zip", files, encoding))
    assert pack.decks[0].category.name == category
    guesses = [note for note in report_on(folder / "a.zip").notes if "unpack it" in note]
    assert len(guesses) == (encoding != "utf-8")
    assert captions(pack) == [f"{name} {n}".replace("e\u0301", "é") for n in range(5)]


def test_a_zip_made_with_deflate64_is_to_be_unpacked_first(tmp_path):
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.jpg", b"x")
        archive.infolist()[0].compress_type = 9
    with pytest.raises(Refusal, match="Unpack it first"):
        read(tmp_path / "a.zip")


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_a_pack_has_a_limit_on_its_depth_and_on_its_files(folder, form, monkeypatch):
    def pack():
        return Path(shutil.make_archive(folder, "zip", folder)) if form == "zip" else folder

    fill(folder, ["Trips/" * 32 + "Deep.jpg"])
    assert report_on(pack()) == Report()
    fill(folder, ["Trips/" * 33 + "Deeper.jpg"])
    with pytest.raises(Refusal, match="deeper than the limit of 32"):
        read(pack())
    monkeypatch.setattr(listing, "_MOST_IN_INDEX" if form == "zip" else "MOST_FILES", 5)
    with pytest.raises(Refusal, match="limit of 5 files"):
        read(pack())


def test_links_between_folders_cannot_multiply_without_end(folder):
    for number in range(12):
        (folder / str(number)).mkdir()
        for name in "ab":
            (folder / str(number) / name).symlink_to(folder / str(number + 1))
    with pytest.raises(Refusal, match="limit of 100 links"):
        read(folder)


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("name", ["Fragen.csv", "Form Responses 1.csv", "a.xlsx", "Party.txt"])
def test_a_file_of_questions_plays_by_any_name_and_by_itself(tmp_path, name, alone):
    folder = list_of_questions(tmp_path, name, "Kategorie\tFrage\nUrlaub\tWohin?\n")
    if name == "a.xlsx":
        (folder / name).write_bytes(workbook({"A": [["Kategorie", "Frage"], ["Urlaub", "Wohin?"]]}))
    (deck,) = read(folder / name if alone else folder).decks
    assert (deck.category.name, questions(deck)) == ("Vacation", ["Wohin?"])


def test_a_tab_that_is_named_after_a_category_is_that_category(folder):
    (folder / "questions.csv").unlink()
    tabs = {name: [["question"], [f"{name}?"]] for name in ("Essen und Trinken", "Trips")}
    (folder / "questions.xlsx").write_bytes(workbook(tabs))
    found = {deck.category.name: questions(deck) for deck in read(folder).decks}
    assert found == {"Eat & Drink": ["Essen und Trinken?"], "Trips": ["Trips?"]}


def test_a_text_that_asks_nothing_is_no_list_of_questions(tmp_path):
    folder = fill(tmp_path / "Italy", [f"{n}.jpg" for n in range(5)])
    (folder / "README.txt").write_text("These are from June.\nEnjoy!\n")
    assert read(folder).decks[0].asks_about_any_photos
    assert report_on(folder).unused == ["README.txt"]


def test_pack_check_names_all_that_is_not_used(folder, tmp_path):
    (folder / "questions.csv").write_text("question,author\nWhy?,Ann\nWhy?,Ben\n,Cy\n")
    (folder / "pictures.csv").write_text("file,caption\nday_1,Rain\nday_1,Sun\n")
    for name in ("questions.txt", "Trips/more.csv", ".draft.csv"):
        (folder / name).write_text("How?")
    shutil.copy(folder / "Trips/day_0.jpg", folder / "Trips/day_0.png")
    said = run("pack", "check", folder, "--data-dir", tmp_path / "data", check=True).stdout
    assert "is fine" not in said
    for part in (
        "the column “author”", "row 3: passed over a repeated", "row 4: passed over, since",
        "row 3: this replaces", "Not used: questions.txt", "Not used: Trips/more.csv",
        "Not used: .draft.csv", "Not used: Trips/day_0.png",
    ):  # fmt: skip
        assert part in said


def test_a_date_or_a_number_in_a_workbook_is_a_caption_as_it_was_typed(folder):
    rows = [["Datei", "Bildunterschrift"], ["day_0", datetime(2019, 6, 1)], ["day_1", 2019.0]]
    (folder / "Bilder.xlsx").write_bytes(workbook({"A": rows}))
    assert captions(read(folder))[:2] == ["2019-06-01", "2019"]


def test_photos_from_one_month_are_told_apart_in_the_readers_language(tmp_path):
    times = ["01_090000", "02_090000", "02_171500", "02_171530", "02_171530_1"]
    folder = fill(tmp_path / "Italy", [f"IMG_202608{each}.jpg" for each in times])
    (folder / "translations.csv").write_text("original,fr\n1 Aug 2026,Le départ\n", "utf-8")
    pack = read(folder)
    assert captions(pack) == [
        "1 Aug 2026", "2 Aug 2026 09:00", "2 Aug 2026 17:15:00", "2 Aug 2026 17:15:30 (1)",
        "2 Aug 2026 17:15:30 (2)",
    ]  # fmt: skip
    first = pack.decks[0].pictures[0].front.words
    shown = [language_of(code).text(first) for code in ("pl", "zh", "fr")]
    assert shown == ["1 sie 2026", "2026年8月1日", "Le départ"]


def test_an_exports_description_is_the_caption_of_its_own_photo(folder):
    sidecars = {
        "day_0.jpg.supplemental-metadata.json": json.dumps({"description": "Lake day"}),
        "day_1.json": json.dumps({"description": "Rain"}),
        "day_2.old.jpg.json": json.dumps({"description": "Another photo"}),
        "day_3.jpg.json": '{"a":' + "[" * 100_000,
        "day_4.jpg.json": json.dumps({"description": ""}),
    }
    for name, text in sidecars.items():
        (folder / "Trips" / name).write_text(text)
    assert captions(read(folder)) == ["Lake day", "Rain", "Day 2", "Day 3", "Day 4"]
    assert report_on(folder).unused == [f"Trips/{name}" for name in list(sidecars)[2:]]


@pytest.mark.parametrize(
    "name", ["Screenshot 2023-06-04 at 12.05.10 AM", "截屏2023-06-04 上午12.05.10"]
)
def test_a_photo_from_just_after_midnight_is_not_captioned_as_noon(folder, name):
    for colour, each in (("red", name), ("blue", "Screenshot 2023-06-04 at 12.30.10 PM")):
        Image.new("RGB", (9, 9), colour).save(folder / "Trips" / f"{each}.jpg")
    told = {each.caption for deck in read(folder).decks for each in deck.every_picture}
    assert {"4 Jun 2023 00:05", "4 Jun 2023 12:30"} <= told
