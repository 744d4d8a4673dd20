"""How well the bots can be read, and how well they learn."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from statistics import fmean

from gamenight.engine.game import AnyGame, Progress, Report, Strategy
from gamenight.engine.life_style import model as m
from gamenight.engine.life_style import view as v
from gamenight.engine.life_style.bots import PERSONALITIES, Personality
from gamenight.engine.playout import at_random, play_out

_TURNS_EACH = 4


def measure(game: AnyGame, games: int, players: int, seed: int, progress: Progress) -> Report:
    """Matches a round. Each game is played by learning bots, by old friends, and at random."""
    rng = Random(seed)
    options = {"rounds": _TURNS_EACH * players, "finish": 60}
    matches: dict[str, list[int]] = defaultdict(list)
    for done in range(games):
        cast = rng.sample(PERSONALITIES * 2, players)
        casts: dict[str, list[Strategy[v.View, m.Action]]] = {
            "matches_at_random": [at_random] * players,
            "matches_knowing_the_character": [_knowing(bot, cast) for bot in cast],
            "matches_learning_after_{}_rounds": [bot.choose for bot in cast],
        }
        for name, strategies in casts.items():
            seen: Counter[int] = Counter()
            for result in play_out(game, strategies, rng.getrandbits(64), options).results:
                candidate = result.answer.seat
                guessed = (len(s.matches) for s in result.scores if s.seat != candidate)
                matches[name.format(seen[candidate])] += guessed
                seen[candidate] += 1
        progress(done + 1, games)
    return {name: fmean(found) for name, found in matches.items()}


def _knowing(bot: Personality, cast: Sequence[Personality]) -> Strategy[v.View, m.Action]:
    """A guesser who knows each candidate's taste, though not their mood."""

    def choose(view: v.View, actions: Sequence[m.Action], rng: Random) -> m.Action:
        if isinstance(view.phase, v.Placing) and view.seat != view.candidate:
            return bot.guess(view, view.phase, cast[view.candidate].taste, rng)
        return bot.choose(view, actions, rng)

    return choose
