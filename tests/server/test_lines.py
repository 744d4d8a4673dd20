"""The JSON protocol and plain lines."""

import json
import re
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from gamenight.server.lines.echo import Echo
from gamenight.server.lines.plain import PlainConversation
from tests.support.evening import GAMES, play_until, seen
from tests.support.fuzz import SHIFT, misshapen, mutations
from tests.support.process import run
from tests.support.ssh import Client, eventually, in_step, move

each_game = pytest.mark.parametrize("game", GAMES)


async def test_the_protocol_keeps_its_fields(clients):
    ann = await clients.program("ann")
    assert ann.hello == {"type": "hello", "protocol": 2}
    state = await ann.ask("new", game="life-style", options={})
    assert re.fullmatch("[A-Z]{4}", state["table"])
    kept = {"type": "state", "seat": 0, "status": "waiting", "actions": [], "winners": []}
    assert state.items() >= kept.items()
    assert (await ann.ask("add_bot"))["version"] > state["version"]
    assert (await ann.ask("start"))["status"] == "playing"


@each_game
@pytest.mark.slow
async def test_every_change_reaches_every_client_until_there_is_a_winner(clients, game):
    programs, rng = await clients.table(game), Random(0)
    while (before := programs[0].state)["status"] == "playing":
        assert before["winners"] == []
        await move(programs, rng)
        assert {each.state["version"] for each in programs} == {before["version"] + 1}
    assert set(programs[0].state["winners"]) & {0, 1, 2}


@each_game
@pytest.mark.slow
async def test_a_client_cut_off_in_any_phase_returns_to_the_same_view(clients, game):
    programs, rng, phases = await clients.table(game), Random(0), set()
    while (state := programs[0].state)["status"] == "playing":
        if (phase := state["view"]["phase"]["type"]) not in phases:
            phases.add(phase)
            seat = state["waiting"][0]
            (gone := programs[seat]).vanish()
            programs[seat] = await clients.program(("ann", "ben", "cy")[seat])
            back = await programs[seat].ask("join", table=state["table"])
            assert all(back[key] == gone.state[key] for key in ("seat", "view", "actions"))
            await in_step(programs)
        await move(programs, rng)
    assert len(phases) == {"life-style": 5, "life-choice": 8}[game], phases


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"{", "not a valid message"),
        (b'{"type":"say","text":"\xff"}', "not a valid message"),
        (b"[" * 5000, "not a valid message"),
        (b'{"type":"dance"}', "Invalid value 'dance'"),
        (b'{"type":"start"}', "not at a table"),
        (b'{"type":"join","table":"AAAA"}', "No table has the code"),
        (b'{"type":"new","game":"chess"}', "Try life-style or life-choice"),
        (b'{"type":"new","game":"life-style","options":{"finish":5}}', r"\$\.finish"),
        (b"x" * 10**7, "too long"),
    ],
    ids=range(9),
)
async def test_a_bad_line_gets_one_error_and_the_connection_stays_open(clients, line, message):
    (ann := await clients.program("ann")).type(line + b"\n")
    assert re.search(message, (await ann.next())["message"])
    ann.send("tables")
    assert (await ann.next()).items() >= {"type": "tables", "tables": []}.items()


@each_game
async def test_fuzzed_lines_never_hit_a_bug(clients, game):
    (ann, *_), rng = await clients.table(game), Random(SHIFT)
    requests = [
        {"type": "act", "action": {"type": "place", "order": "ABCD", "joker": 1}},
        {"type": "act", "action": {"type": "challenge", "seat": 1, "stake": "food"}},
        {"type": "skip", "seat": 1},
        {"type": "say", "text": "hello"},
        {"type": "add_bot", "character": "Fern"},
        {"type": "join", "table": ann.state["table"], "rejoin": "x"},
        {"type": "new", "game": game, "options": {"categories": ["vacation"], "road": "x"}},
    ]
    for request in requests:
        lines = [json.dumps(misshapen(request, rng)).encode() for _ in range(25)]
        ann.type(b"\n".join((*lines, *mutations(json.dumps(request).encode(), rng, 25), b"")))
    assert await ann.ask("leave") == {"type": "done"}


async def test_a_program_that_stops_reading_holds_nobody_up_and_gets_the_newest_state(clients):
    ann, ben, cy = programs = await clients.table("life-style", advanced=True, first=0)
    for _ in range(3):
        await ann.ask("act", action=ann.state["actions"][0])
    await in_step(programs)
    cy.channel.pause_reading()
    for _ in range(120):
        await ben.ask("act", action=ben.state["actions"][0])
    assert max(each._channel.get_write_buffer_size() for each in clients.server.links) < 2**17
    cy.channel.resume_reading()
    await eventually(lambda: cy.state["version"] == ben.state["version"])


async def test_a_program_runs_the_table_with_the_commands_that_it_is_offered(clients):
    async def do(program, kind, **wanted):
        wanted = {"type": kind, **wanted}.items()
        command = next(each for each in program.state["commands"] if each.items() >= wanted)
        answer = await program.ask(**command)
        assert answer["type"] == "state", answer
        return answer

    ann, ben = programs = [await clients.program(name) for name in ("ann", "ben")]
    await ben.ask("join", table=(await ann.ask("new", game="life-style"))["table"])
    await in_step(programs)
    assert {each["type"] for each in ben.state["commands"]} == {
        "react",
        "name",
        "add_player",
        "leave",
        "say",
    }
    assert {"type": "say", "text": ""} in ben.state["commands"]
    assert (await do(ann, "set_options", options={"advanced": True}))["settings"][
        "Rules"
    ] == "Advanced"
    assert (await do(ann, "switch_game"))["game"] == "life-choice"
    assert (await do(ann, "lock"))["settings"]["Door"] == "Locked"
    assert (await do(ann, "move_seat", seat=0))["seat"] == 1
    assert (await do(ann, "start"))["prompt"]
    assert (await do(ann, "pause"))["paused"]
    assert "Only the table's host" in (await ben.ask("pause", paused=False))["message"]
    assert not (await do(ann, "pause"))["paused"]
    assert (await do(ann, "remove"))["players"][0]["bot"]
    assert (await do(ann, "end_game"))["status"] == "waiting"


async def test_a_program_has_a_history_and_preferences(clients):
    programs, rng = await clients.table("life-style", rounds=1), Random(0)
    while (ann := programs[0]).state["waiting"]:
        await move(programs, rng)
    (game,) = (await ann.ask("history"))["games"]
    replay = await ann.ask("replay", id=game["summary"]["id"])
    assert (replay["view"], replay["story"][0][:8]) == (ann.state["view"], "Round 1:")
    assert await ann.ask("erase_history") == {"type": "done"}
    assert (await ann.ask("history"))["games"] == []
    assert await ann.ask("set_preferences", preferences={"bell": True}) == {"type": "done"}
    assert "bell" in (await ann.ask("set_preferences", preferences={"name": "x"}))["message"]


# Plain lines


async def choose(client, *labels):
    for label in labels:
        await client.shows(rf"\d+\. {label}")
        number = re.findall(rf"(\d+)\. {label}", client.text)[-1]
        client.received = b""
        client.type(f"{number}\n")


async def test_plain_sets_the_turn_timer_and_the_order_of_seats_and_everyone_hears(clients):
    ann, ben = [await clients.session(Client, name, "plain") for name in ("ann", "ben")]
    ann.type("3\n")
    ben.type(f"join {(await ann.shows('at table ([A-Z]{4})'))[1]}\n")
    await ann.shows("Ben sits down")
    await choose(
        ann, "More settings", "Turn timer", "45 seconds", "Seating", "Ben", "Move up a seat"
    )
    await ben.shows("(?s)Turn timer: 45 seconds.*seats is now Ben, Ann")
    await choose(ann, "More settings", "Starts", "Ben", "Start the game")
    await ben.shows("You have 45 seconds")
    ann.type("menu\n")
    await choose(ann, "End the game", "Yes")
    await ann.shows("Start when everyone is here")


async def test_plain_replays_and_erases_a_history(clients):
    programs, rng = await clients.table("life-style", rounds=1), Random(0)
    while programs[0].state["waiting"]:
        await move(programs, rng)
    ann = await clients.session(Client, "ann", "plain")
    ann.type("history\n")
    await choose(ann, r"\d+ \w+ \d\d:\d\d UTC\S* Life Style")
    await ann.shows("(?s)Round 1: .*(wins|share the win)!")
    ann.type("history\n")
    await ann.shows("1 game played")
    await choose(ann, "Erase my history", "Yes")
    ann.type("history\n")
    await ann.shows("No finished games yet")


@each_game
async def test_plain_plays_a_whole_game_with_no_escape_code(clients, game):
    ann = await clients.session(Client, "ann", "plain")
    await ann.shows("What would you like")
    ann.type(f"{GAMES.index(game) + 1}\n")
    told = ""
    while "You are the host." not in (choices := await ann.shows(r"(?m).*\n(\d)\. "))[0]:
        told, ann.received = told + ann.text, b""
        ann.type(f"{choices[1]} just because\n")
    assert re.search("wins!|share the win!", ann.text)
    assert (told + ann.text).replace("\n", "").isprintable()
    assert ("Ann says: just because" in told) == (game == "life-style")


def test_plain_says_what_was_ruled_out_when_a_card_leaves_no_choice(evening):
    def is_forced(table):
        return any(
            x.met and (x.met.key, x.means.cards, x.means.life) == ("old-guy", 0, 0)
            for x in table.match.story
        )

    for seed in range(10):
        people, written = evening.table("life-choice", 8), []
        link = SimpleNamespace(write=written.append, congested=False)
        PlainConversation(link, people[0]).begin()
        play_until(people, lambda table: is_forced(table) or table.status == "over", seed)
        if is_forced(seen(people[0])):
            break
    (told,) = re.findall(r"(?s)(\w+) has too little to give, (.*?past)", b"".join(written).decode())
    assert told[1] == f"and so no choice. Ruled out: Share.\n{told[0]} walks past"


async def test_plain_echoes_and_edits_for_a_client_with_a_terminal(clients):
    ann = await clients.terminal("ann", "plain")
    ann.type("name Zoex\x7f\x1b[A\r99\r")
    await ann.shows("(?s)you will be Zoe\\..*“99” is not a choice. Type a number from 1 to 10")
    ann.type("\x03")
    assert await ann.ends() == 0
    assert b"\x1b" not in ann.received


@pytest.mark.parametrize(("typed", "cells"), [("a", 1), ("é", 1), ("e\u0301", 1), ("李", 2)])
def test_backspace_erases_one_whole_character_from_the_line_and_the_screen(typed, cells):
    (echo := Echo()).feed(f"x{typed}".encode())
    assert echo.feed(b"\x7f\r") == (b"\b \b" * cells + b"\n", b"x\n")


async def test_a_refusal_on_a_dumb_terminal_ends_each_line_once(clients):
    ann = await clients.terminal("ann", "dancing", term="dumb")
    assert await ann.ends() == 1
    assert b"The ways in:\r\n" in ann.received


async def test_a_plain_host_hears_the_table_and_runs_it(clients):
    ann = await clients.session(Client, "ann", "plain")
    ann.type("3\n")
    code = (await ann.shows("at table ([A-Z]{4})"))[1]
    ben = await clients.program("ben")
    await ben.ask("join", table=code)
    await ben.ask("say", text="hello")
    await ann.shows("(?s)Ben sits down.*Ben says: hello")
    ann.type("1\npause\n")
    await eventually(lambda: ben.state["paused"])
    ann.type("kick ben\n")
    await ann.shows("The host has paused the game")
    while (message := await ben.next())["type"] != "error":
        pass
    assert message["message"] == "The host removed you from the table."


async def test_a_plain_host_in_the_lobby_hears_once_of_a_claim(clients):
    ann, ben, _ = await clients.table("life-style")
    ann.vanish()
    lines = await clients.session(Client, "ann", "plain")
    await lines.shows("What would you like")
    await (await clients.program("ben", key=None)).ask("claim_seat", table=ben.state["table"])
    await lines.shows("Ben asks for their seat")
    await (await clients.program("dot")).ask("new", game="life-style")
    lines.type("help\n")
    await lines.shows("React with")
    assert lines.text.count("asks for their seat") == 1


def test_plain_plays_on_this_terminal_and_resumes():
    first = run("--plain", "--seed", 1, stdin="3\nadd Ben\n1\n1\nlook\n")
    assert first.returncode == 0
    question = re.search(r"draws from (.*)", first.stdout)[1]
    second = run("--plain", stdin="5\n")
    assert question in second.stdout
    assert "1. Put back" in second.stdout


async def test_on_a_shared_terminal_plain_lines_push_each_secret_move_off_the_screen(clients):
    (plain := await clients.session(Client, "ann", "plain")).type("3\n")
    await plain.shows("You are at table")
    (table,) = clients.evening.lobby
    table.save(replace(table.record, options={"first": 0}))
    plain.type("add Ben\n1\n1\n1\n1\n")
    await plain.shows(r"Pass this to Ann\n1\. I'm ready\.\n$")
    plain.type("1\nbdac\n1\n")
    await plain.shows(r"\n{100}(.+\n)*Pass this to Ben\n1\. I'm ready\.\n$")
