"""How well the bots can be read, and how well they learn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from random import Random

from gamenight.engine.game.abilities import Sample
from gamenight.engine.game.game import AnyGame, Strategy
from gamenight.engine.game.playout import play_out
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.rules.bots import Personality, without_passing

_TURNS_EACH = 4


def trial(game: AnyGame, bots: list[Personality], players: int, seed: int) -> Iterator[Sample]:
    """Matches a round, in one game played at random, by old friends, and by learning bots."""
    cast = Random(seed).sample(bots * ceil(players / len(bots)), players)
    options = {"rounds": _TURNS_EACH * players, "finish": 60}
    casts: dict[str, list[Strategy[v.View, m.Action]]] = {
        "matches_at_random": [without_passing] * players,
        "matches_knowing_the_character": [_knowing(bot, cast) for bot in cast],
        "matches_learning_after_{}_rounds": [bot.choose for bot in cast],
    }
    for name, strategies in casts.items():
        seen: Counter[int] = Counter()
        for result in play_out(game, strategies, seed, options).results:
            candidate = result.answer.seat
            matches = [len(score.matches) for score in result.scores if score.seat != candidate]
            yield Sample(name.format(seen[candidate]), sum(matches), len(matches))
            seen[candidate] += 1


def _knowing(bot: Personality, cast: Sequence[Personality]) -> Strategy[v.View, m.Action]:
    """A guesser who knows each candidate's taste, though not their mood."""

    def choose(view: v.View, actions: Sequence[m.Action], rng: Random) -> m.Action:
        if isinstance(view.phase, v.Placing) and view.seat != view.candidate:
            return bot.guess(view, view.phase, cast[view.candidate].taste, rng)
        return bot.choose(view, actions, rng)

    return choose
