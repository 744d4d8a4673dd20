"""Counting what happened in a game of Life Choice from its English log, as a player would.

It knows nothing of events, diaries or the cards' numbers, and imports none of the product.
"""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

_GIVING = (
    r"feeds|shares|gives (?!the officer)|brings|fills the basket|leaves (something|soup|the bees)"
)
_PASSING_FOOD_ON = r"sends (the truck|it back)|tells the boy|drags the crate"
_PILFERING = r"raids|lifts|empties|clears|takes|helps themselves|eats (the couple|what)|keeps the p"
_BEING_TREATED = r"takes (the (parcel|bread|first)|a third|half)|catches what|some greens|and eats"


class Reading(NamedTuple):
    surely: list
    """An item for each time that any reader would count: the other traveller, or None."""
    perhaps: list
    """The lines that one reader would count as well, and another would not."""


class Log:
    """`log["Ann", "gave food away"]` is a `Reading`. Names are single words."""

    def __init__(self, lines):
        self._readings = defaultdict(lambda: Reading([], []))
        self.days, self.life = Counter(), defaultdict(lambda: 3)
        self.choices = set()
        """Each traveller, with each day on which they did something at a card."""
        for day in re.split(r"(?m)^(?=Day \d+ for )", "\n".join(lines))[1:]:
            self._read_a_day(day.splitlines())

    def __getitem__(self, key):
        return self._readings[key]

    def _surely(self, who, what, other=None):
        self[who, what].surely.append(other)

    def _perhaps(self, who, what, line):
        self[who, what].perhaps.append(line)

    def _read_a_day(self, lines):
        day, walker = re.fullmatch(r"Day (\d+) for (\w+)\.", lines[0]).groups()
        self.days[walker] += 1
        met = None
        for at, line in enumerate(lines):
            who, _, rest = line.partition(" ")
            if change := re.match(r"(gains|wins|loses) (a|\d) Life Point", rest):
                points = int(change[2].replace("a", "1"))
                self.life[who] += -points if change[1] == "loses" else points
            elif gift := re.fullmatch(rf"gives the [\w ]+ to ({walker})\.", rest):
                self._surely(who, "gave food away", gift[1])
                self._surely(who, "fed a traveller", walker)
                self._surely(walker, "was fed", who)
                self._perhaps(walker, "came up empty", line)
            elif re.match(r"\w+ offers the ", line):
                for each in re.findall(r"(\w+) offers the ", line):
                    self._surely(each, "answered a call", walker)
            elif rest == "goes hungry.":
                self._surely(who, "went hungry")
                self._surely(who, "came up empty")
            elif dice := re.fullmatch(r"The dice: (\w+) (\d), (\w+) (\d)\.", line):
                self._read_a_challenge(line, *dice.groups())
            elif re.search(r"walks \d to a ", lines[at - 1]) and ". " in line:  # It has a tale.
                met = at
                if rest.startswith("runs into the grumpy geese."):
                    self._surely(who, "met the geese")
            elif met and at in (met + 1, met + 2):  # On a card for two, each has a line.
                self.choices.add((who, int(day)))
                if at == met + 1:
                    self._read_an_outcome(who, rest, " ".join(lines[at + 1 :]))

    def _read_a_challenge(self, line, challenger, attack, rival, defence):
        if attack == defence:
            return
        winner, loser = (challenger, rival) if attack > defence else (rival, challenger)
        self._surely(winner, "won a challenge", loser)
        self._surely(loser, "lost a challenge", winner)
        if winner == challenger:
            self._surely(winner, "stole", loser)
            self._surely(loser, "was robbed", winner)
        else:
            self._perhaps(winner, "stole", line)
            self._perhaps(loser, "was robbed", line)

    def _read_an_outcome(self, who, did, afterwards):
        if re.search(r"and is (robbed|one snack lighter)\.", did):
            self._surely(who, "was robbed")
        elif re.search(r"and is (forced to kill|pecked)\.", did):
            self._surely(who, "had to kill")
            self._surely(who, "killed")
        elif did == "chooses dinner over the dog.":
            self._surely(who, "killed")
        elif re.match(rf"(rolls \d and )?({_PILFERING})", did):
            self._perhaps(who, "stole", did)
        if re.search(_BEING_TREATED, did):
            self._perhaps(who, "was fed", did)
        if did.startswith("rolls"):
            return
        parted = f"{who} parts with" in afterwards
        gave = re.match(_GIVING, did)
        if parted and (gave or "for kindness" in afterwards):
            self._surely(who, "gave food away")
        elif parted or gave or re.match(_PASSING_FOOD_ON, did):
            self._perhaps(who, "gave food away", did)
