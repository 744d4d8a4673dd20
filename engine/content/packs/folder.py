"""Reading a pack from its folder."""

import os
import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from gamenight.engine.art import Jpeg, Photo
from gamenight.engine.content.files import read_text
from gamenight.engine.content.packs import photos
from gamenight.engine.content.packs.sheet import Row, read_sheet
from gamenight.engine.game import Progress, Refusal
from gamenight.engine.life_style import cards
from gamenight.engine.life_style.cards import Category, Pack, Picture, Question, Trait
from gamenight.engine.story import counted
from gamenight.engine.text import checked, clean, cut, quoted, width

FORMAT = "1"
MOST_QUESTIONS = 2000
MOST_PHOTOS = 2000
MOST_CATEGORIES = 30

_HEADINGS = {
    "categories": "category", "questions": "question", "question1": "question",
    "firstquestion": "question", "secondquestion": "question2", "trait": "traits",
    "filename": "file", "photo": "file", "picture": "file", "captions": "caption",
}  # fmt: skip
_YES, _NO = ("yes", "y", "true", "1", "x"), ("", "no", "n", "false", "0")


@dataclass(frozen=True)
class _Found:
    path: Path
    caption: str
    traits: tuple[Trait, ...] = ()


def read_pack(folder: Path, cache: Path, progress: Progress) -> Pack:
    """Raises `Refusal` with the file, the row and the cause. Text is checked before photos."""
    try:
        return _Reader(folder).read(cache, progress)
    except OSError as error:
        raise Refusal(f"{error.filename or folder}: {error.strerror}.") from None


class _Reader:
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise Refusal(f"{folder}: a pack is a folder, and there is none here.")
        self._folder = folder
        self._categories = {_folded(each.name): each for each in cards.CATEGORIES}
        self._questions: dict[Category, list[Question]] = defaultdict(list)
        self._photos: dict[Category, dict[str, _Found]] = defaultdict(dict)

    def read(self, cache: Path, progress: Progress) -> Pack:
        entries = {entry.name.casefold(): entry for entry in self._entries(self._folder)}
        if "format.txt" in entries and read_text(entries["format.txt"], 64).strip() != FORMAT:
            raise Refusal(
                f"{entries['format.txt']}: this gamenight reads packs of format {FORMAT}."
            )
        for entry in entries.values():
            if entry.is_dir():
                self._find_photos(entry)
        if "questions.csv" in entries:
            self._read_questions(entries["questions.csv"])
        if "pictures.csv" in entries:
            self._read_captions(entries["pictures.csv"])
        used = [c for c in self._categories.values() if c in self._questions or c in self._photos]
        self._check(used)

        total, done, decks = sum(map(len, self._photos.values())), 0, []
        for category in used:
            pictures = {}
            for found in self._photos.get(category, {}).values():
                jpeg = photos.thumbnail(found.path, cache)
                card = cards.card_id(category, jpeg + found.caption.encode())
                pictures[card] = Picture(card, found.caption, Photo(Jpeg(jpeg)), found.traits)
                progress(done := done + 1, total)
            self._check_enough(category, len(pictures))
            decks.append(cards.deck(category, self._questions[category], list(pictures.values())))
        return Pack(_shortened(_as_a_name(self._folder.resolve().name)) or "Pack", tuple(decks))

    def _entries(self, folder: Path) -> Iterator[Path]:
        for entry in sorted(folder.iterdir(), key=lambda each: each.name.casefold()):
            if entry.name.startswith((".", "__", "@", "~")):
                continue
            if not Path(os.path.realpath(entry)).is_relative_to(self._folder.resolve()):
                raise Refusal(f"{entry}: this link leaves the pack's folder.")
            yield entry

    def _category(self, name: str, place: str) -> Category:
        key = _folded(name)
        if not key:
            raise Refusal(f"{place}: the category is missing.")
        if key not in self._categories:
            if len(self._categories) - len(cards.CATEGORIES) >= MOST_CATEGORIES:
                raise Refusal(f"{place}: more than the limit of {MOST_CATEGORIES} new categories.")
            name = checked(string.capwords(name.replace("_", " ")), f"{place}: a category", 24)
            self._categories[key] = Category(key, name, "●")
        return self._categories[key]

    def _find_photos(self, folder: Path) -> None:
        for path in self._entries(folder):
            if path.suffix.lower() in photos.SUFFIXES:
                caption = _shortened(re.sub(r"[_\s]+", " ", path.stem)) or "Untitled"
                found = _Found(path, caption[0].upper() + caption[1:])
                self._photos[self._category(folder.name, str(folder))][path.name] = found
        if sum(map(len, self._photos.values())) > MOST_PHOTOS:
            raise Refusal(f"{folder}: more than the limit of {MOST_PHOTOS} photos in a pack.")

    def _read_questions(self, path: Path) -> None:
        count = 0
        for row in _sheet(path, {"category", "question"}):
            category = self._category(row["category"], row.place)
            if row["reversed"].lower() not in _YES + _NO:
                raise Refusal(f"{row.place}: reversed is yes or no, not {quoted(row['reversed'])}.")
            for text in (row["question"], *filter(None, [row["question2"]])):
                text = checked(text, f"{row.place}: a question", cards.QUESTION_CELLS)
                if (count := count + 1) > MOST_QUESTIONS:
                    raise Refusal(
                        f"{row.place}: more than the limit of {MOST_QUESTIONS} questions."
                    )
                question = Question(category, text, _traits(row), row["reversed"].lower() in _YES)
                if question not in self._questions[category]:
                    self._questions[category].append(question)

    def _read_captions(self, path: Path) -> None:
        by_name: dict[str, list[tuple[Category, str]]] = defaultdict(list)
        for category, found in self._photos.items():
            for name, each in found.items():
                whole = f"{each.path.parent.name}/{name}"
                for known_as in {name, whole, each.path.stem, whole.removesuffix(each.path.suffix)}:
                    by_name[_as_a_name(known_as).casefold()].append((category, name))
        for row in _sheet(path, {"file", "caption"}):
            written = PureWindowsPath(row["file"])
            if written.anchor or ".." in written.parts:
                raise Refusal(
                    f"{row.place}: the path {quoted(row['file'])} leaves the pack's folder."
                )
            matches = by_name.get(_as_a_name(written.as_posix()).casefold(), [])
            if row["category"]:
                matches = [m for m in matches if _folded(m[0].name) == _folded(row["category"])]
            if len(matches) != 1:
                problem = "more than one photo is" if matches else "no photo is"
                raise Refusal(f"{row.place}: {problem} called {quoted(row['file'])}.")
            category, name = matches[0]
            photo = self._photos[category][name]
            caption = row["caption"] or photo.caption
            caption = checked(caption, f"{row.place}: a caption", cards.CAPTION_CELLS)
            self._photos[category][name] = _Found(photo.path, caption, _traits(row))

    def _check(self, used: list[Category]) -> None:
        if not used:
            raise Refusal(
                f"{self._folder}: no questions.csv with questions, and no folder of photos."
            )
        for category in used:
            self._check_enough(category, len(self._photos.get(category, ())))
            if category not in cards.CATEGORIES and category not in self._questions:
                raise Refusal(
                    f"{self._folder / 'questions.csv'}: the new category {category.name} "
                    "has photos but no question."
                )

    def _check_enough(self, category: Category, count: int) -> None:
        if category not in cards.CATEGORIES and count < cards.DEALT:
            raise Refusal(
                f"{self._folder / category.name}: the new category {category.name} has "
                f"{counted(count, 'photo')}, and a round deals {cards.DEALT}."
            )


def _sheet(path: Path, required: set[str]) -> list[Row]:
    return read_sheet(path, lambda heading: _HEADINGS.get(heading, heading), required)


def _folded(name: str) -> str:
    """`Eat & Drink`, `eat-drink` and `EAT AND DRINK` are one category."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
    return "-".join(word for word in words if word != "and")


def _as_a_name(text: str) -> str:
    """The same however a system spells it. Saved tables know their packs by this."""
    plain = re.sub("[\u200b-\u200d\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]", "", text)
    return clean(unicodedata.normalize("NFC", plain))


def _shortened(text: str) -> str:
    text, most = clean(text), cards.CAPTION_CELLS
    return text if width(text) <= most else cut(text, most - 1).rstrip() + "…"


def _traits(row: Row) -> tuple[Trait, ...]:
    words = re.findall(r"\w+", row["traits"].lower().replace("cozy", "cosy"))
    if unknown := [word for word in words if word not in cards.TRAITS]:
        known = ", ".join(cards.TRAITS)
        raise Refusal(f"{row.place}: unknown trait {quoted(unknown[0])}. Use {known}.")
    return tuple(trait for trait in cards.TRAITS if trait in words)
