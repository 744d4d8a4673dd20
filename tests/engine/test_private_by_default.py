"""A table is its players' own, and so is what each of them brought."""

import pytest

from gamenight.engine import Refusal
from gamenight.engine.art.art import Photo
from gamenight.engine.game.scene import Medium
from gamenight.engine.session import commands as c
from gamenight.engine.session import preferences, prompts, questions
from gamenight.engine.session.replay_screen import ShownReplay
from gamenight.engine.session.table_menus import TableMenus
from gamenight.engine.table.table import HOST_WAIT
from tests.engine.test_erasing import on_disk, photo_marked
from tests.support.evening import Evening, finish, in_phase, play_until, seen
from tests.support.offers import commands_of, knocks
from tests.support.players import Player
from tests.support.screen import open_screen
from tests.support.words import spell

FOR_EVERYONE = {c.Say, c.React, c.Name, c.Leave, c.Join, c.AddQuestion, c.AddPlayer}


def kinds_offered(person):
    return set(map(type, commands_of(person)))


def with_bens_things(evening, **options):
    ann, ben, _ = people = evening.table(start=False, **{"rounds": 8, "finish": 60} | options)
    ann.do(c.SetSharing())
    ben.do(c.AddQuestion("Which is <ben's question>?"))
    for number in range(12):
        ben.add_photo(photo_marked(f"<ben's photo {number}>"), f"<ben's {number}>")
    return people


def told(replay):
    return " ".join(spell(line, replay.names) for line in replay.story())


@pytest.mark.parametrize("playing", [True, False])
def test_whoever_comes_after_the_host_has_dropped_never_hosts(evening, playing):
    people = with_bens_things(evening)
    if playing:
        people[0].do(c.Start())
    evening.session("tv").do(c.Watch(code := seen(people[0]).code, tv=True))
    for each in people:
        each.disconnect()
    (late := evening.session("zoe")).do(c.Join(code))
    evening.clock.advance(10 * HOST_WAIT)
    assert kinds_offered(late) <= FOR_EVERYONE
    assert "stand in" not in spell(prompts.prompt(seen(late)), seen(late).names)
    people[2].do(c.Join(code))
    assert (seen(people[2]).hosting, seen(late).hosting) == (True, False)


def test_who_may_stand_in_outlasts_a_restart(tmp_path):
    ann, ben = (evening := Evening(tmp_path / "db")).table(players=2, start=False)
    code = seen(ann).code
    ann.disconnect()
    ben.do(c.Leave())
    evening.session("zoe").do(c.Join(code))
    evening.close()
    (zoe := (evening := Evening(tmp_path / "db")).session("zoe")).do(c.Join(code))
    evening.clock.advance(HOST_WAIT)
    assert not seen(zoe).hosting


def test_a_stand_in_keeps_the_game_going_and_takes_nothing_from_anyone(evening):
    ann, ben, cy = with_bens_things(evening, first=0)
    ann.do(c.Start())
    evening.keyless("ben").do(c.ClaimSeat(seen(ann).code))
    ann.disconnect()
    ben.disconnect()
    evening.clock.advance(HOST_WAIT)
    kinds = kinds_offered(cy)
    assert kinds >= {c.Skip, c.HandToBot, c.Pause}
    taking = {c.Remove, c.RemoveWatcher, c.Lock, c.SetListed, c.GiveSeat, c.Withdraw, c.SetCaption}
    assert not kinds & taking
    assert "<ben's" not in repr(TableMenus(cy).any_time())


def test_a_tv_is_never_given_a_seat(evening):
    ann, ben, _ = evening.table("life-choice")
    evening.session("tv").do(c.Watch(seen(ann).code, tv=True))
    ben.disconnect()
    assert c.GiveSeat not in kinds_offered(ann)
    with pytest.raises(Refusal, match="A TV gets no seat"):
        ann.do(c.GiveSeat(1, "TV"))


def test_a_claim_on_someone_who_is_here_says_so_and_can_be_refused(evening):
    ann, ben, _ = evening.table()
    (other := evening.keyless("ben")).do(c.ClaimSeat(seen(ann).code))
    (claim,) = knocks(ann)
    assert spell(claim.question) == "Someone asks for the seat of Ben, who is here."
    ann.do(claim.answers[1].request)
    assert (other.at_table, seen(ben).seat, knocks(ann)) == (None, 1, [])


def test_the_players_are_told_once_of_someone_who_begins_to_watch(evening):
    ann = Player(evening.table()[0])
    news = []
    for _ in range(2):
        (wes := evening.session("wes")).do(c.Watch(ann.table.code))
        ann.catch_up()
        news.append(ann.news and spell(ann.news))
        wes.disconnect()
        ann.catch_up()
    assert news == ["Now watching: Wes", None]


@pytest.mark.parametrize(
    ("address", "hosts_address", "gets_back"),
    [
        ("192.168.1.7", "192.168.1.2", False),
        ("192.168.1.7", "192.168.1.7", True),
        ("1.2.3.4", "", True),
    ],
)
def test_a_removed_guests_own_device_stays_out(evening, address, hosts_address, gets_back):
    (ann := evening.session("ann", hosts_address)).do(c.New("life-style"))
    evening.keyless("rex", address).do(join := c.Join(seen(ann).code))
    ann.do(c.Remove(1))
    assert evening.keyless("max", address).allows(join) == gets_back
    ann.do(c.LetBack("Rex"))
    assert evening.keyless("max", address).allows(join)


def test_opening_tables_without_end_closes_nobody_elses():
    evening = Evening(most_tables=20)
    people = evening.table(start=False)
    for each in people:
        each.disconnect()
    for number in range(40):
        evening.clock.advance(5)
        (stranger := evening.keyless(f"x{number}", "192.168.1.9")).do(c.New("life-style"))
        stranger.disconnect()
    assert len(people[0].tables()) == 1


@pytest.mark.parametrize("table_has_closed", [False, True])
def test_what_someone_erases_goes_from_the_games_that_others_keep(tmp_path, table_has_closed):
    ann, ben, _ = people = with_bens_things(Evening(tmp_path / "db"))
    ann.do(c.Start())
    finish(people)
    shown = ShownReplay(ann, before := ann.replay(seen(ann).match.id), Medium.PAGE)
    assert "<ben's question>" in told(before)
    for each in people if table_has_closed else ():
        each.do(c.Leave())
    ann.clock.advance(1)
    ben.do(c.EraseHistory())
    shown.catch_up()
    assert b"<ben's" not in on_disk(tmp_path)
    assert "<ben's" not in told(shown.replay) + repr(ann.view())
    assert "This question was erased." in told(shown.replay)
    assert (len(shown.replay), shown.replay.view(-1).figures) == (
        len(before),
        before.view(-1).figures,
    )


def test_a_photo_that_the_host_removes_goes_from_the_round_at_hand_and_a_ranking_stays(evening):
    ann, _, cy = people = with_bens_things(evening, first=0)
    ann.do(c.Start())

    def has_a_photo(table):
        return in_phase("Placing")(table) and type(table.match.view.phase.pictures[0].art) is Photo

    play_until(people, has_a_photo)
    (player := Player(cy)).press("c")
    draft, caption = player.presenter.save_draft(), seen(cy).match.view.phase.pictures[0].caption
    ann.do(c.Withdraw(next(x.id for x in ann.at_table.table.record.brought if x.text == caption)))
    assert caption not in repr(player.now)
    assert "An erased photo" in repr(player.now)
    assert player.presenter.save_draft() == draft != ""
    finish(people)


def test_a_watcher_keeps_no_game_alive(evening):
    people = evening.table(rounds=1)
    (wes := evening.session("wes")).do(c.Watch(seen(people[0]).code))
    finish(people)
    (game,) = wes.history()
    for each in people:
        each.do(c.EraseGame(game.summary.id))
    assert (wes.history(), evening.journal.moves(game.summary.id)) == ([], [])
    assert seen(wes).status == "waiting"


def test_erasing_one_game_leaves_the_others(evening):
    ann, ben, _ = people = evening.table(rounds=1)
    finish(people)
    evening.clock.advance(1)
    ann.do(c.Start())
    finish(people)
    second, first = ann.history()
    ann.do(c.EraseGame(first.summary.id))
    assert (ann.history(), len(ben.history())) == ([second], 2)
    assert not evening.session("zoe").allows(c.EraseGame(second.summary.id))


def test_erasing_from_the_lobby_leaves_ones_waiting_table_open(evening):
    (ann,) = evening.table(players=1, start=False)
    ann.step_away()
    ann.do(c.EraseHistory())
    assert len(ann.tables()) == 1


def test_a_friends_rejoin_code_asks_first_and_there_is_a_way_back(evening):
    ann, ben = evening.keyless("ann"), evening.keyless("ben")
    ann.do(c.New("life-style"))
    ben.do(c.Join(code := seen(ann).code))
    own = ben.player
    assert questions.taking_over(ben, c.Rejoin(ben.rejoin_code)) is None
    _, yes = questions.taking_over(ben, c.Rejoin(ann.rejoin_code)).menu
    assert (spell(yes.label), ben.player) == ("Yes, I am Ann", own)
    ben.do(yes.request)
    (way_back,) = preferences.switching_back(ben)
    assert spell(way_back.label) == "Not Ann? Switch back"
    ben.do(way_back.request)
    ben.do(c.Join(code))
    assert (ben.player, ben.profile.name, seen(ben).seat) == (own, "Ben", 1)
    assert not preferences.switching_back(ben)


def test_erasing_one_game_takes_what_they_brought_off_its_table(tmp_path):
    ann, ben, _ = people = with_bens_things(Evening(tmp_path / "db"))
    ann.do(c.Start())
    finish(people)
    ben.do(c.EraseGame(seen(ben).match.id))
    assert b"<ben's" not in on_disk(tmp_path)


async def test_removing_a_photo_in_a_terminal_asks_first_and_never_lands_on_the_next(evening):
    ann, ben, _ = evening.table(start=False)
    ann.do(c.SetSharing())
    for number in range(3):
        ben.add_photo(photo_marked(f"<{number}>"), "")
    ann.do(c.Start())
    screen = await open_screen(ann, (100, 40))
    await screen.press("escape")
    await screen.click("Brought along")
    await screen.click("2. A photo")
    await screen.press("x")
    assert "and from every game" in await screen.words()
    await screen.press("y", "x", "y")
    assert len(ann.at_table.table.record.brought) == 2
    assert "2. A photo" in await screen.text()
