"""What earlier releases stored opens whole, and play goes on. Never remake a sample."""

import io
import shutil
from random import Random

import pytest
from PIL import Image

from gamenight.engine import games
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.session import commands as c
from gamenight.engine.session import finished_games
from gamenight.engine.session.replay import Replay
from gamenight.engine.session.session import Session
from gamenight.engine.table.player import LOCAL, guest
from gamenight.server.web.recap import recap_page
from tests.support.a_group import dialog, group_of, standings, told
from tests.support.evening import Evening, finish, move, seen
from tests.support.games import games_with
from tests.support.process import SAMPLES
from tests.support.words import spell

FIRST_ROUND = [
    "Ice cream for lunch", "The hire car", "Our first sandcastle", "The cat that adopted us",
]  # fmt: skip


def assert_photos(pictures):
    images = [Image.open(io.BytesIO(each.art.jpeg.data)).convert("RGB") for each in pictures]
    assert len({image.tobytes() for image in images}) == 4


@pytest.fixture
def holidays(tmp_path):
    """Ann, Ben and the keyless Cät have finished one photo game, and are in a second."""
    pack = read_pack(SAMPLES / "pack-1", tmp_path / "cache", lambda *_: None)
    database = shutil.copy(SAMPLES / "journal-1-photos.db", tmp_path / "db")
    evening = Evening(database, games_with(packs=[pack]))
    (cat := Session(evening.lobby, guest(), "someone")).do(c.Rejoin("BCDFG-HJKMN"))
    ann, ben = evening.session("ann"), evening.session("ben")
    for each in (ann, ben):
        each.do(c.Join("SQSQ"))
    yield ann, ben, cat
    evening.close()


def test_a_version_1_keyless_guest_finds_their_seat_name_and_hidden_placement(holidays):
    table = seen(cat := holidays[2])
    assert (table.seat, cat.profile.name, table.chat[0].text) == (2, "Cät", "Is that our cat?")
    assert table.match.view.phase.mine == m.Place("CADB", "D", 3)


def test_a_version_1_photo_game_in_progress_plays_on(holidays):
    pictures = seen(holidays[0]).match.view.phase.pictures
    assert pictures[3].caption == "The hire car"
    assert_photos(pictures)
    finish(holidays)
    results = seen(holidays[0]).match.view.results
    assert (len(results), results[0].pictures) == (2, pictures)
    assert [len(each.history()) for each in holidays] == [2, 2, 2]


def test_a_version_1_history_replays_with_its_photos(holidays):
    for seat, person in enumerate(holidays):
        (game,) = person.history()
        assert (game.seats, game.summary.winners) == ((seat,), (2,))
        ranked = person.replay(game.summary.id).view(-1).results[0].ranked
        assert [each.caption for each in ranked] == FIRST_ROUND
        assert_photos(ranked)


def test_a_version_1_exported_photo_game_opens_without_its_pack():
    replay = Replay.from_file(games(), (SAMPLES / "replay-1-photos.json").read_bytes())
    assert (replay.names, replay.view(-1).figures) == (["Ann", "Ben", "Cät"], (3, 1, 4))
    assert_photos(replay.view(-1).results[0].ranked)
    assert recap_page(replay).count("data:image/jpeg") == 6


def test_a_game_of_version_1_counts_towards_a_players_best(tmp_path):
    evening = Evening(shutil.copy(SAMPLES / "journal-1-hot-seat.db", tmp_path / "db"))
    dot = Session(evening.lobby, LOCAL, "dot")
    assert dot.history()[0].summary.scores == (0, 0, 4, 6)
    assert spell(*finished_games.bests(dot, dot.history())).endswith(
        "road: best 4 Life Points, won 0 of 1"
    )


def test_a_version_3_game_of_hard_choices_opens_with_the_cards_that_it_met():
    replay = Replay.from_file(games(), (SAMPLES / "replay-3-hard-choices.json").read_bytes())
    met = {deed.card for each in replay.view(-1).travellers for deed in each.diary.done}
    assert {"the-new-kid", "thief"} <= met


def test_a_version_1_hot_seat_table_plays_on(tmp_path):
    evening = Evening(shutil.copy(SAMPLES / "journal-1-hot-seat.db", tmp_path / "db"))
    dot = Session(evening.lobby, LOCAL, "dot")
    dot.do(c.Join(dot.tables()[0].code))
    assert (seen(dot).names, seen(dot).waiting) == (("Dot", "Eve", "Flo", "Fern°"), (2, 3, 0))
    (earlier,) = dot.history()
    lives = [each.life for each in dot.replay(earlier.summary.id).view(-1).travellers]
    assert (earlier.seats, lives) == ((0, 1, 2), [0, 0, 4, 6])
    rng = Random(0)
    while (table := seen(dot)).waiting:
        if table.waiting == (3,):
            evening.clock.advance(6)
        else:
            move([dot], rng)
    assert seen(dot).match.view.results[0].answer.placement == m.Place("BDAC")
    dot.do(c.Start())
    assert seen(dot).status == "playing"


@pytest.fixture
def version_2(tmp_path):
    evening = Evening(shutil.copy(SAMPLES / "journal-2.db", tmp_path / "db"))
    yield evening
    evening.close()


def back_at(evening, code, *names):
    people = [evening.session(name) for name in names]
    for each in people:
        each.do(c.Join(code))
    return people


def assert_is_the_first_game_of_version_2(replay):
    view = replay.view(-1)
    assert (replay.names, view.figures) == (["Ann", "Ben", "Cy", "Dot"], (4, 2, 1, 8))
    first = view.results[0]
    assert (first.question.text, first.meaning) == (
        "Which is most like Ann?",
        "All from that summer",
    )
    assert_photos(first.pictures)


def test_a_version_2_table_has_its_photos_score_history_and_guesses(version_2):
    ann, ben, *_ = people = back_at(version_2, "RGSM", "ann", "ben", "cy", "dot")
    (eve := version_2.session("eve")).do(c.Watch("RGSM"))
    assert (seen(ann).wins, seen(eve).match.note["guess"]) == ((0, 0, 0, 1), "DCBA")
    assert seen(ben).match.view.phase.mine == m.Place("BADC")
    assert len(ann.at_table.table.record.brought) == 7
    assert_is_the_first_game_of_version_2(ann.replay(ann.history()[0].summary.id))
    finish(people)
    assert seen(ann).games == 2


def test_a_version_2_challenge_waits_for_its_second_die(version_2):
    people = back_at(version_2, "LSPS", "flo", "gus", "hal")
    assert (seen(people[0]).waiting, seen(people[0]).match.view.fight.face) == ((0,), 3)
    finish(people)
    assert seen(people[0]).match.winners


def test_a_version_2_exported_game_opens():
    data = (SAMPLES / "replay-2-photos.json").read_bytes()
    assert_is_the_first_game_of_version_2(Replay.from_file(games(), data))


def test_a_version_4_table_has_its_watchers_guess_and_knows_who_brought_what(tmp_path):
    evening = Evening(shutil.copy(SAMPLES / "journal-4.db", tmp_path / "db"))
    ann, ben, eve = map(evening.session, ("ann", "ben", "eve"))
    (table,) = ann.tables()
    eve.do(c.Watch(table.code))
    assert (table.status, seen(eve).match.note["guess"]) == ("playing", "DCBA")
    (finished,) = (each.summary.id for each in ann.history())
    assert b"hide a secret" in ann.replay(finished).to_file()
    ben.do(c.EraseHistory())
    assert b"hide a secret" not in ann.replay(finished).to_file()
    evening.close()


def test_a_version_5_group_has_its_invitation_seasons_files_and_a_class_in_mid_game(tmp_path):
    evening = Evening(shutil.copy(SAMPLES / "journal-5.db", tmp_path / "db"))
    ann, ben, cy = people = list(map(evening.session, ("ann", "ben", "cy")))
    for each in people:
        each.do(c.JoinGroup("DP65J7QXXK8H"))
    record = group_of(ann).record
    assert (record.name, record.season, len(record.uploads)) == ("Tuesdays", 2, 3)
    ratings = {name: form.rating for name, form in standings(ann, 0).items()}
    assert ratings == {"Cy": 69, "Ann": 58, "Ben": 25}
    assert "Ben knows Cy best: 25%" in told(dialog(ann, "knowing"))
    assert "Tell the truth: 1 of 2; Ben" in told(dialog(ann, "dilemmas", 1))
    assert (seen(ben).status, seen(ben).number) == ("playing", 1)
    finish([ben, cy])
    assert standings(ann)["Ben"].games == 2
    evening.close()
