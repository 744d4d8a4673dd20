"""A game's actions as numbered choices, a small step at a time."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gamenight.engine.codec import Explained
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.view import AnyMatchView
from gamenight.engine.story import spell
from gamenight.server.lines.menus import Option, Question


class Moves:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.path: list[str] = []
        """The steps chosen so far on the way to one action."""
        self.changing = False

    def ask(self, prompt: str, match: AnyMatchView, names: Sequence[str]) -> Question:
        if not match.actions or match.seat in match.waiting:
            self.changing = False
        if match.seat is None or not match.actions:
            self.path.clear()
            return prompt, []
        if match.seat not in match.waiting and not self.changing:
            return prompt, [Option("Change your move", self._change)]
        branches, made = defaultdict(list), self.path
        for action in match.actions:
            steps = [spell(step, names) for step in match.game.describe(match.view, action)]
            if steps[: len(made)] == made and len(steps) > len(made):
                branches[steps[len(made)]].append((steps, action))
        if not branches:  # The game moved on under a half-made choice.
            self.path.clear()
            return self.ask(prompt, match, names)
        if made:
            question = f"So far: {'; '.join(made)}. Next?"
        elif self.changing:
            question = "Your earlier move stands until you make a new one."
        else:
            question = f"{prompt}\n{names[match.seat]}, it is your move."
        return question, [
            Option(label, partial(self._choose, label, leads_to))
            for label, leads_to in branches.items()
        ]

    def _change(self, _: str) -> None:
        self.changing = True

    def _choose(self, label: str, leads_to: Sequence[tuple[list[str], object]], why: str) -> None:
        steps, action = leads_to[0]
        if any(other != steps for other, _ in leads_to):
            self.path.append(label)
            return
        self._connection.act(replace(action, why=why) if isinstance(action, Explained) else action)
        self.path.clear()
        self.changing = False
