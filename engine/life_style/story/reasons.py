"""The reasons that bots give for their rankings.

A reason is part of an action, and so is plain text. It is known again by its English.
"""

from collections.abc import Mapping

from gamenight.engine.life_style.rules.cards import Picture, Trait
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Message, Verbatim, Words, say, sentences

FOR: Mapping[Trait, tuple[Message, ...]] = {
    "active": (
        say("I can't sit still."),
        say("It gets the blood moving."),
        say("I like to earn my dinner."),
    ),
    "calm": (
        say("Peace and quiet, at last."),
        say("Nobody is in a hurry."),
        say("I can hear myself think."),
    ),
    "clever": (
        say("I might learn something."),
        say("It gives my brain a job."),
        say("I have read all about it."),
    ),
    "cosy": (
        say("It feels like home."),
        say("Comfort comes first."),
        say("It warms me right through."),
    ),
    "costly": (
        say("Only the best will do."),
        say("Worth every coin."),
        say("I was made for luxury."),
    ),
    "creative": (
        say("It gives me ideas."),
        say("There's art in that."),
        say("I can make it my own."),
    ),
    "daring": (
        say("A little danger suits me."),
        say("What could go wrong?"),
        say("It makes a good story."),
    ),
    "outdoors": (
        say("Give me fresh air."),
        say("No ceiling, no worries."),
        say("I belong outside."),
    ),
    "silly": (
        say("It makes me laugh."),
        say("The dafter the better."),
        say("Who wants to be sensible?"),
    ),
    "social": (
        say("The more the merrier."),
        say("It's the company I'm after."),
        say("I'd meet people."),
    ),
}
AGAINST: Mapping[Trait, tuple[Message, ...]] = {
    "active": (say("Far too much effort."), say("I'm tired just looking at it.")),
    "calm": (say("I would doze off."), say("Nothing ever happens.")),
    "clever": (say("It feels like homework."), say("Too much thinking.")),
    "cosy": (say("Too snug for me."), say("I'd feel wrapped in wool.")),
    "costly": (say("Have you seen the price?"), say("All that money, for that?")),
    "creative": (say("Too arty for me."), say("I like things plain.")),
    "daring": (say("I'd like to stay in one piece."), say("My nerves couldn't take it.")),
    "outdoors": (say("There's weather out there."), say("I prefer a roof.")),
    "silly": (say("I have my dignity."), say("It's simply absurd.")),
    "social": (say("Too many people."), say("I'd have to make small talk.")),
}
_BY_ENGLISH = {
    each.template: each for table in (FOR, AGAINST) for some in table.values() for each in some
}


def placing(picture: Picture, *, first: bool) -> Message:
    """What a bot says before its reason."""
    caption = picture.words if picture.caption else say("That photo")
    if first:
        return say("“{picture}” comes first.", picture=caption)
    return say("“{picture}” comes last.", picture=caption)


def words_of(why: str, first: Picture, last: Picture) -> Words:
    """Whatever no bot would say is somebody's own text."""
    for opening in (placing(first, first=True), placing(last, first=False)):
        english = f"{ENGLISH.text(opening)} "
        if why.startswith(english) and (reason := _BY_ENGLISH.get(why.removeprefix(english))):
            return sentences(opening, reason)
    return Verbatim(why)
