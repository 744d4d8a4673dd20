"""Plain lines for someone with a screen reader: little is said unasked, and all of it in words."""

import re

import pytest

from gamenight.engine.life_style.rules.model import Place
from gamenight.engine.session import commands as c
from gamenight.engine.session import prompts
from gamenight.engine.words.refusal import Refusal
from tests.server.test_around_the_table import Lines
from tests.support.evening import GAMES, finish, play_until, seen
from tests.support.players import placing
from tests.support.process import COMMAND, LOOPBACK, on_a_terminal, run
from tests.support.pseudo import pseudo
from tests.support.ssh import Client
from tests.support.words import spell

MARKS = "[♥♦°§★☻⌂✓✗×½]"


def locked_in(person):
    return seen(person).match.view.phase.mine


def choices(text):
    return re.findall(r"(?m)^\d\. .*?(?=[,.])", text)


@pytest.mark.parametrize(
    "typed",
    ["b d a c", "bdac", "2 4 1 3", "2413", "B, D, A", "2|4|1", "b|d a", "ab|bdac", "ＢＤＡ"],
)
def test_an_order_is_read_back_before_it_is_locked_in(evening, typed):
    ben = placing(evening)[1]
    lines, pictures = Lines(ben), seen(ben).match.view.phase.pictures
    *_, answer = map(lines.answer_to, typed.split("|"))
    order = "; ".join(f"{n}, {spell(pictures[x].words)}" for n, x in enumerate((1, 3, 0, 2), 1))
    assert answer == f"Your order: {order}.\n1. Lock in.\n2. Start again.\n"
    assert locked_in(ben) is None
    assert "Locked in" in lines.answer_to("1")
    assert locked_in(ben) == Place("BDAC")


def test_a_picture_keeps_its_letter_and_its_number(evening):
    lines = Lines(placing(evening)[1])
    assert choices(lines.answer_to("2")) == ["1. A", "3. C", "4. D"]
    with pytest.raises(Refusal, match=r"Type 1, 3,? or 4"):
        lines.answer_to("2")
    assert choices(lines.answer_to("back")) == ["1. A", "2. B", "3. C", "4. D"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("b b a c", "B can have only one"), ("2 4 1 5", "“5” is no picture"), ("b d e", "“E” is no")],
)
def test_a_wrong_order_is_refused_with_its_cause(evening, typed, cause):
    with pytest.raises(Refusal, match=cause):
        Lines(placing(evening)[1]).answer_to(typed)


def test_an_order_that_is_locked_in_stands_until_another_is(evening):
    lines = Lines(ben := placing(evening)[1])
    for line in ("bdac", "1", "acdb"):
        lines.answer_to(line)
    assert locked_in(ben) == Place("BDAC")
    assert choices(lines.answer_to("1")) == ["1. Change your move"]
    assert locked_in(ben) == Place("ACDB")


def test_at_the_reveal_an_order_is_read_again_only_on_request(evening):
    ann, ben, cy = placing(evening)
    lines, order = Lines(ann), spell(seen(ann).match.view.phase.pictures[1].words)
    for each in (ann, ben, cy):
        each.act(Place("BDAC"))
    play_until((ben, cy), lambda _: seen(ann).my_move)
    assert lines.answer_to("").endswith("Reveal your order.\n1. Reveal your markers.\n")
    assert f"Your order: 1, {order};" in lines.answer_to("look")


def test_advanced_rules_ask_for_the_favourite_and_the_joker_after_the_order(evening):
    lines = Lines(ben := placing(evening, advanced=True)[1])
    assert "your own favourite" in lines.answer_to("bda")
    assert "Now the joker" in lines.answer_to("c")
    lines.answer_to("2")
    assert locked_in(ben) == Place("BDAC", "C", 2)


def test_a_game_of_life_choice_is_short_and_gives_each_hint_once(evening):
    people = evening.table("life-choice", start=False)
    (lines := Lines(people[0])).text = ""
    people[0].do(c.Start())
    finish(people)
    hints = re.findall("Hint: .*", lines.text)
    assert len(lines.text.split()) < 2820
    assert len(hints) == len(set(hints)) > 0
    assert "Waiting for" not in lines.text


@pytest.mark.parametrize("game", GAMES)
def test_no_line_has_a_mark_in_place_of_a_word(evening, game):
    (ann,) = evening.table(game, 1, start=False)
    lines, heard = Lines(ann), ""
    for command in (c.AddBot(), c.Start()):
        ann.do(command)
    while seen(ann).status == "playing":
        if seen(ann).my_move:
            ann.act(seen(ann).match.actions[-1 if game == "life-choice" else 0])
        evening.clock.advance(30)
        heard += lines.text + lines.answer_to("look") + lines.answer_to("hint")
    for word in ("scores", "more", "rules", "menu", "history", "1"):
        heard += lines.answer_to(word)
    assert re.findall(f".*{MARKS}.*", heard) == []


def test_what_was_left_out_comes_when_it_is_asked_for(evening):
    people = evening.table("life-choice", start=False)
    lines = Lines(people[0])
    people[0].do(c.Start())
    assert lines.answer_to("") == "Waiting for Ben to roll.\n"
    lines.text = ""
    play_until(people, lambda table: table.my_move)
    assert "Ben walks 4" not in (unasked := lines.text)
    assert lines.answer_to("repeat").endswith(re.sub("Hint: .*\n", "", unasked))
    assert "Ben walks 4" in lines.answer_to("more")
    assert re.fullmatch(r"(\w+: \d+ Life Points?\.\n){3}", lines.answer_to("scores"))


@pytest.mark.parametrize("typed", ["1", "bdac"])
def test_a_move_in_a_paused_game_is_told_of_the_pause(evening, typed):
    ann, ben, _ = placing(evening)
    lines = Lines(ben)
    ann.do(c.Pause())
    with pytest.raises(Refusal, match="The game is paused"):
        lines.answer_to(typed)


async def test_plain_after_a_code_leads_to_that_table(clients):
    code = seen(clients.evening.table(start=False)[0]).code
    for name, words, answer in (("dot", code, "at"), ("eve", f"watch {code}", "watching")):
        person = await clients.session(Client, name, f"{words} plain")
        await person.shows(f"You are {answer} table {code}")


async def test_join_plays_in_plain_lines(clients):
    code = seen(clients.evening.table(start=False)[0]).code
    join = (*COMMAND, "join", "--plain", f"dot@127.0.0.1:{clients.port}", code)
    async with on_a_terminal(*join) as screen:
        await screen.shows(f"You are at table {code}")
        screen.type("quit\r")
        assert await screen.process.wait() == 0
    assert b"\x1b" not in screen.received


def test_the_command_that_invite_advises_hosts_in_plain_lines():
    alone = run("--plain", stdin="3\ninvite\n").stdout
    words = re.search("run: gamenight (.*)", alone)[1].split()
    hosting = run(*words, *LOOPBACK, "--no-web", stdin="3\ninvite\n").stdout
    assert re.search(r"Friends type: ssh -t .* [A-Z]{4}\n", hosting)


def test_a_watcher_who_quits_is_promised_no_seat(evening):
    ann, *_ = evening.table()
    (watcher := evening.session("dot")).do(c.Watch(seen(ann).code))
    assert ["seat" in spell(prompts.before_quitting(x)) for x in (ann, watcher)] == [True, False]


def test_nameless_watchers_are_told_apart_and_named_in_their_language(evening):
    ann, *_ = evening.table()
    for _ in range(2):
        evening.keyless("").do(c.Watch(seen(ann).code))
    assert seen(ann).watchers == ("Guest", "Guest 2")
    assert evening.session("", asked_for=pseudo()).profile.name != "Guest"
