"""`gamenight board new` and `gamenight board check`."""

import shlex
import shutil
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from textual.geometry import Region

from gamenight.engine.life_choice.content.boards import is_a_sheet, read_board, report, verdict
from gamenight.engine.life_choice.content.built_in import BOX
from gamenight.engine.life_choice.rules.encounters import Encounter, OwnCards
from gamenight.engine.life_choice.rules.road import Fork, Road, steps_left, tiles
from gamenight.engine.life_choice.screen.layout import columns
from gamenight.engine.life_choice.story import wording
from gamenight.engine.reading.files import counted
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import printable
from gamenight.server.cli.printing import output_display, print_canvas
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.life_choice.road import folded
from gamenight.tui.life_choice.scenery import landscape
from gamenight.tui.terminal.canvas import Canvas, Span, wrap

_PICTURE = Region(0, 0, 12, 6)
_A_ROAD = ("example-road.toml", "an example road, with cards,")
_EXAMPLES = {"": _A_ROAD, ".toml": _A_ROAD, ".txt": _A_ROAD}
_EXAMPLES[".csv"] = ("example-cards.csv", "an example sheet of cards")
_DECKS = {"human": "Human deck", "location": "Location deck", "later": "met later"}


def run(arguments: Namespace) -> int:
    if arguments.verb == "new":
        _write_example(arguments.file)
        return 0
    notes: list[str] = []
    file, width = arguments.file, max(44, shutil.get_terminal_size().columns)
    match read_board(file, notes):
        case Road() as road:
            _print_road(road, notes, width)
        case OwnCards() as own if is_a_sheet(file):
            print(*report(file.name, own, notes), sep="\n")
        case OwnCards() as own:
            for card in own.cards:
                _print_card(card, width)
            print(*map(printable, (verdict(file.name, own, notes), *notes)), sep="\n")
    return 0


def _print_road(road: Road, notes: list[str], width: int) -> None:
    print_canvas(landscape(road, *folded(road, width)))
    print("▸ start  ♦ food  ☻ human  ⌂ location  ★ end\n")
    for card in road.own_cards.cards if road.own_cards else ():
        _print_card(card, width)
    print(*_summary(road, "plays" if notes else "is fine"), *map(printable, notes), sep="\n")


def _write_example(file: Path) -> None:
    if file.suffix.lower() not in _EXAMPLES:
        road, cards = file.with_suffix(".toml"), file.with_suffix(".csv")
        raise Refusal(
            f"There is no example {file.suffix}. Try {road} for a road, or {cards} for cards."
        )
    example, what = _EXAMPLES[file.suffix.lower()]
    try:
        with file.open("xb") as new:
            new.write((BOX / example).read_bytes())
    except FileExistsError:
        raise Refusal(f"{file} already exists. Nothing was changed.") from None
    except OSError as error:
        raise Refusal(f"{file}: {error.strerror}.") from None
    print(f"Wrote {what} in {file}. Make it your own, then:")
    print(f"  gamenight board check {shlex.quote(str(file))}")
    print(f"  gamenight host --board {shlex.quote(str(file))}")


def _summary(road: Road, verdict: str) -> Iterator[str]:
    forks, deck = sum(isinstance(part, Fork) for part in road.parts), road.deck
    length = counted(len(tiles(road)) - 2, "tile")
    yield f"{road.name} {verdict}: {length}, {counted(forks, 'fork')}."
    yield f"The walk is {steps_left(road)[0]} to {columns(road) - 1} steps."
    kinds = f"{deck.single} single, {deck.double} double and {deck.tainted} tainted"
    yield f"The deck has {kinds} cards."
    if own := road.own_cards:
        without = f", and leaves out {', '.join(own.left_out)}" if own.left_out else ""
        yield f"It has {counted(len(own.cards), 'encounter')} in its own words{without}."


def _print_card(card: Encounter, width: int) -> None:
    """In a file or a pipe, it has no picture."""
    pictures = [] if output_display().colours == "none" else [(_PICTURE, card.art)]
    left = _PICTURE.width + 2 if pictures else 0
    lines = [row for line in _card_lines(card) for row in wrap(line, width - left)]
    canvas = Canvas(width, max(len(lines), _PICTURE.height * len(pictures)), ASH.paper)
    for y, line in enumerate(lines):
        canvas.spans(left, y, line)
    print_canvas(canvas, pictures)
    print()


def _card_lines(card: Encounter) -> Iterator[tuple[Span, ...]]:
    where = "" if card.road == "any" else f", {card.road} roads"
    for_two = ", for two" if card.for_two else ""
    deck = "for everyone" if card.is_for_everyone else _DECKS[card.pile]
    yield (card.title, ASH.accent), (f" ({deck}{where}{for_two})", ASH.dim)
    yield from (((tale, ASH.text),) for _, tale in card.tales)
    for each in card.outcomes:
        lead = f"On {ENGLISH.text(wording.faces(each))}" if each.faces else "Choice"
        price = ENGLISH.text(wording.price(each))
        yield (f"{lead}: ", ASH.dim), (each.label, ASH.strong), (f" ({price})", ASH.text)
