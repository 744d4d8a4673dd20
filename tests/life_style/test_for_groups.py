import json
import pickle
import pkgutil
import shutil
from functools import reduce
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from gamenight.engine import Refusal
from gamenight.engine.art.art import Jpeg, Photo
from gamenight.engine.game.codec import encode, read_events
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.life_style.game import LifeStyle
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.cards import BLANK_ART, BROUGHT, CATEGORIES, wording_of
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.languages import language_of
from gamenight.engine.words.message import fingerprint
from tests.support.process import SAMPLES, run

GAME = LifeStyle()
read = pkgutil.resolve_name(GAME.content_reader)
OF_THE_BOX = built_in.pack().decks[5].questions[0].questions[0]
STORED = Path(__file__).with_name("stored-file-1.json")


def photo(path, shade=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (16, 16), (shade % 16 * 16, shade // 16 * 16, 99)).save(path)
    return path


@pytest.fixture
def folder(tmp_path):
    """Every word of its own has zebra in it."""
    folder = tmp_path / "Zebra pack"
    for number in range(6):
        photo(folder / "Zebra trips" / f"zebra_{number}.png", number)
    photo(folder / "Vacation" / "zebra_beach.png", 7)
    (folder / "questions.csv").write_text(
        "category,question\nZebra trips,Zebra one?\nZebra trips,Zebra two?\nAny,Zebra any?\n"
        f'Vacation,Zebra away?\nVacation,"{OF_THE_BOX.text}"\n'
    )
    traits = "".join(f"zebra_{n},Zebra {n},calm cosy daring silly\n" for n in range(6))
    (folder / "pictures.csv").write_text(f"file,caption,traits\n{traits}")
    (folder / "translations.csv").write_text(
        "original,de\nZebra one?,Zebra eins?\nZebra Trips,Zebrareisen\nZebra 1,Zebra Eins\n"
    )
    return folder


def with_files(*contents, game=GAME):
    photos = {jpeg.digest: jpeg.data for each in contents for jpeg in each.photos}
    return game.with_content([each.stored for each in contents], photos.__getitem__)


class Table:
    """Bots play, and now and then pass on a question."""

    def __init__(self, game, seed=0, before=None, **options):
        self.game, self.rng, self.state, self.events = game, Random(seed), None, []
        self.apply(game.open(m.Options(**options), 3, self.rng, before))

    def apply(self, events):
        self.events += events
        self.state = reduce(self.game.evolve, events, self.state)
        return events

    def step(self):
        game, state = self.game, self.state
        seat = game.waiting(state)[0]
        actions = game.actions(state, seat)
        action = game.characters[seat].choose(game.view(state, seat), actions, self.rng)
        if m.PassQuestion() in actions and self.rng.random() < 0.3:
            action = m.PassQuestion()
        return self.apply(game.decide(state, seat, action, self.rng))

    def play(self):
        while self.game.waiting(self.state):
            self.step()
        return self

    @property
    def dealt(self):
        return [each for each in self.events if isinstance(each, m.Dealt)]

    @property
    def view(self):
        return self.game.view(self.state, None)

    def blanked(self, marks):
        return [GAME.blanked(each, marks) for each in json.loads(encode(self.events))]


def choices(game, field, **options):
    settings = game.settings(m.Options(**options), ["Ann", "Ben"])
    return next(x.choices for x in settings if x.many and x.choices[0].sets.get(field))


# Reading


def test_the_report_is_what_pack_check_prints(folder, tmp_path):
    (folder / "broken.jpg").write_text("no photo")
    (folder / "notes.pdf").write_text("")
    archive = Path(shutil.make_archive(tmp_path / "family", "zip", folder))
    for path in (folder, archive, photo(tmp_path / "cat.png")):
        done = run("pack", "check", path.name, "--data-dir", tmp_path / "data", cwd=tmp_path)
        assert list(read(path).report) == (done.stdout + done.stderr).splitlines()
    assert read(folder).report[-1].startswith("gamenight: Zebra pack/broken.jpg: this photo")


@pytest.mark.parametrize("name", ["empty.csv", "cut.jpg", "cut.zip", "list.pdf"])
def test_a_refusal_names_the_file_and_not_where_it_lies(tmp_path, name):
    (tmp_path / name).write_bytes(b"")
    with pytest.raises(Refusal, match=f"^{name}") as refused:
        read(tmp_path / name)
    assert str(tmp_path) not in str(refused.value)


def test_a_photo_carries_its_bytes_and_has_the_caption_that_a_pack_gives(tmp_path):
    path = Path(shutil.copy(SAMPLES / "sideways.heic", tmp_path / "our_old_cat.heic"))
    content = read(path)
    path.unlink()
    assert pickle.loads(pickle.dumps(content)) == content
    assert content.photos[0].data.startswith(b"\xff\xd8")
    assert json.loads(content.stored)["decks"][0]["photos"][0]["caption"] == "Our old cat"


def test_a_pack_with_more_photos_than_a_group_holds_is_sampled(tmp_path):
    for number in range(210):
        photo(tmp_path / "many" / f"day_{number}.png", number)
    content = read(tmp_path / "many")
    assert len(content.photos) == 200
    assert "Of its 210 photos, a sample of 200 plays." in content.report


def test_a_stored_file_of_version_1_still_opens_and_no_photo_is_read():
    game = GAME.with_content([STORED.read_bytes()], lambda _: pytest.fail("a photo was read"))
    decks = game.box.decks(m.Options(packs=game.box.pack_names[1:]))
    [trips] = (each for each in decks.values() if each.category.name == "Zebra Trips")
    one, picture = trips.every_question[0], trips.every_picture[1]
    german = [language_of("de").text(x.words) for x in (one.category, one, picture)]
    assert german == ["Zebrareisen", "Zebra eins?", "Zebra Eins"]
    assert picture.traits == ("calm", "cosy", "daring", "silly")
    assert Table(game).play().state.results


# Playing with it


def test_packs_of_one_name_can_be_told_apart_and_the_original_is_unchanged(folder, tmp_path):
    owners = LifeStyle([read_pack(folder, tmp_path / "cache", lambda *_: None)])
    (sheet := tmp_path / "Zebra pack.txt").write_text("Which is the best?\n")
    game = with_files(read(folder), read(sheet), game=owners)
    labels = [ENGLISH.text(each.label) for each in choices(game, "packs")]
    assert labels == ["Built-in box", "Zebra pack", "Zebra pack (2)", "Zebra pack (3)"]
    assert owners.box.pack_names == ("Built-in box", "Zebra pack")
    table = Table(game, packs=game.box.pack_names[-1:]).play()
    assert {each.question.text for each in table.dealt} == {"Which is the best?"}


@pytest.mark.parametrize("guests", [False, True])
def test_a_single_photo_is_dealt_once_beside_what_guests_bring(tmp_path, guests):
    cat = read(photo(tmp_path / "cat.png"))
    game, brought = with_files(cat), [(Jpeg.of(b"dog"), "Dog"), (cat.photos[0], "The same cat")]
    game = game.with_contributions({"Why?": ""}, brought) if guests else game
    dealt = next(x for x in Table(game).play().dealt if x.question.category == BROUGHT)
    photos = {x.front.caption: x.front.art for x in dealt.pictures if type(x.front.art) is Photo}
    assert photos.keys() == ({"Cat", "Dog"} if guests else {"Cat"})
    assert photos["Cat"].jpeg.data == cat.photos[0].data


# Removing it


@pytest.mark.parametrize("with_the_box", [False, True])
def test_a_removed_file_leaves_no_word_and_the_game_goes_on(folder, tmp_path, with_the_box):
    files = read(folder), read(photo(tmp_path / "zebra_20240612.png", 99))
    files += (read(photo(tmp_path / "zebra_alone.png", 98)),)
    game, marks = with_files(*files), {mark for each in files for mark in each.marks}
    options = {"packs": game.box.pack_names[0 if with_the_box else 1 :], "rounds": 20, "finish": 60}
    options["categories"] = tuple(game.box.offered(m.Options(**options)))
    table = Table(game, 1, Table(game, **options).play().state, **options)
    while len(table.state.results) < 15 or not isinstance(table.state.phase, m.Placing):
        table.step()
    before, after = encode(table.events).decode(), json.dumps(table.blanked(marks))
    assert all(each in before for each in ("Zebrareisen", "Zebra eins?", "Zebra any?", "Zebra 0"))
    assert "zebra" not in (after + repr(marks) + repr(game.questions_had(table.state))).lower()
    assert "sha256" not in after
    figures, table.game = table.state.figures, GAME
    table.state = reduce(GAME.evolve, read_events(json.loads(after), m.Event, None), None)
    assert table.state.figures == figures
    assert len(table.play().state.results) > 15
    _, notice = GAME.without_missing_content(m.Options(**options))
    assert ENGLISH.text(notice).startswith("One of the group's files is no longer here.")


def test_a_bots_reason_shows_a_caption_that_it_does_not_store(folder):
    game = with_files(read(folder))
    results = Table(game, packs=game.box.pack_names[1:], rounds=12).play().state.results
    answers = [x.answer for x in results if x.answer.why and "Zebra" in x.question.category.name]
    assert answers
    assert all("Zebra" in ENGLISH.text(x.reason) and "Zebra" not in x.why for x in answers)


def test_a_mark_blanks_no_card_of_the_box_or_of_a_guest_that_is_the_same(folder):
    content = read(folder)
    game = GAME.with_contributions({"Zebra one?": ""}, [(content.photos[0], "Zebra 0")])
    table = Table(game, categories=("vacation",), rounds=40, finish=60).play()
    assert {OF_THE_BOX.text, "Zebra one?"} <= {each.question.text for each in table.dealt}
    assert table.blanked(content.marks) == table.blanked(())
    guests = table.blanked({fingerprint(b"Zebra one?"), content.photos[0].digest})
    assert "Zebra" not in json.dumps(guests)
    assert table.blanked({fingerprint(OF_THE_BOX.text.encode())}) == table.blanked(())
    assert BLANK_ART.backdrop in json.dumps(guests)


# No question twice


@pytest.mark.parametrize("is_told_late", [False, True])
@pytest.mark.parametrize(
    "options", [{}, {"audience": "children", "categories": ("vacation", "eat-drink")}]
)
def test_no_question_comes_twice_until_the_group_has_had_them_all(
    folder, tmp_path, options, is_told_late
):
    had, asked = [], []
    game = with_files(read(folder), read(photo(tmp_path / "cat.png", 99))).avoiding(lambda: had)
    game = game.with_contributions({"Why?": "", "How?": "vacation"}, [(Jpeg.of(b"dog"), "Dog")])
    chosen = m.Options(**options)
    every = [x for deck in game.box.decks(chosen).values() for x in deck.every_question]
    every += built_in.questions_for_any_photos(BROUGHT, chosen.audience)
    every = {wording_of(each.id) for each in every}
    # One table tells the group only when its game is over. Two at once tell it of each question.
    tables, rng = [Table(game, n, rounds=2, **options) for n in range(2 - is_told_late)], Random(0)
    while len(asked) < len(every) + 30:
        table = tables[at := rng.randrange(len(tables))]
        if any(isinstance(each, m.Dealt) for each in table.step()):
            asked.append(game.questions_had(table.state)[-1])
        is_over = not game.waiting(table.state)
        if is_over or not is_told_late:
            had[:] = list(dict.fromkeys(reversed(asked)))[::-1]
        if is_over:
            before = rng.choice((None, table.state))
            tables[at] = Table(game, len(asked), before, rounds=2, **options)
    assert sorted(asked[: len(every)]) == sorted(every)
    assert asked[len(every) :] == asked[:30]


# What is added up


def test_guesses_count_right_markers_alone_by_topic_before_the_end_too(folder):
    table = Table(with_files(read(folder)), 1, advanced=True, rounds=12, finish=60)
    while len(table.state.results) < 10:
        table.step()
    printed = [each.key for each in CATEGORIES]
    expected = [
        (x.seat, result.answer.seat, key if key in printed else "own", len(x.matches), 4)
        for result in table.state.results
        for key in [result.question.category.key]
        for x in result.scores
        if x.seat != result.answer.seat
    ]
    assert sorted(GAME.guesses(table.view)) == sorted(expected)
    assert "own" in {each[2] for each in expected}
    assert list(GAME.topics) == [*printed, "own"]


@pytest.mark.parametrize("length", [{}, {"rounds": 40}, {"minutes": 10}, {"to_finish": True}])
def test_progress_goes_from_nothing_to_all_at_every_length(length):
    table, steps = Table(GAME, **length), []
    while GAME.waiting(table.state):
        steps.append(GAME.progress(table.view))
        table.step()
    assert steps == sorted(steps)
    assert (steps[0], GAME.progress(table.view)) == (0, 1)
    assert 0.8 < steps[-1] < 1
