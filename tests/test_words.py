"""Every word that a player reads is a message, or is people's own text."""

import ast
import html
import json
import re
from functools import lru_cache
from random import Random
from string import Formatter

import pytest

from gamenight.engine import games
from gamenight.engine.game.controls import Control, Open
from gamenight.engine.session import commands as c
from gamenight.engine.session import group_dialogs
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import NameOf, Verbatim, listed, say, say_count
from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from gamenight.server.web.recap import recap_page
from tests.support import a_group
from tests.support.browser import LocalPage
from tests.support.evening import GAMES, ON_THE_WEB, Evening, finish, move, seen
from tests.support.pseudo import marked, pseudo
from tests.support.screen import open_screen
from tests.support.source import nodes, template
from tests.support.twins import Json, Plain

PEOPLE, TYPED = ("Оля", "Петя", "Юра"), "привет"
OPTIONS = {
    "life-style": {"advanced": True, "rounds": 3},
    "life-choice": {"road": "Short road", "encounters": "hard-choices"},
}
BOTS = {each.name for game in games().values() for each in game.characters}
NOT_WORDS = re.compile(
    r"ssh( -t)? -p|watch #|https?:\S*|127\.0\.0\.1\S*|SHA256:k*|k{3,}|game ?night"
    r"|recap \S+|\S*recap\.html|/recap/\S*|\b[A-D]{2,4}\b|hwvu|abcd|\bTV\b"
    r"|\bUTC\b"
    r"|English( D.*…)?|Engl?i?s?…|Deutsch|Español|Français|Polski"
)
"""Commands, addresses, orders of markers, runs of keys, "TV", "UTC" and languages' names."""


class EveningWithCodes(Evening):
    """It knows the codes that it has given out, which are no words."""

    def __init__(self):
        super().__init__(language=pseudo())
        self._codes = set()

    def session(self, name):
        return self._noted(super().session(name))

    def keyless(self, name):
        return self._noted(super().keyless(name))

    def _noted(self, session):
        self._codes |= set(session.rejoin_code.split("-"))
        return session

    def assert_no_english(self, text):
        self._codes |= {table.record.code for table in self.lobby}
        figures = {holder.name[0] for table in self.lobby for holder in table.record.seats}

        def unless_no_word(found):
            """Figures that share a field show their letters side by side."""
            is_figures = len(set(found[0]) & figures) == len(found[0])
            return "#" if found[0] in self._codes or is_figures else found[0]

        assert_no_english(re.sub(r"\w+", unless_no_word, text))


@lru_cache(16)
def english_in(text):
    """A narrow screen may cut a bot's name short."""
    words = re.findall("[A-Za-z]{2,}", NOT_WORDS.sub("", text))
    return {word for word in words if not any(name.startswith(word) for name in BOTS)}


def assert_no_english(text):
    if found := english_in(text):
        assert [line.strip()[:200] for line in text.splitlines() if found & english_in(line)] == []


def read_out(markup):
    """What a page shows, and what a screen reader says of it."""
    markup = re.sub(r"(?s)<style>.*?</style>", "", markup)
    attributes = re.findall(r'(?:aria-label|alt|placeholder|title|caption)="([^"]*)"', markup)
    return html.unescape(" ".join([re.sub("<[^>]*>", " ", markup), *attributes]))


@pytest.fixture
def evening():
    evening = EveningWithCodes()
    evening.lobby.invitation = ON_THE_WEB
    yield evening
    evening.close()


def a_table(evening, game):
    people = evening.table(game, PEOPLE, start=False, **OPTIONS[game])
    people[0].do(c.AddBot())
    return people


async def an_evening(evening, people, look_around):
    """It looks around in the waiting room, after every few moves, and at the end."""
    rng, host = Random(0), people[0]
    await look_around()
    host.do(c.Start())
    while seen(host).status == "playing":
        if any(seen(each).my_move for each in people):
            move(people, rng)
        for seconds in (0.3, 6):
            await look_around(briefly=True)
            evening.clock.advance(seconds)
        if rng.random() < 0.04:
            people[1].do(rng.choice([c.Say(TYPED), c.React("wow")]))
            await look_around()
    evening.clock.advance(20)
    await look_around()


async def test_no_english_is_left_in_a_group(evening):
    teacher, *pupils = a_group.a_group(evening, PEOPLE, TYPED, only_leaders_open=True)
    invitation = a_group.invitation_of(teacher)
    pages = [
        LocalPage(x, f"/g/{invitation}{y}")
        for x, y in (
            (evening.keyless("Зоя"), "/tv"),
            (evening.keyless("Ия"), ""),
            (evening.again(teacher), ""),
        )
    ]
    screen, plain = (
        await open_screen(teacher, (120, 60)),
        await Plain().attach(evening.again(teacher)),
    )
    plain.talk.hear(f"join {invitation}".encode())

    async def look_around():
        plain.talk.hear(b"look")
        texts = [await screen.text(), *plain.wire.take(), *(read_out(x.html) for x in pages)]
        for name in (*group_dialogs.NAMES, "invite"):
            for drawn in (screen.app.session_screens, pages[-1].tab.navigation.screens):
                drawn.press(Control(Verbatim(name), Open(name, 1)))
            screen.app.changed()
            pages[-1].tab.redraw()
            texts += [await screen.text(), read_out(pages[-1].html)]
        evening.assert_no_english(re.sub(rf"{invitation}.*|\S*\.csv", "", "\n".join(texts)))

    for game in GAMES:
        for command in (c.SeatEveryone(game), c.StartAll()):
            teacher.do(command)
            await look_around()
        finish(pupils)
    await look_around()


# The catalogue


def calls_of(*names):
    for folder in ("engine", "server", "tui"):
        for _, node in nodes(folder):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
                yield node


def test_every_template_is_a_literal_that_reaches_the_catalogue():
    catalogue = template()
    for call in calls_of("say", "say_count", "say_in", "key_label"):
        first, *others = (getattr(each, "value", None) for each in call.args)
        context, text = {"say_in": (first, *others), "key_label": ("key", first)}.get(
            call.func.id, (None, first)
        )
        assert isinstance(text, str), ast.unparse(call)
        assert catalogue.get(text, context), ast.unparse(call)


def test_a_gap_has_a_name_and_no_format():
    for message in list(template())[1:]:
        for text in message.id if message.pluralizable else [message.id]:
            gaps = [] if "/" in (message.context or "") else list(Formatter().parse(text))
            assert all(gap is None or (gap.isidentifier() and not form) for _, gap, form, _ in gaps)


def test_peoples_text_is_neither_translated_nor_taken_for_a_template():
    words = say("{who} says: {text}", who=NameOf(0), text=Verbatim("Chat {who} {0}"))
    assert pseudo().text(words, ["Rules"]) == "Rules šåýšššš: Chat {who} {0}"


def test_counts_and_lists_follow_the_language():
    cards = [say_count("{count} card", "{count} cards", count) for count in (1, 2)]
    assert ENGLISH.text(listed(cards)) == "1 card and 2 cards"
    assert pseudo().text(listed(cards)) == "1 çåŕððð και 2 çåŕðšššš"


def test_the_pseudo_language_is_longer_by_two_fifths():
    assert len(marked("Waiting for a host to start.")) == 40
    assert english_in(f"{marked('Lock in')} Go on BCDA START") == {"Go", "on", "START"}


# Every front end


@pytest.mark.parametrize("size", [(80, 24), (44, 30), (130, 40)])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
async def test_the_full_screen_has_no_english(evening, game, size):
    async def check(each):
        evening.assert_no_english(await each.text())

    async def look_around(briefly=False):
        await check(watcher)
        await check(screen)
        for keys in () if briefly else ("?", "z", "l", "m", "b", "i", "t", "w", "ctrl+p", "escape"):
            depth = len(screen.app.screen_stack)
            for key in (keys, "down"):
                await screen.press(key)
                await check(screen)
            while len(screen.app.screen_stack) > depth or keys == "t":
                await screen.press(keys := "escape")

    people = a_table(evening, game)
    (onlooker := evening.session("Ян")).do(c.Watch(seen(people[0]).code))
    screen, watcher = await open_screen(people[0], size), await open_screen(onlooker, size)
    await an_evening(evening, people, look_around)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
async def test_wandering_through_every_screen_finds_no_english(evening, seed):
    people, rng = a_table(evening, GAMES[seed % 2]), Random(seed)
    screens = [await open_screen(each, (100, 30)) for each in people]
    keys = ("escape", "enter", "enter", "down", "down", "up", "right", *"?123hs")
    for _ in range(400):
        if (screen := rng.choice(screens)).closed:
            continue
        await screen.press(
            rng.choice(
                keys[:7] if screen.app.focused and hasattr(screen.app.focused, "value") else keys
            )
        )
        profile = screen.session.profile
        if profile.ascii_only or profile.language != "auto":  # Either would take the marks off.
            screen.session.do(c.SetPreferences({"ascii_only": False, "language": "auto"}))
            screen.app.changed()
        evening.clock.advance(0.5)
        evening.assert_no_english(await screen.text())


@pytest.mark.parametrize("game", GAMES)
async def test_plain_lines_have_no_english(evening, game):
    async def look_around(briefly=False):
        words = (
            "help",
            "rules",
            "invite",
            "code",
            "rounds",
            "scores",
            "hint",
            "more",
            "repeat",
            "recap",
            "menu",
            "back",
            "history",
            "back",
        )
        for line in () if briefly else (*words, TYPED, "99", "skip Ян"):
            await plain.talk._take_turn(line.encode())
        evening.assert_no_english("".join(await plain.received()))

    people = a_table(evening, game)
    plain = await Plain().attach(people[0])
    await an_evening(evening, people, look_around)


@pytest.mark.parametrize("game", GAMES)
async def test_phones_the_tv_replays_and_recaps_have_no_english(evening, game):
    def check(page):
        drawings = [each.read().decode() for each in page.tab.pictures.values()]
        evening.assert_no_english(read_out(page.html + "".join(drawings)))

    def tap_through(page, *labels):
        for label in map(marked, labels):
            if page.control(label):
                check(page.tap(label))

    async def look_around(briefly=False):
        check(phone)
        check(tv)
        for label in (
            () if briefly else ("Chat", "Earlier rounds", "The whole map", "The whole log")
        ):
            tap_through(phone, label, "Close")
        for label in () if briefly else ("Rules", "Invite friends", "Your finished games"):
            tap_through(phone, "Menu", label, "Close")

    for path in ("/", "/BBBB", "/BBBB/tv"):
        check(LocalPage(evening.keyless(""), path))
    people = a_table(evening, game)
    phone = LocalPage(people[0])
    tv = LocalPage(evening.keyless(""), f"/{seen(people[0]).code}/tv")
    await an_evening(evening, people, look_around)
    replay = people[0].replay(seen(people[0]).match.id)
    evening.assert_no_english(read_out(recap_page(replay, pseudo())))
    tap_through(phone, "Menu", "Your finished games")
    phone.tap(pseudo().text(replay.game.name) + "</span>")
    tap_through(phone, "Next", "To the end", "Close the replay", "Menu", "Leave the table", "Rules")
    assert marked("Quick start") in phone.text


async def test_the_pages_before_the_socket_have_no_english(serve, phones):
    http = phones(await serve(Access("secret"), web=WebConfig(0), language=pseudo())).http
    answers = [await http.get(path) for path in ("/", "/socket", "/recap/a/b", "/BBBB/OLD")]
    answers += [await http.post("/", data={"password": each}) for each in ("wrong", "secret")]
    for answer in answers:
        assert_no_english(read_out(await answer.text()))


async def test_json_stays_english(evening):
    program = await Json().attach(a_table(evening, "life-style")[0])
    await program.talk._take_turn(b'{"type": "start"}')
    await program.talk._take_turn(b'{"type": "start"}')
    *_, state, error = map(json.loads, program.wire.take())
    assert state["settings"]["Pace"] == "Easy"
    assert english_in(state["prompt"])
    assert error["message"].isascii()
