"""`gamenight pack new` and `gamenight pack check`."""

import shlex
import shutil
import sys
from argparse import Namespace
from pathlib import Path

from textual.geometry import Region

from gamenight.engine.art.art import picture
from gamenight.engine.art.compose import compose
from gamenight.engine.life_style.content.packs import leaders_file, verdict
from gamenight.engine.life_style.content.packs.folder import FORMAT
from gamenight.engine.life_style.rules.cards import Picture
from gamenight.engine.words.refusal import Refusal
from gamenight.server.cli.games import progress_bar
from gamenight.server.cli.printing import print_canvas
from gamenight.server.life_style.command_line import load_pack
from gamenight.server.store.folder import DataFolder
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.terminal.canvas import Canvas

_EXAMPLE_TEXT = {
    "format.txt": f"{FORMAT}\n",
    "questions.csv": """category,question
Our holidays,Which day would you live again?
Our holidays,"Which was awful then, and is funny now?"
Eat & Drink,Which would you bring to a family picnic?
Any,Which would Grandma pick?
""",
    "pictures.csv": "file,caption\nOur holidays/IMG_0001.png,The year it never stopped\n",
}
_EXAMPLE_PHOTOS = {
    "IMG_0001": picture("mist", "☔"),
    "The hire car": picture("road", "🚙 ^☀"),
    "Our first sandcastle": picture("beach", "🏰 >🪣"),
    "Ice cream for lunch": picture("sea", "🍦"),
    "The top at last": picture("sky", "⛰ >🥾"),
    "The cat that adopted us": picture("desert", "🐈"),
}
_CARD = Region(0, 0, 18, 9)


def run(arguments: Namespace) -> int:
    if arguments.verb == "new":
        _write_example(arguments.folder)
        return 0
    if leaders_file.is_one_photo(arguments.folder):
        print(*leaders_file.read(arguments.folder).report, sep="\n")
        return 0
    with progress_bar("Reading photos") as progress:
        pack, report = load_pack(arguments.folder, DataFolder(arguments.data_dir), progress)
    print(verdict.headline(pack, report))
    for deck in pack.decks:
        print(verdict.contents(deck))
        if arguments.preview:
            questions = dict.fromkeys(each.text for each in deck.every_question)
            print("".join(f"    {question}\n" for question in questions))
            _preview(deck.every_picture)
    for line in verdict.remarks(report):
        print(line)
    for line in verdict.faults(report):
        print(line, file=sys.stderr)
    return int(bool(report.faults))


def _write_example(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(f"{folder} already exists and is not empty. Nothing was changed.")
    (folder / "Our holidays").mkdir(parents=True)
    for name, text in _EXAMPLE_TEXT.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name, art in _EXAMPLE_PHOTOS.items():
        compose(art, 640, 480).save(folder / "Our holidays" / f"{name}.png")
    print(f"Wrote an example pack in {folder}. Put in your own photos and questions, then:")
    print(f"  gamenight pack check {shlex.quote(str(folder))} --preview")


def _preview(pictures: list[Picture]) -> None:
    slot = _CARD.width + 2
    across = max(1, shutil.get_terminal_size().columns // slot)
    for first in range(0, len(pictures), across):
        canvas = Canvas(across * slot, _CARD.height + 3, WARM.paper)
        row = []
        for place, card in enumerate(pictures[first : first + across]):
            x = 1 + place * slot
            row.append((_CARD.translate((x, 0)), card.art))
            below = Region(x, _CARD.height, _CARD.width, 2)
            canvas.paragraph(below, [(card.caption, WARM.text)], centre=True)
        print_canvas(canvas, row)
