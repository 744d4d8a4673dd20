"""`gamenight pack new` and `gamenight pack check`."""

import shlex
import shutil
import sys
from argparse import Namespace
from pathlib import Path

from textual.geometry import Region

from gamenight.engine.art.art import picture
from gamenight.engine.art.compose import compose
from gamenight.engine.life_style.content.packs.folder import FORMAT
from gamenight.engine.life_style.rules.cards import ANY, CATEGORIES, DEALT, Deck, Picture
from gamenight.engine.reading.files import counted
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import printable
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
    with progress_bar("Reading photos") as progress:
        pack, report = load_pack(arguments.folder, DataFolder(arguments.data_dir), progress)
    verdict = "plays, but not whole" if report.faults else "is fine"
    if not report.faults and (report.notes or report.unused):
        verdict = "plays, but read the remarks below"
    print(f"The pack {pack.name} {verdict}.")
    for deck in pack.decks:
        questions = list(dict.fromkeys(q.text for card in deck.questions for q in card.questions))
        pictures = [card.front for card in deck.pictures]
        pictures += [card.back for card in deck.pictures if card.back]
        counts = f"{counted(len(questions), 'question')}, {counted(len(pictures), 'photo')}"
        print(f"  {deck.category.name}: {counts} ({_standing(deck)})")
        if arguments.preview:
            print("".join(f"    {question}\n" for question in questions))
            _preview(pictures)
    for note in report.notes:
        print(printable(note))
    for path in report.unused:
        print(f"Not used: {printable(path)}")
    for fault in report.faults:
        print(f"gamenight: {printable(fault)}", file=sys.stderr)
    return int(bool(report.faults))


def _standing(deck: Deck) -> str:
    if deck.category == ANY:
        return "pictures come from the categories that a table plays"
    if deck.category not in CATEGORIES:
        return "a new category"
    whole = deck.questions and len(deck.pictures) >= DEALT
    return "a built-in category" if whole else "built-in cards make up the rest"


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
