"""Whether all that a presenter gives can be drawn: its parts, its words and its pictures."""

from collections.abc import Sequence
from functools import cache
from random import Random
from string import Formatter

from msgspec import Struct
from msgspec.structs import astuple

from gamenight.engine.art import art
from gamenight.engine.art.scenes.backdrops import BACKDROPS
from gamenight.engine.art.scenes.sprites import sprite_file
from gamenight.engine.checking.faults import blaming
from gamenight.engine.game.game import AnyGame, read_options
from gamenight.engine.game.match_view import AnyMatchView
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.scene import Medium
from gamenight.engine.words.languages import catalogues_of, own_names, read_catalogues
from gamenight.engine.words.message import Message, NameOf

_LATEST_LINES = 12


def check_the_box(game: AnyGame) -> None:
    settings = game.settings(read_options(game, {}), ["P0", "P1"])
    labels = [(x.label, x.help, *(choice.label for choice in x.choices)) for x in settings]
    bots = (each.about for each in game.characters)
    _check((game.name, game.about, game.rules, game.cover, *labels, *bots), 2)
    for path in catalogues_of(type(game).__module__).glob("*.po"):
        if path.stem not in own_names():
            raise ValueError(f"{path.name} is for none of {', '.join(own_names())}")
        with blaming(f"{path} cannot be read"):
            read_catalogues(path.stem, [path.parent], strict=True)


def check_screens(game: AnyGame, match: AnyMatchView, rng: Random) -> None:
    who = "a watcher" if match.seat is None else f"seat {match.seat}"
    with blaming(f"A screen cannot be drawn, for {who}"):
        medium, over = rng.choice([Medium.TERMINAL, Medium.PAGE, Medium.LINES]), not match.waiting
        presenter = game.presenter(match, medium)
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
        case Message(template, arguments):
            if missing := _gaps_of(template, value.plural) - {name for name, _ in arguments}:
                raise ValueError(f"nothing fills {sorted(missing)} in {template!r}")
            _check(arguments, seats)
        case Struct():
            _check(astuple(value), seats)
        case tuple():
            for each in value:
                _check(each, seats)


@cache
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
