"""What goes on around the rules: latecomers, watchers, things brought along, and the score."""

from random import Random

import pytest

from gamenight.engine import Refusal, games
from gamenight.engine.art.art import Jpeg
from gamenight.engine.life_choice.rules import model as road
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.side_actions import Describe, Guess, LastRound
from gamenight.engine.session import commands as c
from gamenight.engine.session import prompts, sharing
from gamenight.engine.session.replay import Replay
from gamenight.engine.table.pace import ABSENCE
from tests.support.evening import Evening, finish, in_phase, move, play_until, seen
from tests.support.offers import knocks, screen_of
from tests.support.words import spell


def candidates(person):
    return [result.answer.seat for result in seen(person).match.view.results]


def rounds_played(count):
    return lambda table: len(table.match.view.results) >= count


# Life Style


@pytest.mark.parametrize("phase", ["Choosing", "Turning", "Placing", "Revealing"])
def test_a_latecomer_is_admitted_level_with_the_last_figure_and_gets_a_turn(tmp_path, phase):
    evening = Evening(tmp_path / "db")
    ann, *_ = people = evening.table(players=4, first=2)
    play_until(people, rounds_played(2))
    play_until(people, in_phase(phase))
    (eve := evening.session("eve")).do(c.Join(code := seen(ann).code))
    ann.do(knocks(ann)[0].answers[0].request)
    assert seen(eve).seat == 4
    if phase in ("Placing", "Revealing"):
        assert not seen(eve).match.actions
        play_until(people, rounds_played(3))
    *others, hers = seen(eve).match.view.figures
    assert hers == min(others)
    evening.close()

    evening = Evening(tmp_path / "db")
    people = [evening.session(name) for name in ("ann", "ben", "cy", "dot", "eve")]
    for each in people:
        each.do(c.Join(code))
    finish(people)
    assert candidates(people[0]) == [2, 3, 0, 1, 4]
    replay = Replay.from_file(games(), people[4].replay(seen(people[4]).match.id).to_file())
    assert [len(replay.match_view(step).seats) for step in (0, -1)] == [4, 5]


def test_the_host_calls_the_last_round(evening):
    ann, ben, _ = people = evening.table(to_finish=True)
    play_until(people, rounds_played(1))
    assert not ben.allows(LastRound())
    ann.do(LastRound())
    finish(people)
    assert len(candidates(ann)) == 2


@pytest.mark.parametrize("back", [True, False])
def test_a_skipped_candidate_gets_their_turn_at_the_end_if_they_are_back(evening, back):
    ann, ben, *rest = people = evening.table(players=4, first=1)
    ann.do(c.Skip(1))
    play_until(people, rounds_played(3))
    if not back:
        ben.disconnect()
    evening.clock.advance(ABSENCE)
    finish([ann, ben, *rest])
    assert candidates(ann) == ([2, 3, 0, 1] if back else [2, 3, 0])


def test_a_game_with_no_round_played_has_no_winner(evening):
    ann, _ = evening.table(players=2)
    while waiting := seen(ann).waiting:
        ann.do(c.Skip(waiting[0]))
    table = seen(ann)
    assert (table.status, table.match.winners, table.wins) == ("over", (), (0, 0))
    assert spell(prompts.prompt(table), table.names).startswith("Nobody wins")
    assert Replay.from_file(games(), ann.replay(table.match.id).to_file()).summary.winners == ()


def test_what_the_pictures_mean_is_told_and_stays_with_its_round(evening):
    ann, ben = people = evening.table(players=2, first=0)
    play_until(people, in_phase("Turning"))
    assert not ben.allows(Describe(""))
    ann.do(Describe("B is my old school"))
    assert seen(ben).match.view.meaning == "B is my old school"
    play_until(people, rounds_played(1))
    view = seen(ben).match.view
    assert (view.meaning, view.results[0].meaning) == ("", "B is my old school")


def test_a_watcher_guesses_along_for_a_score_of_their_own(evening):
    ann, ben = people = evening.table(players=2, first=0)
    (tv := evening.session("tv")).do(c.Watch(seen(ann).code))
    for number, (guess, total) in enumerate((("a b d c", 2), ("ABCD", 6)), 1):
        play_until(people, in_phase("Placing"))
        with pytest.raises(Refusal, match="A to D once each"):
            tv.do(Guess("AABB"))
        tv.do(Guess(guess))
        for each in people:
            each.act(m.Place("ABCD"))
        assert not tv.allows(Guess("ABCD"))
        play_until(people, rounds_played(number))
        assert seen(ben).watchers_points == (("Tv", total),)
    assert seen(ann).match.view.figures == (4, 4)


def test_only_a_first_game_of_its_kind_has_hints(evening):
    ann, _ = people = evening.table(players=2)
    assert screen_of(ann).hint
    finish(people)
    ann.do(c.Start())
    assert not screen_of(ann).hint
    for command in (c.EndGame(), c.SwitchGame("life-choice"), c.Start()):
        ann.do(command)
    assert screen_of(ann).hint


def test_a_table_keeps_the_evenings_score_across_games(evening):
    ann, _ = people = evening.table(players=2)
    wins = [0, 0]
    for then in ((c.SwitchGame("life-choice"), c.Start()), ()):
        finish(people)
        wins = [won + (seat in seen(ann).match.winners) for seat, won in enumerate(wins)]
        for command in then:
            ann.do(command)
    table = seen(ann)
    assert (table.games, list(table.wins)) == (2, wins)
    assert spell(prompts.evening_score(table), table.names).startswith("Wins tonight: ")


# Everyone brings something


def sharing_table(evening, **options):
    people = evening.table(start=False, **options)
    people[0].do(c.SetSharing())
    return people


def test_nothing_can_be_brought_until_the_host_allows_it(evening):
    _, ben, _ = evening.table(start=False)
    with pytest.raises(Refusal, match="has not opened"):
        ben.do(c.AddQuestion("Why?"))


@pytest.mark.parametrize("photos", [0, 2, 7])
def test_the_table_and_no_other_plays_with_what_was_brought(evening, photos):
    ann, ben, _ = people = sharing_table(evening, rounds=8, finish=60)
    others = evening.table(players=("dot", "eve"), rounds=8, finish=60)
    ben.do(c.AddQuestion("Which is most like Ann?"))
    for number in range(photos):
        ben.add_photo(Jpeg.of(b"photo %d" % number), f"Ours {number}")
    ann.do(c.Start())
    for table in (people, others):
        finish(table)
    ours, theirs = (seen(each[0]).match.view.results for each in (people, others))
    asked = [each for each in ours if each.question.text == "Which is most like Ann?"]
    assert len(asked) == 1
    assert any(p.caption.startswith("Ours") for p in asked[0].pictures) == bool(photos)
    assert len({each.question.text for each in ours}) == len(ours)
    assert all(each.question.category.key != "this table" for each in theirs)


def test_the_host_and_whoever_brought_it_see_and_remove_it_and_it_leaves_the_disk(tmp_path):
    evening = Evening(tmp_path / "db")
    ann, ben, cy = sharing_table(evening)
    for remover in (ann, ben):
        ben.add_photo(Jpeg.of(b"a private photo"), "")
        assert b"a private photo" in b"".join(p.read_bytes() for p in tmp_path.iterdir())
        assert not sharing.within_reach(cy.at_table)
        (brought,) = sharing.within_reach(remover.at_table)
        assert not cy.allows(c.Withdraw(brought.id))
        remover.do(c.Withdraw(brought.id))
        assert b"a private photo" not in b"".join(p.read_bytes() for p in tmp_path.iterdir())


def test_photos_go_with_the_table_and_its_games(evening):
    people = sharing_table(evening, rounds=8)
    for number in range(6):
        people[1].add_photo(Jpeg.of(b"photo %d" % number), "")
    people[0].do(c.Start())
    finish(people)
    for command, left in ((c.Leave(), 6), (c.EraseHistory(), 0)):
        for each in people:
            each.do(command)
        evening.clock.advance(1)
        assert evening.journal.connection.execute("SELECT count(*) FROM photos").fetchone() == (
            left,
        )


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("engine.session.sharing.EACH_PLAYER", "You have added 2 photos"),
        ("engine.session.sharing.EACH_TABLE", "This table has 2 photos"),
        ("server.store.journal.MOST_PHOTOS", "This server holds 2 photos"),
    ],
)
def test_a_player_a_table_and_the_server_each_have_a_limit(evening, monkeypatch, limit, message):
    monkeypatch.setattr(f"gamenight.{limit}", 2)
    _, ben, _ = sharing_table(evening)
    for number in range(2):
        ben.add_photo(Jpeg.of(b"%d" % number), "")
    with pytest.raises(Refusal, match=message):
        ben.add_photo(Jpeg.of(b"one more"), "")


# Life Choice


def test_a_readied_meal_is_eaten_and_rolled_when_the_turn_comes_and_nobody_is_told(evening):
    people, rng = evening.table("life-choice", 2, challenges=False), Random(0)
    while not (idle := [p for p in people if len(seen(p).match.early_moves) > 1]):
        move(people, rng)
    (other,) = (each for each in people if each is not idle[0])
    before, meal = seen(other), seen(idle[0]).match.early_moves[-1]
    idle[0].do(c.GetReady.of(meal))
    assert seen(other) == before
    while seen(other).waiting == (before.seat,):
        move([other], rng)
    assert not seen(idle[0]).my_move
    evening.clock.advance(6)
    match = seen(idle[0]).match
    assert meal.card not in [card.id for card in match.view.hand]
    assert match.readied is None


def test_a_readied_meal_outlasts_a_restart(tmp_path):
    evening = Evening(tmp_path / "db")
    people, rng = evening.table("life-choice", 2, challenges=False), Random(0)
    while not (idle := [p for p in people if len(seen(p).match.early_moves) > 1]):
        move(people, rng)
    idle[0].do(c.GetReady.of(meal := seen(idle[0]).match.early_moves[-1]))
    code = seen(idle[0]).code
    evening.close()
    (again := Evening(tmp_path / "db").again(idle[0])).do(c.Join(code))
    assert seen(again).match.readied == meal


def test_whoever_is_told_that_they_are_ready_never_has_to_move_and_the_others_are_told_why():
    told = 0
    for seed in range(12):
        evening, rng = Evening(seed=seed), Random(seed)
        people, was_ready = evening.table("life-choice", 4), set()
        while (table := seen(people[0])).status == "playing":
            for person in people:
                match = seen(person).match
                if match.early_moves and person not in was_ready:
                    person.do(c.GetReady.of(rng.choice(match.early_moves)))
                    was_ready.add(person)
            walker, view = people[table.match.view.turn], table.match.view
            match = seen(walker).match
            if walker in was_ready and match.actions and not view.fight:
                was_ready.remove(walker)
                if match.is_moving_by_itself:
                    steps = (evening.clock.advance(0.25) for _ in range(24))
                    assert any(seen(walker).version > table.version for _ in steps)
                    continue
                said = spell(prompts.prompt(seen(walker)), table.names)
                assert said.startswith("Your readied move is no longer possible."), said
                told += 1
            move(people, rng)
    assert told


def test_whoever_is_challenged_rolls_their_own_die_or_it_is_rolled_if_they_are_away(evening):
    people = evening.table("life-choice")
    play_until(people, lambda table: table.match.view.fight)
    view = seen(people[0]).match.view
    rival, walker = people[view.fight.seat], people[view.turn]
    assert (seen(rival).match.actions, seen(walker).match.actions) == ((road.Roll(),), ())
    rival.disconnect()
    evening.clock.advance(ABSENCE)
    assert any(len(each.dice) == 2 for each in seen(walker).match.view.story[len(view.story) :])


def test_one_command_finishes_a_game_that_only_bots_are_left_in(evening):
    (ann := evening.session("ann")).do(c.QuickStart("life-choice"))
    while not ann.allows(c.Finish()):
        assert seen(ann).status == "playing"
        if seen(ann).my_move:
            ann.act(seen(ann).match.actions[-1])
        else:
            ann.do(c.Hurry())
    assert "From the coast" in spell(prompts.prompt(seen(ann)), seen(ann).names)
    ann.do(c.Finish())
    evening.clock.advance(0)
    assert seen(ann).status == "over"


def test_the_brisk_pace_more_than_halves_the_wait_for_bots():
    def seconds(brisk):
        ann = (evening := Evening()).session("ann")
        ann.do(c.New("life-choice"))
        if brisk:
            ann.do(c.SetBrisk())
        ann.do(c.AddBot())
        ann.do(c.Start())
        while seen(ann).status == "playing":
            if seen(ann).my_move:
                ann.act(seen(ann).match.actions[0])
            else:
                evening.clock.advance(0.05)
        return evening.clock.now()

    assert seconds(brisk=True) < seconds(brisk=False) / 2


@pytest.mark.parametrize("open_hands", [True, False])
def test_a_shared_screen_is_covered_only_for_a_choice_among_private_cards(evening, open_hands):
    (ann,) = evening.table("life-choice", 1, start=False, open_hands=open_hands)
    for command in (c.AddPlayer("Ben"), c.AddPlayer("Cy"), c.Start()):
        ann.do(command)
    covered, rng = set(), Random(0)
    while (match := seen(ann).match).waiting:
        covered |= {type(match.view.phase).__name__} if match.secret else set()
        assert all(len(each.hand) == each.cards * open_hands for each in match.view.travellers)
        move([ann], rng)
    assert covered == (set() if open_hands else {"Eating", "Asking", "Paying"})
