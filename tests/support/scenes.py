"""Every kind of page in an evening, with the longest of everything that people can write."""

import re
from pathlib import Path
from random import Random

from msgspec.structs import replace

from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.rules import cards
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.side_actions import Describe
from gamenight.engine.session import commands as c
from gamenight.engine.session.table_screen import PATIENCE
from gamenight.engine.words import fields
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import say
from tests.support.browser import LocalPage
from tests.support.evening import ON_THE_WEB, Evening, seen
from tests.support.games import games_with

FIT = Path(__file__).with_name("fit.js")
NAMES = [f"Wilhelmina{one}{other}" for one in "wmz" for other in "abcdeghknu"]
LINE = ("We would never have made it without somebody's umbrella. " * 3)[: fields.REMARK_CELLS]
CAPTIONS = ("Weihnachtsmarkt 2023", "Donaudampfschifffahrtsmuseum", "A very wet walk with Grandma")
OPTIONS = {
    "life-style": {"categories": ["long"], "advanced": True, "rounds": 2, "first": 0},
    "life-choice": {"open_hands": True, "encounters": "hard-choices", "road": "Short road"},
}
_KIND = re.compile(
    r"\b(?!m[A-D]|s\d|f\d|heat|food|human|location|single|double|tainted|half|good|bad|due|lit)"
    r"[a-z][\w-]*"
)
"""A class that says what a thing is. Those that only colour it are left out."""


def with_long_cards():
    category = cards.Category("long", CAPTIONS[2], "●")
    art = [card.front.art for card in built_in.pack().decks[0].pictures]
    questions = [cards.Question(category, f"{LINE[:138]}{n}?") for n in range(4)]
    pictures = [cards.Picture(f"long/{n}", CAPTIONS[n % 3], art[n]) for n in range(20)]
    return games_with(packs=[cards.Pack("Long", (cards.deck(category, questions, pictures),))])


def _right(placement):
    """Everyone is right, and so they tie."""
    return replace(placement, order="ABCD", favourite=placement.favourite and "A", joker=None)


class Scenes:
    """Of pages that are made of the same kinds of thing, it keeps the one with the most text."""

    def __init__(self, game, players, language=ENGLISH, **options):
        self.phone, self.tv, self._language = {}, {}, language
        self._evening = evening = Evening(offered=with_long_cards(), language=language)
        evening.lobby.invitation = ON_THE_WEB
        self._people = people = evening.table(
            game, NAMES[:players], False, **OPTIONS[game] | options
        )
        code = seen(people[0]).code
        people[0].do(c.SetTimer(180))
        self._phones = [LocalPage(each) for each in people[:2]]
        self._phones.append(LocalPage(evening.keyless("Maximiliana"), f"/{code}"))
        self._tv = LocalPage(evening.keyless(""), f"/{code}/tv")
        self._look()
        self._tap(self._phones[2], "Just watch")
        self._look_around()
        people[0].do(c.Start())
        self._play()
        self._look_around()
        host = self._phones[0]
        self._tap(host, "Menu", "Your finished games", seen(people[0]).game.title, "Next")
        self._tap(host, "To the end", "Close the replay", "Menu", "Leave the table")
        self._look(LocalPage(evening.keyless(""), "/ZZZZ"))
        evening.close()

    def _play(self):
        people, rng = self._people, Random(1)
        while (table := seen(people[0])).status == "playing":
            mover = people[table.waiting[-1]]
            action = rng.choice(seen(mover).match.actions)
            if isinstance(seen(mover).match.actions[-1], m.CallOn):
                self._call_on_guessers(mover)
                action = m.Reveal()
            if isinstance(action, m.Place) and 3 < len(table.waiting) < len(people) - 2:
                mover.act(_right(action))  # A crowd's pages differ little until the last few.
                continue
            if isinstance(action, m.Place):
                action = _right(action)
            if isinstance(action, m.Ready):
                mover.do(Describe(LINE))
            if (
                isinstance(action, m.Reveal)
                and table.match.view.round == 2
                and len(table.waiting) == 1
                and table.waiting[0] == table.match.view.candidate
            ):
                self._look_around()
            mover.act(m.Reveal(LINE) if isinstance(action, m.Reveal) else action)
            self._look()
            if rng.random() < 0.1:
                for each in people[:2]:
                    each.do(c.Say(LINE))
            self._evening.clock.advance(PATIENCE if len(table.waiting) > 10 else 7)
            self._look()
        for _ in range(10):  # Through a homecoming, to the result.
            self._evening.clock.advance(9)
            self._look()

    def _call_on_guessers(self, candidate):
        self._tap(self._phones[0], "Call on someone to explain", "Never mind")
        for call in seen(candidate).match.actions[1:5]:
            candidate.act(call)
            self._look()
            self._people[call.seat].act(m.Explain(LINE))

    def _look_around(self):
        for each in self._people[:2]:
            each.do(c.Say(LINE))
        self._look()
        for label in ("Chat", "Earlier rounds", "The whole map", "The whole log"):
            self._tap(self._phones[0], label, "Close")
        for label in ("Rules", "Invite friends", "Your rejoin code (private)"):
            self._tap(self._phones[0], "Menu", label, "Close")

    def _tap(self, page, *labels):
        for label in (self._language.text(say(each)) for each in labels):
            if page.control(label):
                self._look(page.tap(label))

    def _look(self, *pages):
        for page in pages or (*self._phones, self._tv):
            classes = re.findall(r'class(?:es)?="([^"]*)"', html := page.html)
            kinds = frozenset(_KIND.findall(" ".join(classes)))
            kept = self.tv if page is self._tv else self.phone
            if len(html) > sum(map(len, kept.get(kinds, {}).values())):
                kept[kinds] = dict(page.parts)
