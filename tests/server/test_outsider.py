"""Someone who was given no code learns nothing of a server's tables, and changes nothing there."""

import json
import re
from random import Random

import pytest
from msgspec.structs import replace

from gamenight.engine.life_choice.content.roads import read_road
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from tests.support.fuzz import SHIFT
from tests.support.games import games_with
from tests.support.groups import Guest, found_in, sit_down
from tests.support.process import SAMPLES, serving
from tests.support.ssh import Client, in_step, move

BEHIND_A_PROXY = WebConfig(0, public_url="http://party.test")
"""So that more than this machine can reach the server."""
_KEYS = ("\r", "\r", "\t", "\x1b[B", "\x1b[B", "\x1b[C", "\x1b\x1b", *"12nsbwyjrcimab")


@pytest.fixture
def owners(tmp_path):
    """The games with a pack and a road, and the words and photos that only those have."""
    pack = read_pack(SAMPLES / "pack-1", tmp_path / "cache", lambda *_: None)
    road = read_road(SAMPLES / "road-2.toml")
    cards = [card.front for deck in pack.decks for card in deck.pictures]
    secrets = [pack.name, road.name, "Our Holidays", "The hire car"]
    return games_with(packs=[pack], roads=[road]), secrets + [
        each.art.jpeg.digest for each in cards
    ]


class Outsider:
    """They come in by every door, and take whatever is offered there."""

    def __init__(self, clients, phone, rng):
        self.clients, self.phone, self.rng, self.sessions = clients, phone, rng, []
        self.pages, self.kinds_sent = [], set()

    async def come_in(self):
        self.program = await self.clients.program("mallory", key=None)
        self.plain = await self.clients.session(Client, "mallory", "plain", {"key": None})
        self.screen = await self.clients.terminal("mallory")
        self.sessions += [self.program, self.plain, self.screen]
        await self.phone.open()

    async def by_json(self):
        offered = (await self.program.catch_up())["commands"]
        state = self.program.state or {"commands": [], "actions": []}
        moves = [{"type": "act", "action": each} for each in state["actions"]]
        command = self.rng.choice(
            self.rng.choice(list(filter(None, (offered, state["commands"], moves))))
        )
        self.kinds_sent.add(command["type"])
        self.program.send(**{key: "AAAA" if x == "" else x for key, x in command.items()})
        for game in (await self.program.ask("history")).get("games", ()):
            await self.program.ask("replay", id=game["summary"]["id"])

    async def by_lines(self):
        self.plain.type(self.rng.choice(("back", "menu", "look", *"12345678")) + "\n")

    async def by_keys(self):
        if not self.screen.closed:
            self.screen.type(self.rng.choice(_KEYS))

    async def by_taps(self):
        tokens = re.findall(r'(?:data-do|option value)="(\w+)"', self.phone.html)
        await self.phone.socket.send_json(self.phone.tap_message(self.rng.choice(tokens), "AAAA"))
        await self.phone.catch_up()

    async def fetch(self, paths):
        for path in paths:
            async with self.phone.http.get(path) as response:
                assert response.content_type != "image/jpeg"
                self.pages.append(await response.text())

    @property
    def received(self):
        lines = (getattr(each, "all_received", each.received) for each in self.sessions)
        screens = (each.text for each in self.sessions)
        return "\n".join(
            (*(x.decode() for x in lines), *screens, *self.pages, json.dumps(self.phone.updates))
        )


async def carry_on(guests, rng):
    """One thing that a group does: it plays, talks, or drops and comes back."""
    programs, chance = [each.program for each in guests], rng.random()
    if chance < 0.15:
        for each in programs:
            each.vanish()
        return False
    if chance < 0.3:
        await programs[1].ask("say", text=guests[1].new_words())
    elif programs[0].state["waiting"]:
        for _ in range(6):
            if programs[0].state["waiting"]:
                await move(programs, rng)
    else:
        await programs[0].ask("start")
    await in_step(programs)
    return True


def what_is_theirs(lobby, codes):
    """All but the stamps, which change whenever the server learns of a dropped link."""
    tables = (each for each in lobby if each.record.code in codes)
    return [(x.match, replace(x.record, version=0, touched=0, seconds_played=0)) for x in tables]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 5))]
)
async def test_an_outsider_receives_nothing_and_changes_nothing(serve, phones, owners, seed):
    (offered, secrets), rng = owners, Random(seed + SHIFT)
    clients = await serve(web=BEHIND_A_PROXY, offered=offered)
    lobby, invited = clients.evening.lobby, f"{clients.server.invitation.word()} json"
    groups = {}
    for game, names in (
        ("life-style", ("Zuzanna", "Yorick")),
        ("life-choice", ("Xerxes", "Wilma")),
    ):
        guests = [await Guest(clients, phones, name).connect(invited) for name in names]
        groups[await sit_down(guests, game, **({"rounds": 2} if "style" in game else {}))] = guests
    await next(iter(groups.values()))[1].bring(rng)
    (leader := next(iter(groups.values()))[0].program).send("new_group", name="Qthursdays")
    await leader.catch_up()
    (group,) = lobby.groups
    secrets_of_the_group = [group.record.name, group.record.invitation, group.record.id]
    everyone, here = [each for group in groups.values() for each in group], set(groups)
    outsider = Outsider(clients, phones(clients), rng)
    for _ in range(4):
        await outsider.come_in()
        for _ in range(15):
            if (code := rng.choice(list(groups))) not in here:
                await in_step([(await each.connect()).program for each in groups[code]])
            here = here | {code} if await carry_on(groups[code], rng) else here - {code}
            before = what_is_theirs(lobby, groups)
            for step in (outsider.by_lines, outsider.by_keys, outsider.by_taps, outsider.by_json):
                await step()
            assert what_is_theirs(lobby, groups) == before
        digests = [*secrets[4:], *(x for each in everyone for x in each.digests)]
        await outsider.fetch(["/", "/in/AAAA", *(f"/picture/{each}" for each in digests)])
        await outsider.fetch(["/g/BCDFGHJK2345", "/g/BCDFGHJK2345/tv", f"/g/{group.record.id}"])
    for table in (each for each in lobby if each.record.code in groups):
        assert len(table.addresses) == 2, "only the group has ever been at its table"
    secrets += [*groups, *(x for y in everyone for x in (y.name, y.code, *y.words, *y.digests))]
    assert found_in(outsider.received, secrets + secrets_of_the_group) == []
    theirs = "".join(each.program.all_received.decode() for each in everyone)
    assert set(groups) <= set(found_in(theirs, secrets))
    assert {"new", "quick_start"} & outsider.kinds_sent


async def has_the_pack(program):
    answer = await program.ask("new", game="life-style", options={"packs": ["pack-1"]})
    return answer["type"] == "state"


async def phone_has_the_pack(phone):
    await phone.open()
    if phone.control("I have no code"):
        await phone.tap("I have no code")
    await phone.tap("Come in", "Dot")
    await phone.tap("Open a table")
    await phone.shows("Categories")
    return "pack-1" in phone.text


async def test_the_owners_packs_are_for_whoever_has_the_servers_invitation(serve, phones, owners):
    clients = await serve(web=BEHIND_A_PROXY, offered=owners[0])
    word = clients.server.invitation.word()
    assert not await has_the_pack(await clients.program("eve"))
    assert await has_the_pack(await clients.program("ann", f"{word.lower()} json"))
    assert not await phone_has_the_pack(phones(clients))
    await (invited := phones(clients)).http.get(f"/in/{word}")
    assert await phone_has_the_pack(invited)


async def test_the_password_invites_and_a_tables_link_does_not(serve, phones, owners):
    clients = await serve(Access("sesame"), web=BEHIND_A_PROXY, offered=owners[0])
    assert await has_the_pack(ann := await clients.program("ann", key=None, password="sesame"))
    table = next(iter(clients.evening.lobby)).record
    await (by_link := phones(clients)).http.get(
        f"/{table.code}/{clients.site.browsers.pass_for(table.id)}"
    )
    assert not await phone_has_the_pack(by_link)
    await (by_password := phones(clients)).http.post("/", data={"password": "sesame"})
    assert await phone_has_the_pack(by_password)
    assert (await ann.ask("tables"))["tables"][0]["mine"]


@pytest.mark.parametrize("flags", [(), ("--address", "games.example.org")], ids=["local", "shown"])
async def test_serve_prints_its_invitation_which_only_this_machine_can_do_without(flags):
    async with serving("--pack", SAMPLES / "pack-1", "--web-port", 0, *flags) as clients:
        word = re.search(r"/in/(\w+)\n  ssh -t -p \d+ \S+ \1\b", clients.text)[1]
        assert await has_the_pack(await clients.program("eve")) == (not flags)
        assert await has_the_pack(await clients.program("ann", f"{word} json"))


async def test_whoever_comes_with_no_code_is_asked_for_it_first(web, phones):
    code = (await (await web.program("ann")).ask("new", game="life-style"))["table"]
    await (screen := await web.terminal("ben")).shows("What is the table's four-letter code")
    screen.type(f"{code.lower()}\r")
    await screen.shows("Players, 2 of")
    await (plain := await web.session(Client, "cy", "plain")).shows("four-letter code")
    plain.type(f"{code}\n")
    await plain.shows("You are at table")
    await (phone := await phones(web).open()).tap("Join the table", "AAAA")
    await phone.shows("No table has the code")
    assert "call you" not in phone.text
    await phone.tap("Join the table", code)
    await phone.tap("call you", "Dot")
    await phone.shows("Players, 4 of")


@pytest.mark.parametrize("ending", ["/", "/TV", "/tv/", "/Tv/"])
async def test_the_password_lets_in_however_a_tables_address_is_typed(serve, phones, ending):
    phone = phones(await serve(Access("sesame"), web=WebConfig(0)))
    page = await phone.http.get(f"/BCDF{ending}")
    action = re.search(r'method="post" action="(.*?)"', await page.text())[1]
    answer = await phone.http.post(action, data={"password": "sesame"})
    assert (answer.status, answer.url.path.lower()) == (200, f"/bcdf{ending}".rstrip("/").lower())
    assert 'id="stage"' in await answer.text()


async def test_watchers_are_named_on_every_screen_of_the_waiting_room(web, phones):
    code = await (screen := await web.terminal("ann", "new life-style")).code()
    await (phone := await phones(web).open(f"/{code}")).tap("Join the table", "Ben")
    (plain := await web.session(Client, "cy", "plain")).type(f"join {code}\n")
    await plain.shows("You are at table")
    await (await web.program("wes")).ask("watch", table=code)
    for each in (screen, phone, plain):
        await each.shows("[Ww]atching: Wes")
