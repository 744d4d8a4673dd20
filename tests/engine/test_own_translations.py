"""The translations that a pack or a road brings."""

import shutil

import pytest

from gamenight.engine import Refusal, games
from gamenight.engine.life_choice.content.roads import read_road
from gamenight.engine.life_choice.rules.road import place_name
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.life_style.content.packs.listing import Report
from gamenight.engine.session.replay import Replay
from gamenight.engine.words.languages import language_of
from tests.support.evening import Evening, finish, seen
from tests.support.games import games_with
from tests.support.process import SAMPLES

ROAD = (SAMPLES / "road-2-translated.toml").read_text("utf-8")


def story_without_the_files(offered, game, code, **options):
    evening = Evening(offered=offered)
    finish(people := evening.table(game, **options))
    exported = people[0].replay(seen(people[0]).match.id).to_file()
    evening.close()
    replay = Replay.from_file(games(), exported)
    return " ".join(language_of(code).text(line, replay.names) for line in replay.story())


@pytest.fixture
def pack_with(tmp_path):
    def read(sheet, report=None):
        shutil.copytree(SAMPLES / "pack-1-translated", folder := tmp_path / "Ours")
        if sheet:
            (folder / "translations.csv").write_text(sheet, "utf-8")
        return read_pack(folder, tmp_path / "cache", lambda *_: None, report)

    return read


def test_a_roads_translations_are_played_and_stay_with_the_game():
    road = read_road(SAMPLES / "road-2-translated.toml")
    german, french = (
        story_without_the_files(games_with(roads=[road]), "life-choice", code)
        for code in ("de", "fr")
    )
    assert "Ann erreicht die Fähre. Sie rudert schon den ganzen Tag." in german
    assert "She has rowed" not in german
    assert "She has rowed" in french
    assert language_of("de").text(place_name(road.parts[0])) == "Das Ufer"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("translations.de", "translations.xx", r"line 24: unknown language “xx”\. Use en, de"),
        ('"The Bank" =', '"The Bnak" =', "line 25: there is no text “the bnak”"),
        ('"Das Ufer"', f'"{"Ufer" * 7}"', "line 25: a translation"),
        ('"Das Ufer"', "7", "line 25: write"),
        ("{who} erreicht", "{wer} erreicht", "line 27: nothing fills {wer}"),
    ],
)
def test_a_mistake_in_a_roads_translations_is_named(road_from, old, new, cause):
    with pytest.raises(Refusal, match=cause):
        road_from(ROAD.replace(old, new))


def test_a_packs_translations_are_played_and_stay_with_the_game(pack_with):
    offered = games_with(packs=[pack_with(None)])
    polish, french = (
        story_without_the_files(offered, "life-style", code, packs=["Ours"], rounds=1)
        for code in ("pl", "fr")
    )
    assert "Co wybierze babcia?" in polish
    assert "Which would Grandma pick?" in french


def test_captions_and_categories_are_translated_too(tmp_path):
    shutil.copytree(SAMPLES / "pack-1", folder := tmp_path / "Ours")
    deck = read_pack(folder, tmp_path, lambda *_: None).decks[-1]
    caption = deck.pictures[0].front.caption
    sheet = f"Original;Deutsch\n{deck.category.name};Urlaub\n{caption};Regen\n"
    (folder / "translations.csv").write_text(sheet, "utf-8")
    deck = read_pack(folder, tmp_path, lambda *_: None).decks[-1]
    words = (deck.questions[0].questions[0].category.words, deck.pictures[0].front.words)
    assert list(map(language_of("de").text, words)) == ["Urlaub", "Regen"]


def test_a_row_that_translates_nothing_is_noted(pack_with):
    pack_with("original,de\nWhich would Granny pick?,Was nimmt Oma?\n", report := Report())
    assert "row 2: there is no text “which would granny pick?”" in report.notes[0]


def test_a_column_of_remarks_is_passed_over(pack_with):
    sheet = "original,remarks,de\nWhich would Grandma pick?,ask Ann,Was nimmt Oma?\n"
    question = pack_with(sheet, report := Report()).decks[0].questions[0].questions[0]
    assert language_of("de").text(question.words) == "Was nimmt Oma?"
    assert "the column “remarks”. The known ones are original, en, de," in report.notes[0]
