"""Each language has all that the English has, and a wrong translation is caught."""

import re
import subprocess
import sys
from copy import deepcopy

import pytest
from babel.messages import Catalog

from gamenight.engine import games
from gamenight.engine.life_style.content import built_in
from gamenight.engine.session.replay import Replay
from gamenight.engine.words import languages
from gamenight.engine.words.language import ENGLISH, Language
from gamenight.engine.words.languages import language_of, own_names
from gamenight.engine.words.message import (
    Day,
    NameOf,
    Printed,
    listed,
    one_or_another,
    say,
    say_count,
    sentences,
)
from gamenight.server.web.recap import recap_page
from gamenight.tui.life_choice.camp import CARD_COLUMNS
from scripts import _translating
from scripts._translating import faults, read
from tests.support.process import SAMPLES
from tests.support.source import template

TRANSLATED = [code for code in own_names() if code != "en"]
DAYS = ("{count} day", "{count} days")
PICTURE = built_in.pack("everyone").decks[0].pictures[0].front.words


def catalogue_of(code, id, text="", **more):
    (catalogue := Catalog(code)).add(id, text, **more)
    return catalogue


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_is_whole_and_right(code):
    assert list(faults(read(code), template())) == []


@pytest.mark.parametrize(
    ("id", "text", "context", "fault"),
    [
        ("{who} rolls.", "", None, "not translated"),
        ("{who} rolls.", "{kto} rzuca.", None, "gaps must be"),
        ("{who} rolls.", "Rzuca.", None, "gaps must be"),
        ("{who} rolls.", "{who} rzuca.}", None, "brace"),
        ("{who} rolls.", "{who:>9} rzuca.", None, "brace"),
        (DAYS, ("dzień", "{count} dni"), None, "3 plural forms"),
        (DAYS, ("dzień", "{count} dni", "dni"), None, "gaps must be"),
        (PICTURE.text, "狗" * 15, PICTURE.id, "longer than 28"),
        (PICTURE.text, "Bernhardinerhündchen", PICTURE.id, "over 18 letters"),
        ("Apple", "Jabłuszeczko", None, f"longer than {CARD_COLUMNS - 1}"),
    ],
)
def test_a_wrong_translation_is_caught(id, text, context, fault):
    given, wanted = (catalogue_of("pl", id, each, context=context) for each in (text, ""))
    assert fault in " ".join(faults(given, wanted))


def test_what_is_missing_or_unsure_is_said_in_english():
    catalogue = catalogue_of("de", "A dog", "Eine Katze", context="picture/1", flags=["fuzzy"])
    words = sentences(Printed("picture/1", "A dog"), say("Rules"))
    assert Language("de", catalogue).text(words) == "A dog Rules"


def test_a_gap_picks_a_form():
    catalogue = catalogue_of("de", DAYS, ("{count} Tag", "{count} Tage|{count} Tagen"))
    catalogue.add("{days}, after {days}", "{days}, nach {days:2}")
    said = [say("{days}, after {days}", days=say_count(*DAYS, count)) for count in (1, 2)]
    assert list(map(Language("de", catalogue).text, said)) == [
        "1 Tag, nach 1 Tag",
        "2 Tage, nach 2 Tagen",
    ]


def test_plurals_lists_dates_and_punctuation_are_the_languages_own():
    polish, chinese = language_of("pl"), language_of("zh")
    cards = (say_count("{count} card", "{count} cards", count) for count in (2, 5, 12, 22))
    assert polish.text(listed(cards)) == "2 karty, 5 kart, 12 kart i 22 karty"
    assert re.fullmatch(r"1\d lipca 2017", polish.text(Day(1_500_000_000, with_year=True)))
    assert chinese.text(sentences("一。", listed("甲乙丙"))) == "一。甲、乙和丙"


def test_a_terminal_with_only_ascii_gets_what_can_be_read():
    assert language_of("de").in_ascii.text(say("Close")) == "Schliessen"
    assert language_of("de").in_ascii.text(say("Menu")) == "Menue"
    assert language_of("de").text(say("Menu")) == "Menü"
    assert language_of("zh").in_ascii is ENGLISH


@pytest.mark.parametrize("sample", sorted(x.name for x in SAMPLES.glob("replay-*-life-*.json")))
def test_a_stored_game_of_any_release_is_told_in_the_readers_language(sample):
    replay, chinese = Replay.from_file(games(), (SAMPLES / sample).read_bytes()), language_of("zh")
    told = " ".join(chinese.text(line, replay.names) for line in replay.story())
    page = re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", recap_page(replay, chinese))
    assert len(told) > 500
    assert re.findall(r"[a-z]{2,} [a-z]{2,}[^。]*", told + page) == []


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """In place of the real ones, by game."""
    folders = {game: tmp_path / (game or "") for game in _translating.FOLDERS}
    for module in (languages, _translating):
        monkeypatch.setattr(module, "CATALOGUES", tmp_path)
    monkeypatch.setattr(_translating, "FOLDERS", folders)
    return folders


def test_a_translation_follows_its_text_between_a_game_and_the_shared_code(folders, monkeypatch):
    def used_in(*places):
        locations = [(f"engine/{place}/some.py", None) for place in places]
        english = catalogue_of("en", "Rules", locations=locations)
        monkeypatch.setattr(_translating, "template", lambda: english)

    def where_it_is():
        return [x for x in folders if "Regole" in (folders[x] / "it.po").read_text("utf-8")]

    used_in("session")
    _translating.main(["it", "Italiano"])
    text = (file := folders[None] / "it.po").read_text("utf-8")
    file.write_text(text.replace('"Rules"\nmsgstr ""', '"Rules"\nmsgstr "Regole"'), "utf-8")
    for places, home in (
        (["life_style"], "life_style"),
        (["life_choice"], "life_choice"),
        (["life_choice", "life_style"], None),
        (["life_style"], "life_style"),
        (["life_style", "session"], None),
    ):
        used_in(*places)
        assert (_translating.main([]), where_it_is()) == (0, [home])


@pytest.mark.slow
def test_a_new_language_needs_only_its_files(folders, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(_translating, "template", lambda: deepcopy(template()))
    monkeypatch.setattr(languages, "own_names", own_names.__wrapped__)
    assert _translating.main(["pt_BR", "Português"]) == 1
    assert "not translated" in capsys.readouterr().out
    text = (file := tmp_path / "pt_BR.po").read_text("utf-8")
    file.write_text(text.replace('"Rules"\nmsgstr ""', '"Rules"\nmsgstr "Regras"'), "utf-8")
    assert languages.own_names() == {"en": "English", "pt_BR": "Português"}
    assert languages.asked_for_by_browser("pt-BR").text(say("Rules")) == "Regras"


def test_no_catalogue_is_read_until_its_language_is_wanted():
    program = (
        "import sys; from gamenight.server.cli import main; main(['--plain']);"
        "assert 'babel.messages' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], input=b"quit\n", check=True, timeout=60)


@pytest.mark.parametrize("text", ["{who} würfelt {.", "{who:>9} würfelt.", "{who} würfelt.}"])
def test_a_stray_brace_gives_english_for_that_text_and_a_line_in_the_log(caplog, text):
    (catalogue := catalogue_of("de", "{who} rolls.", text)).add("Rules", "Regeln")
    words = sentences(say("{who} rolls.", who="Ann"), say("Rules"))
    assert Language("de", catalogue).text(words) == "Ann rolls. Regeln"
    assert "de.po: a brace is out of place" in caplog.text


@pytest.mark.parametrize(
    ("name", "both", "either"),
    [("Isabel", "e", "o"), ("Hilda", "e", "o"), ("Olga", "y", "u"), ("Hierro", "y", "o")],
)
def test_a_spanish_list_suits_the_name_that_ends_it(name, both, either):
    text = language_of("es").text
    for last in (name, NameOf(0)):
        assert text(listed(["Ana", last]), [name]) == f"Ana {both} {name}"
        assert text(one_or_another(["Ana", last]), [name]) == f"Ana {either} {name}"


@pytest.mark.parametrize(("asked", "code"), [("de", "de"), ("tlh:pl_PL:de", "pl"), ("tlh", "fr")])
def test_a_shells_list_of_languages_goes_before_its_locale(asked, code):
    assert languages.asked_for_by_shell({"LANGUAGE": asked, "LANG": "fr_FR.UTF-8"}).code == code
