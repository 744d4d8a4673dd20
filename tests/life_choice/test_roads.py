import subprocess
import sys
from itertools import combinations
from random import Random

import pytest

from gamenight.engine import Refusal, play_out
from gamenight.engine.game.game import at_random
from gamenight.engine.life_choice.content.built_in import areas
from gamenight.engine.life_choice.content.roads import built_in, read_road
from gamenight.engine.life_choice.rules.new_roads import new_road
from gamenight.engine.life_choice.rules.road import Deck, Fork, steps_left, tiles
from gamenight.engine.life_choice.screen.layout import in_bands, widest_fork
from gamenight.server.life_choice.road_map import RoadMap
from gamenight.tui.life_choice.road import folded
from gamenight.tui.life_choice.scenery import landscape, lay_out
from tests.support.fuzz import mutations
from tests.support.games import games_with
from tests.support.process import SAMPLES

SAMPLE = (SAMPLES / "road-1.toml").read_text(encoding="utf-8")
PLAIN = '[[stretch]]\ntiles = "{}"\n'
FORK = '[[stretch]]\nlong = {{ tiles = "{}" }}\nshort = {{ tiles = "{}" }}\n'


def test_a_version_1_road_still_opens(road_from):
    road = road_from(SAMPLE)
    assert (road.name, road.deck) == ("Côte road", Deck(30, 20, 5))
    assert "".join(tile.kind[0] for tile in tiles(road)) == "sfhlffhflfhlhlfhe"
    assert steps_left(road)[0] == 10


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_road_reads_the_same_however_it_was_saved(road_from, encoding):
    assert road_from(SAMPLE.replace("\n", "\r\n").encode(encoding)) == road_from(SAMPLE)


def test_a_road_pasted_with_no_break_spaces_reads_the_same(road_from):
    assert road_from(SAMPLE.replace(" ", "\xa0")) == road_from(SAMPLE)


def test_a_count_of_cards_may_be_in_quotes(road_from):
    assert road_from(PLAIN.format("F") + '[deck]\nsingle = "30"').deck == Deck(30, 0, 0)
    for count in ('"3.5"', "3.5", "-1", "true", '"²"'):
        with pytest.raises(Refusal, match="single must be a whole number"):
            road_from(PLAIN.format("F") + f"[deck]\nsingle = {count}")


def test_a_polish_road_keeps_its_letters(road_from):
    names = ["Zgliszcza pod Łodzią", "Ścieżka przez mokradła", "Opuszczona wieś"]
    text = "".join(f'{PLAIN.format("F")}name = "{name}"\n' for name in names)
    assert [part.name for part in road_from(text.encode("cp1250")).parts] == names


def test_a_road_that_is_named_after_its_file_has_a_name_that_fits(tmp_path):
    (path := tmp_path / f"{'路' * 20}.toml").write_text(PLAIN.format("F"))
    assert read_road(path).name == "路" * 12


def test_the_built_in_roads_are_read_without_loading_chardet():
    code = f"import sys, {read_road.__module__} as r; r.built_in(); print(*sys.modules)"
    assert "chardet" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


@pytest.mark.parametrize("written", ['"fhl"', '"F, H, L"', '["Food", "human", "L"]'])
def test_tiles_may_be_letters_or_words(road_from, written):
    assert road_from(f"[[Stretch]]\nTiles = {written}").parts[0].tiles == "FHL"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN.format("F") + PLAIN.format("F X"), "stretch 2, tile 2: unknown tile “X”"),
        (FORK.format("FH", "FH"), "stretch 1: a fork's long road must be longer"),
        (FORK.format("FHFH", "FH"), "stretch 1: .* same mix"),
        ('[[stretch]]\nlong = { tiles = "F" }', "stretch 1: a fork needs exactly two roads"),
        (FORK.format("FF", "H") + 'third = "F"', "stretch 1, a fork: unknown key “third”"),
        (FORK.format("FF", "H") * 2, "stretch 2: two forks need a plain stretch"),
        (PLAIN.format("F" * 251) * 2, "stretch 2: this makes 502 tiles, and the limit is 500"),
        (PLAIN.format(""), "stretch 1: it has no tiles"),
        (PLAIN.format("F") + "[deck]\nsingle = 3", r"\[deck\]: it needs 18 to 300"),
        ("format = 3", "reads roads with format = 1 or 2"),
        ("name = oops", r"not valid TOML: .*line 1"),
        ("", "at least one"),
    ],
    ids=range(12),
)
def test_a_mistake_gets_its_place_and_its_cause(road_from, text, message):
    with pytest.raises(Refusal, match=rf"mine\.toml: .*{message}"):
        road_from(text)


@pytest.mark.parametrize("width", [44, 80, 200])
def test_no_two_tiles_of_a_map_overlap_and_all_are_on_it(road_from, width):
    longest = road_from((PLAIN.format("FHL" * 5) + FORK.format("FFL" * 7, "HL" * 7)) * 10)
    for road in (*built_in(), longest, road_from(FORK.format("FF", "H"))):
        route = lay_out(road, *folded(road, width))
        cells = [(x + dx, y) for x, y in route.spots for dx in (-1, 0, 1)]
        assert len(set(cells)) == len(cells)
        assert all(0 <= x < route.width <= width and 0 <= y < route.height for x, y in cells)


def some_roads():
    yield from (*built_in(), read_road(SAMPLES / "road-1.toml"))
    yield from (new_road(areas(), Random(seed)) for seed in range(10))


@pytest.mark.parametrize("spare", [0, 1, 5, 12])
def test_no_fork_is_folded_on_a_map_that_is_wide_enough_for_it(spare):
    for road in some_roads():
        layout = in_bands(road, across := widest_fork(road) + spare)
        assert len(set(layout.places)) == len(tiles(road))
        for span in (each for each in layout.spans if each.lane):
            assert (span.columns[0] - 1) // across == (span.columns[-1] + 1) // across


@pytest.mark.parametrize("shape", [0, 0.6, 2.4])
def test_every_name_on_a_pages_map_is_whole_and_covers_no_other(shape):
    for road in some_roads():
        drawn = RoadMap(road, shape)
        assert len(drawn.signs) == sum(bool(each.stretch.name) for each in drawn.layout.spans)
        for sign in drawn.signs:
            assert sign.width / 2 <= sign.middle.x <= drawn.size.x - sign.width / 2
        for one, other in combinations(drawn.signs, 2):
            beside = abs(one.middle.x - other.middle.x) >= (one.width + other.width) / 2
            assert beside or abs(one.middle.y - other.middle.y) > max(one.size, other.size)


def test_a_sparse_short_road_leaves_its_fork_in_one_bend():
    road = read_road(SAMPLES / "road-1.toml")
    assert "╰────── ☻ ─" in landscape(road, *folded(road, 80)).as_text()


def test_the_short_road_is_about_half_the_standard_one():
    standard, short = (steps_left(road)[0] for road in built_in())
    assert 0.4 < short / standard < 0.6


def test_long_roads_are_plainly_richer_in_food_and_short_ones_plainly_more_dangerous():
    forks = [part for road in built_in() for part in road.parts if isinstance(part, Fork)]
    assert len(forks) == 5
    for fork in forks:
        assert fork.long.tiles.count("F") / len(fork.long.tiles) >= 0.45
        assert fork.short.tiles.count("F") / len(fork.short.tiles) <= 0.2


def test_a_fuzzed_road_plays_and_draws_or_is_refused(road_from):
    refused = 0
    for data in mutations(SAMPLE.encode(), Random(0), 300):
        try:
            road = road_from(data)
        except Refusal:
            refused += 1
            continue
        assert play_out(games_with(roads=[road])["life-choice"], [at_random] * 2, 0).road == road
        assert "★" in landscape(road, *folded(road, 80)).as_text()
    assert 0 < refused < 300
