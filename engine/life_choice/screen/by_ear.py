"""Which lines of the story a traveller in plain lines hears only if they ask for more."""

from collections.abc import Sequence

from gamenight.engine.life_choice.rules.model import StoryLine


def is_routine(line: StoryLine, listener: int) -> bool:
    """Others' food, rolls and steps are, but not what they meet, choose, win and lose."""
    is_a_card_gone = line.card is not None and len(line.food) == 1
    if line.seat == listener:  # They chose the card, and the walk says what they rolled.
        return is_a_card_gone or line.sets_off
    is_a_walk = bool(line.path) and not (line.arrival or line.changes)
    return is_a_card_gone or line.sets_off or is_a_walk or line.is_minor


def has_a_new_tale(line: StoryLine, story: Sequence[StoryLine], listener: int) -> bool:
    """Whether it has a tale, or a view of the coast, that is for them and new to them."""

    def is_theirs(each: StoryLine) -> bool:
        return listener in (each.seat, each.encounter and each.encounter.other)

    earlier = (each for each in story if each.number < line.number and is_theirs(each))
    return is_theirs(line) and all(each.words != line.words for each in earlier)
