"""Reading a sheet of cards."""

import csv
from pkgutil import resolve_name
from random import Random

import pytest

from gamenight.engine import Refusal
from gamenight.engine.life_choice.content.boards import read_board
from gamenight.engine.life_choice.content.built_in import BOX
from gamenight.engine.life_choice.game import LifeChoice
from tests.support.fuzz import mutations
from tests.support.process import SAMPLES, run
from tests.support.sheets import workbook

SAMPLE = (SAMPLES / "cards-1" / "cards.csv").read_text("utf-8-sig")
HEAD = "title,telling,answer,food,life,everyone,emoji\n"
CARD = "Gate,It is shut.,Knock\n,,Climb\n"


@pytest.fixture
def read(tmp_path):
    def read(data, name="mine.csv"):
        (path := tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return resolve_name(LifeChoice.content_reader)(path)

    return read


def test_the_report_tells_every_card_and_names_the_file_by_its_name(read):
    assert read(SAMPLE).report[:4] == (
        "mine.csv is fine: 3 cards, 2 for everyone.",
        "The new kid (for everyone): She has walked alone for days, and her pack is empty.",
        "- Share your lunch (give 1 food, +2 Life Points)",
        "- Walk on (no change)",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Title,Story,Answer 1,Answer 2,Food 2,For everyone\nGate,Shut.,Knock,Pay,-1,x",
        "Titel;Geschichte;Antwort;Essen;Für alle\nGate;Shut.;Knock;;ja\nGate;Shut.;Pay;–1;ja",
        "Título\tHistoria\tRespuesta\tComida\tTodos\nGate\tShut.\tKnock\t0\n\t\tPay\t-1,0\tsí",
        "Leçon 3\n\nTitre,Récit,Choix A,Choix B,Vivres B,Tous\nGate,Shut.,Knock,Pay,-1,VRAI",
        "Tytuł,Opis,Odpowiedź,Jedzenie,Wszyscy\nGate,Shut.,,,tak\n,,Knock\n,,Pay,-1",
        "标题,故事,选项一,选项二,食物二,所有人\nGate,Shut.,Knock,Pay,－１,是",
    ],
    ids=["en", "de", "es", "fr", "pl", "zh"],
)
def test_a_card_is_the_same_in_any_layout_and_under_any_language_s_headings(read, text):
    assert read(text).stored == read(HEAD + "Gate,Shut.,Knock,,,yes\n,,Pay,-1").stored


def test_a_workbook_reads_as_its_csv_does(read):
    book = workbook({"Cards": list(csv.reader(SAMPLE.splitlines()))})
    assert read(book, "mine.xlsx").stored == read(SAMPLE).stored


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Gate,Shut.,Knock", "row 2: a card needs 2 to 6 answers, and this has 1"),
        ("Gate,,Knock\n,,Climb", "row 2: telling cannot be empty"),
        (",Shut.,Knock\n,,Climb", "row 2: title cannot be empty"),
        (CARD + ",Open.,Go in", "row 4: this card has another telling above"),
        (CARD + ",," + "x" * 25, "row 4: answer can be at most 24"),
        (CARD + "Wall," + "x" * 1001 + ",Go\n,,Stay", "row 4: more than the limit of 1,000"),
        (CARD + "Wall,#NO RESULT,Go\n,,Stay", "row 4: a formula has no result"),
        (CARD + ",,,1", "row 4: answer cannot be empty"),
        (CARD + ",,knock", "row 2: two of this card's outcomes have the same label"),
        (CARD + ",,Pay,lots", "row 4: food must be a whole number from -9 to 9"),
        (CARD + ",,Pay,,,maybe", "row 4: everyone must be yes or no"),
        (CARD + ",,Pay,,,,c", "row 4: there is no picture for “c”"),
        ("Gate,Shut.,Pay,-1\n,,Bribe,-2", "row 2: one of this card's choices must cost no food"),
        ("".join(f"{n},Shut.,A,,,x\n,,B\n" for n in range(9)), "row 18: at most 8 cards"),
        ("".join(f"{n},Shut.,A\n,,B\n" for n in range(101)), "row 202: more than the limit of 100"),
    ],
    ids=range(15),
)
def test_a_mistake_gets_its_file_its_row_and_its_cause(read, rows, message):
    with pytest.raises(Refusal, match=rf"^mine\.csv, {message}"):
        read(HEAD + rows)


def test_a_sheet_of_cards_that_lacks_a_column_is_refused(read):
    with pytest.raises(Refusal, match="one called telling"):
        read("title,answer\nGate,Knock")


def test_a_file_that_is_no_sheet_of_cards_is_left_to_other_games(read, tmp_path):
    assert read("Title,Question\nOurs,Which is best?") is None
    assert read(workbook({"Ours": [["question"], ["Why?"]]}), "mine.xlsx") is None
    for name in ("photo.heic", "pack.zip", "photo.csv", "photo.xlsx"):
        assert read((SAMPLES / "sideways.heic").read_bytes(), name) is None
    (folder := tmp_path / "folder.csv").mkdir()
    assert resolve_name(LifeChoice.content_reader)(folder) is None


def test_a_fuzzed_sheet_is_read_or_refused(read):
    refused = 0
    for data in mutations(SAMPLE.encode(), Random(0), 100):
        try:
            read(data)
        except Refusal:
            refused += 1
    assert 0 < refused < 100


def test_a_toml_file_of_only_cards_needs_no_road():
    (card,) = read_board(SAMPLES / "cards-2.toml", []).cards
    assert (card.is_for_everyone, card.translations[0].text) == (True, "Die Fähre")


def test_a_card_for_everyone_cannot_be_for_two(tmp_path):
    text = (SAMPLES / "cards-2.toml").read_text("utf-8").replace("lose = 1", "both.life = 1")
    (path := tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(Refusal, match="line 5: a card for everyone cannot be for two"):
        read_board(path, [])


@pytest.mark.slow
def test_board_new_writes_a_sheet_that_board_check_shows_and_bots_play(tmp_path, read):
    path = tmp_path / "mine.csv"
    assert run("board", "new", path).returncode == 0
    said = run("board", "check", path).stdout.splitlines()
    assert tuple(said) == read((BOX / "example-cards.csv").read_bytes()).report
    assert run("simulate", "life-choice", "--board", path, "--games", "2").returncode == 0
