"""Whole games through real SSH connections, read off the screen."""

import asyncio
import re

from tests.support.process import on_a_terminal
from tests.support.ssh import PATIENCE, eventually, openssh


async def seated(clients, game):
    ann = await clients.terminal("ann", f"new {game}")
    code = await ann.code()
    ben = await clients.terminal("ben", code, login={"key": None})
    await ann.shows("Players, 2 of")
    cy = await clients.terminal("cy", size=(120, 40), term="xterm-kitty")
    await cy.shows("four-letter code")
    cy.type(f"{code}\r")
    await ann.shows("Players, 3 of")
    return ann, ben, cy


async def test_three_people_play_an_advanced_game_of_life_style_to_a_winner(clients):
    people = await seated(clients, "life-style")
    people[0].type("jjjj\x1b[C\x10starts ann\r")
    await people[1].shows(r"Rules +Advanced")
    people[1].type("\x10more settings\r")
    await people[1].shows(r"Starts +Ann")
    people[1].type("\x1b")
    await people[1].shows(r"Rules +Advanced")
    people[0].type("s")
    guesses = ("adcba1", "adbca", "bcdac2")
    for number in range(6):
        candidate, *guessers = (people[(number + step) % 3] for step in range(3))
        if number > 0:
            candidate.type("x")  # Any key skips the scoring.
        await candidate.shows("You are the candidate")
        candidate.type("1")
        await candidate.shows("Put one picture back")
        candidate.type("5a\radcb\r")
        for guesser in guessers:
            await guesser.shows("How did")
            guesser.type(guesses[people.index(guesser)] + "\r")
        for seat in (*guessers, candidate):
            await seat.shows("Reveal your")
            seat.type(f"round {number}\r")
        for each in people:
            await each.shows("turns the markers over")
            each.type("x")
            await each.shows(f"· round {number}")
    for each in people:
        each.type("\r")
        await each.shows("Ann wins! (Another game|The host)")
        assert re.findall(r"(Ann|Ben|Cy) +(\d+) ", each.text) == [
            ("Ann", "26"), ("Ben", "14"), ("Cy", "1"),
        ]  # fmt: skip


async def test_three_people_play_life_choice_to_the_end(clients):
    people = await seated(clients, "life-choice")
    people[0].type("s")

    async with asyncio.timeout(PATIENCE * 3):
        while "Another game?" not in people[0].text:
            for each in people:
                if offer := re.search(r"Any key|Space|^ 1(?!.*ready)", each.text.splitlines()[-1]):
                    each.type("1" if "1" in offer[0] else " ")
            await asyncio.sleep(0.02)
    await eventually(lambda: len(re.findall(r"[ABC] ♥\d+ ", people[0].text)) == 3)


async def test_the_openssh_client_joins_plays_and_gets_its_terminal_back(clients):
    ann = await clients.program("ann")
    code = (await ann.ask("new", game="life-style", options={"first": 1}))["table"]
    async with on_a_terminal(*openssh(clients.port, "-t", "ben@127.0.0.1", code)) as ben:
        await ben.shows("Waiting for Ann")
        await ann.ask("start")
        await ben.shows("You are the candidate")
        ben.type("2")
        await ben.shows("(?s)▖.*Put one picture back")
        await ann.catch_up()
        assert ann.state["view"]["phase"]["type"] == "keeping"
        ben.type("\x03y")
        assert await ben.process.wait() == 0
        await eventually(lambda: b"\x1b[?1049l\x1b[?25h" in ben.received)
        await ben.shows("Your rejoin code is")
