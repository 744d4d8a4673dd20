"""`gamenight board check`."""

import shutil
from argparse import Namespace

from gamenight.engine.content.files import counted
from gamenight.engine.content.roads import read_road
from gamenight.engine.life_choice.road import Fork, steps_left, tiles
from gamenight.server.cli.printing import print_canvas
from gamenight.tui.life_choice.road import folded
from gamenight.tui.life_choice.route import columns
from gamenight.tui.life_choice.scenery import landscape


def run(arguments: Namespace) -> int:
    road = read_road(arguments.file)
    print_canvas(landscape(road, *folded(road, max(44, shutil.get_terminal_size().columns))))
    forks, deck = sum(isinstance(part, Fork) for part in road.parts), road.deck
    print("▸ start  ♦ food  ☻ human  ⌂ location  ★ end\n")
    print(
        f"{road.name} is fine: {counted(len(tiles(road)) - 2, 'tile')}, {counted(forks, 'fork')}."
    )
    print(f"The walk is {steps_left(road)[0]} to {columns(road) - 1} steps.")
    print(
        f"The deck has {deck.single} single, {deck.double} double and {deck.tainted} tainted cards."
    )
    return 0
