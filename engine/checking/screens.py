"""Whether all that a presenter gives can be drawn: its parts, its words and its pictures."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from random import Random
from string import Formatter
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from gamenight.engine.art import art
from gamenight.engine.art.scenes.backdrops import BACKDROPS
from gamenight.engine.art.scenes.sprites import sprite_file
from gamenight.engine.checking.faults import blaming
from gamenight.engine.game.controls import Control
from gamenight.engine.game.game import AnyGame, Game, read_options
from gamenight.engine.game.match_view import AnyMatchView
from gamenight.engine.game.parts import Cards
from gamenight.engine.game.presenter import AnyPresenter, Presenter
from gamenight.engine.game.scene import Medium
from gamenight.engine.words.languages import catalogues_of, own_names, read_catalogues
from gamenight.engine.words.message import Message, NameOf, Words

_LATEST_LINES = 12


def check_the_box(game: AnyGame) -> None:
    settings = game.settings(read_options(game, {}), ["P0", "P1"])
    labels = [(x.label, x.help, *(choice.label for choice in x.choices)) for x in settings]
    for option in (name for x in settings for choice in x.choices for name in choice.sets):
        if option not in game.options_type.__struct_fields__:
            raise ValueError(f"a setting sets {option!r}, which is no field of its Options")
    _check_spelling(game, Game)
    bots = (each.about for each in game.characters)
    _check((game.name, game.about, game.rules, game.cover, *labels, *bots), 2)
    module = type(game).__module__
    is_in_the_box = module.startswith("gamenight.engine.")  # Those fill more gaps than they show.
    for path in () if is_in_the_box else catalogues_of(module).glob("*.po"):
        if path.stem not in own_names():
            raise ValueError(f"{path.name} is for none of {', '.join(own_names())}")
        with blaming(f"{path} cannot be read"):
            for message in list(read_catalogues(path.stem, [path.parent], strict=True))[1:]:
                if not message.context:
                    _check_translation(message.id, message.string)


def _check_translation(english: Any, translated: Any) -> None:
    known = _gaps_of(*([english] if isinstance(english, str) else english)) | {"count"}
    for text in [translated] if isinstance(translated, str) else translated:
        if unknown := _gaps_of(text) - known:
            raise ValueError(f"nothing fills {sorted(unknown)} in {text!r}")


def _check_spelling(own: object, base: type) -> None:
    """A misspelt method is never called, and nothing else would say so."""
    known = [name for name in dir(base) if not name.startswith("_")]
    for name in (each for each in vars(type(own)) if each not in known):
        for meant in get_close_matches(name, known, 1, cutoff=0.92):
            if meant not in vars(type(own)):
                raise ValueError(f"nothing calls its {name}. Is that meant to be {meant}?")


def _check_parts(presenter: AnyPresenter) -> None:
    _check_spelling(presenter, Presenter)
    for action in presenter.match.actions[:1]:
        if not all(isinstance(each, Words) for each in presenter.steps_of(action)):
            raise TypeError("describe must return say(…), or a tuple of those")
    for part in presenter.parts():
        if not (isinstance(part, Words | None) or hasattr(type(part), "lines")):
            raise TypeError(f"parts yields {part!r:.80}, which is no part. For text, use say(…)")
        if isinstance(part, Cards):
            if not isinstance(part.each, tuple):
                raise TypeError("Cards takes a tuple: Cards(tuple(…))")
            if not all(isinstance(card.control, Control | None) for card in part.each):
                raise TypeError("a card's control must come from self.control_for(action)")


def check_screens(game: AnyGame, match: AnyMatchView, rng: Random) -> None:
    who = "a watcher" if match.seat is None else f"seat {match.seat}"
    with blaming(f"A screen cannot be drawn, for {who}"):
        medium, over = rng.choice([Medium.TERMINAL, Medium.PAGE, Medium.LINES]), not match.waiting
        _check_parts(presenter := game.presenter(match, medium))
        scene = presenter.scene(ending=over) if medium.has_pictures else presenter.in_small_steps()
        hash(scene)  # A page keeps a part's drawing by its value.
        story = tuple(line.words for line in match.story[-_LATEST_LINES:])
        _check((scene, story, tuple(presenter.recap()) if over else ()), len(match.seats))
        _check_descriptions(presenter, match.actions)


def _check_descriptions(presenter: AnyPresenter, actions: Sequence[object]) -> None:
    described = {presenter.steps_of(each): each for each in actions}
    for steps, action in described.items():
        for shorter in (steps[:n] for n in range(len(steps))):
            if shorter in described:
                raise ValueError(
                    f"{described[shorter]!r} cannot be chosen, since the labels of {action!r} "
                    "begin with its own. Give it a last step too."
                )


def _check(value: object, seats: int) -> None:
    match value:
        case NameOf(seat) if seat not in range(seats):
            raise ValueError(f"NameOf({seat!r}) names no seat")
        case art.Scene():
            _check_picture(value)
        case Message(template) if re.search(r"(NameOf|Message|Listed)\(\w+=", template):
            raise ValueError(f"{template!r:.80} is an f-string. Write say('{{who}}…', who=…)")
        case Message(template, arguments):
            if missing := _gaps_of(template, value.plural) - {name for name, _ in arguments}:
                raise ValueError(f"nothing fills {sorted(missing)} in {template!r}")
            _check(arguments, seats)
        case Struct():
            _check(astuple(value), seats)
        case tuple():
            for each in value:
                _check(each, seats)


def _gaps_of(*templates: str) -> set[str]:
    pieces = (piece for each in templates for piece in Formatter().parse(each))
    return {gap for _, gap, _, _ in pieces if gap is not None}


@cache
def _check_picture(picture: art.Scene) -> None:
    if picture.backdrop not in BACKDROPS:
        raise ValueError(f"there is no backdrop {picture.backdrop!r}. Try {', '.join(BACKDROPS)}")
    if len(picture.sprites) > 3:
        raise ValueError("a picture has at most three emoji")
    for sprite in picture.sprites:
        if not sprite_file(sprite.emoji).exists():
            raise ValueError(f"there is no picture of {sprite.emoji!r}. Give one emoji")
