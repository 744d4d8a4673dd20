"""Forty honest people behind one address, with a real server's own limits. Nobody is refused."""

import asyncio
import re

import asyncssh
import pytest

from gamenight.engine.session import commands as c
from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from tests.support.evening import finish, seen
from tests.support.ssh import Client

PASSWORD = "sesame"


class OnATerminal:
    """With no key, as everyone is who comes by the password."""

    def __init__(self, web, name):
        self.web, self.name = web, name

    async def log_in(self, password=PASSWORD):
        return await self.web.program(self.name, key=None, password=password)

    async def mistype_the_password(self):
        with pytest.raises(asyncssh.PermissionDenied):
            await self.log_in("seasme")

    async def arrive(self, code, typos):
        self.program = await self.log_in()
        for typo in typos:
            assert "No table has" in (await self.program.ask("join", table=typo))["message"]
        await self.join(table=code)

    async def join(self, **fields):
        await self.program.catch_up()
        self.program.send("join", **fields)
        assert (answer := await self.program.next())["type"] == "state", answer

    async def reconnect(self):
        old, self.program = self.program, await self.log_in()
        await self.join(table=old.state["table"], rejoin=old.hello["rejoin"])

    async def recap(self):
        (game,) = (await self.answer_to("history"))["games"]
        command = (await self.answer_to("replay", id=game["summary"]["id"]))["recap"]["As one file"]
        login = {"key": None, "password": PASSWORD}
        saved = await self.web.session(
            Client, self.name, re.search("recap [^>]*", command)[0], login
        )
        assert await saved.ends() == 0
        return saved.text

    async def answer_to(self, type, **fields):
        await self.program.catch_up()
        return await self.program.ask(type, **fields)


class OnAPhone:
    def __init__(self, phone, name):
        self.phone, self.name = phone, name

    async def log_in(self, password):
        return await (await self.phone.http.post("/", data={"password": password})).text()

    async def mistype_the_password(self):
        assert "not the password" in await self.log_in("seasme")

    async def arrive(self, code, typos):
        await self.log_in(PASSWORD)
        for typo in typos:
            await (await self.phone.open(f"/{typo}")).tap("Join the table", self.name)
            await self.phone.shows("No table has")
        await (await self.phone.open(f"/{code}")).tap("Join the table", self.name)
        await self.phone.shows("Life Style")

    async def reconnect(self):
        await (await self.phone.reconnect()).shows("Life Style")

    async def recap(self):
        await (await self.phone.reconnect()).shows("See the recap")
        answer = await self.phone.http.get(re.search(r'href="(/recap/[^"?]*)', self.phone.html)[1])
        assert answer.status == 200
        return await answer.text()


@pytest.mark.slow
async def test_forty_people_get_in_come_back_and_get_their_recap_and_a_guesser_is_slowed(
    serve, phones, guesses_never_return
):
    web = await serve(Access(PASSWORD), web=WebConfig(0))
    players = web.evening.table(players=2, start=False, rounds=1)
    players[0].do(c.Start())
    code = seen(players[0]).code
    party = [
        OnAPhone(phones(web), f"Guest {n}") if n % 2 else OnATerminal(web, f"guest {n}")
        for n in range(40)
    ]
    guesser = OnAPhone(phones(web), "Eve")

    async def come(number, guest):
        clumsy = number % 3 == 0
        if clumsy:
            await guest.mistype_the_password()
        await guest.arrive(code, ["AAAA"] if clumsy else [])

    async def guess():
        return [await guesser.log_in(f"guess {number}") for number in range(100)]

    *_, answers = await asyncio.gather(*(come(*each) for each in enumerate(party)), guess())
    assert sum("Too many wrong passwords" in each for each in answers) == 90
    everyone = {f"Guest {n}" for n in range(40)}
    assert set(seen(players[0]).watchers) == everyone

    players[0].do(c.Lock())
    await asyncio.gather(*(each.reconnect() for each in party))
    assert set(seen(players[0]).watchers) == everyone

    finish(players)
    (recap,) = set(await asyncio.gather(*(each.recap() for each in party)))
    assert "Who knows whom" in recap
