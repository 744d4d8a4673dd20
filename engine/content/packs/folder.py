"""Reading a pack: which questions and photos it holds, and in which categories."""

import os
import re
import string
import unicodedata
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from random import Random

from msgspec.structs import replace

from gamenight.engine.art import Jpeg, Photo
from gamenight.engine.content import built_in
from gamenight.engine.content.files import counted
from gamenight.engine.content.packs import photos
from gamenight.engine.content.packs.listing import File, files_of, is_photo
from gamenight.engine.content.packs.sheet import Row, read_lines, read_sheet
from gamenight.engine.content.packs.translations import read_phrasebook, translated
from gamenight.engine.game import Progress
from gamenight.engine.life_style import cards
from gamenight.engine.life_style.cards import Category, Deck, Pack, Picture, Question, Trait
from gamenight.engine.words.fields import CAPTION_CELLS, CATEGORY_CELLS, QUESTION_CELLS, Field
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, clean, cut, quoted, width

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
_ANY_WILL_DO = ("any", "any-category")
_LOOSE = Category("", "", "")
"""Where questions and photos wait that name no category."""


@dataclass
class Report:
    """What a pack goes on without."""

    faults: list[str] = field(default_factory=list)
    """Files that could not be read, each with its cause."""
    notes: list[str] = field(default_factory=list)

    def in_brief(self, pack: str) -> list[str]:
        lines = [*(f"Left out {fault}" for fault in self.faults), *self.notes]
        if len(lines) > 3:
            lines[3:] = [f"{pack}: gamenight pack check tells of {len(lines) - 3} more."]
        return [clean(line) for line in lines]


def read_pack(path: Path, cache: Path, progress: Progress, report: Report | None = None) -> Pack:
    """Raises `Refusal` with the file, the row and the cause. Text is checked before photos."""
    try:
        return _Reader(path, report or Report()).read(cache, progress)
    except OSError as error:
        raise Refusal(f"{error.filename or path}: {error.strerror}.") from None


class _Reader:
    def __init__(self, path: Path, report: Report) -> None:
        self._path, self._report = path, report
        name = path.resolve().name if path.is_dir() else path.stem
        self._name = _shortened(_as_a_name(name)) or "Pack"
        self._unread = {file.path: file for file in files_of(path, report.faults, report.notes)}
        self._categories = {_folded(each.name): each for each in cards.CATEGORIES}
        self._questions: dict[Category, list[Question]] = defaultdict(list)
        self._photos: dict[Category, list[File]] = defaultdict(list)
        self._came_without_questions: set[Category] = set()
        self._captions_and_traits: dict[File, tuple[str, tuple[Trait, ...]]] = {}

    def read(self, cache: Path, progress: Progress) -> Pack:
        file = self._take("format.txt")
        if file and re.sub(rb"\D", b"", file.read(64)).decode() != FORMAT:
            raise Refusal(f"{file.place}: this gamenight reads packs of format {FORMAT}.")
        if file := self._take("questions.csv", "questions.xlsx", "questions.txt"):
            self._read_questions(file)
        self._find_photos()
        if file := self._take("pictures.csv", "pictures.xlsx"):
            self._read_captions(file)
        file = self._take("translations.csv", "translations.xlsx")
        book = read_phrasebook(file, self._report.notes) if file else None
        self._sample()
        self._place_what_is_loose()
        decks = self._decks(self._pictures(cache, progress))
        if book:
            decks = tuple(translated(each, book) for each in decks)
            self._report.notes += book.unused()
        if kinds := Counter(clean(each.suffix.lower()) or "other" for each in self._unread):
            listed = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common(6))
            self._report.notes.append(f"Passed over {counted(kinds.total(), 'file')}: {listed}.")
        return Pack(self._name, decks)

    def _take(self, *names: str) -> File | None:
        found = (path for name in names for path in self._unread if str(path).casefold() == name)
        return self._unread.pop(path) if (path := next(found, None)) else None

    def _category(self, name: str, place: str) -> Category:
        key = _folded(name)
        if not key:
            raise Refusal(f"{place}: the category is missing. Name one, or write any.")
        if key not in self._categories:
            if len(self._categories) - len(cards.CATEGORIES) >= MOST_CATEGORIES:
                raise Refusal(f"{place}: more than the limit of {MOST_CATEGORIES} new categories.")
            name = checked(
                string.capwords(name.replace("_", " ")),
                Field.in_a_file(f"{place}: a category", CATEGORY_CELLS),
            )
            self._categories[key] = Category(key, name, cards.OWN_SYMBOL)
        return self._categories[key]

    def _read_questions(self, file: File) -> None:
        count, lines = 0, file.path.suffix.lower() == ".txt"
        paths = [each for each in self._unread if is_photo(each.name)]
        folders = {_folded(path.parts[0]) for path in paths if path.parts[1:]}
        for row in read_lines(file) if lines else _sheet(file, {"question"}):
            name = _folded(row["category"])
            if "category" not in row.cells:
                category = _LOOSE
            elif name in _ANY_WILL_DO and name not in folders:
                category = cards.ANY
            elif not name and not paths:
                # Beside photos, an empty cell could as well mean the category of the row above.
                category = cards.ANY
            else:
                category = self._category(row["category"], row.place)
            if row["reversed"].lower() not in _YES + _NO:
                raise Refusal(f"{row.place}: reversed is yes or no, not {quoted(row['reversed'])}.")
            for text in (row["question"], *filter(None, [row["question2"]])):
                text = checked(text, Field.in_a_file(f"{row.place}: a question", QUESTION_CELLS))
                if (count := count + 1) > MOST_QUESTIONS:
                    limit = f"the limit of {MOST_QUESTIONS} questions"
                    raise Refusal(f"{row.place}: more than {limit}.")
                question = Question(category, text, _traits(row), row["reversed"].lower() in _YES)
                if question not in self._questions[category]:
                    self._questions[category].append(question)

    def _find_photos(self) -> None:
        """A photo belongs to its topmost folder's category, if there is one of that name."""
        for path in [each for each in self._unread if is_photo(each.name)]:
            category = self._categories.get(_folded(path.parts[0])) if path.parts[1:] else None
            self._photos[category or _LOOSE].append(self._unread.pop(path))

    def _read_captions(self, sheet: File) -> None:
        by_name: dict[str, list[tuple[Category, File]]] = defaultdict(list)
        for category, files in self._photos.items():
            for file in files:
                for name in _names_of(file):
                    by_name[name].append((category, file))
        for row in _sheet(sheet, {"file", "caption"}):
            written, said = PureWindowsPath(row["file"]), quoted(row["file"])
            if written.anchor or ".." in written.parts:
                raise Refusal(f"{row.place}: the path {said} leaves the pack's folder.")
            matches = by_name.get(_as_a_name(written.as_posix()).casefold(), [])
            if row["category"]:
                matches = [
                    m for m in matches if _folded(m[0].name) in ("", _folded(row["category"]))
                ]
            # A photo in a category's own folder goes before one of its name anywhere else.
            matches = [
                m for m in matches if m[0] != _LOOSE and len(m[1].path.parts) == 2
            ] or matches
            if len(matches) > 1:
                raise Refusal(f"{row.place}: more than one photo is called {said}.")
            if not matches:
                self._report.notes.append(f"{row.place}: no photo is called {said}.")
                continue
            what = f"{row.place}: a caption"
            caption = row["caption"] and checked(
                row["caption"], Field.in_a_file(what, CAPTION_CELLS)
            )
            self._captions_and_traits[matches[0][1]] = (caption, _traits(row))

    def _sample(self) -> None:
        """Keeps at most `MOST_PHOTOS`, and small categories whole.

        It keeps the same ones each time, so that they are found in the cache.
        """
        total, room = sum(map(len, self._photos.values())), MOST_PHOTOS
        for done, files in enumerate(sorted(self._photos.values(), key=len)):
            share = min(len(files), room // (len(self._photos) - done))
            kept = set(Random(0).sample(files, share))
            files[:], room = filter(kept.__contains__, files), room - share
        if total > MOST_PHOTOS:
            self._report.notes.append(
                f"Of its {total:,} photos, a sample of {MOST_PHOTOS:,} plays."
            )

    def _place_what_is_loose(self) -> None:
        questions, files = self._questions.pop(_LOOSE, []), self._photos.pop(_LOOSE, [])
        provided_for = {*cards.CATEGORIES, cards.ANY, *self._photos}
        wanting = [each for each in self._questions if each not in provided_for]
        homes = list(self._photos) or [cards.ANY]
        if files:
            name = cut(self._name, CATEGORY_CELLS) if _folded(self._name) else "Photos"
            home = wanting[0] if len(wanting) == 1 else self._category(name, str(self._path))
            self._photos[home] += files
            homes = [home]
            if not questions and home not in self._questions:
                questions = built_in.questions_for_any_photos(home)
                self._came_without_questions.add(home)
        for home in homes if questions else ():
            self._questions[home] += [replace(each, category=home) for each in questions]

    def _pictures(self, cache: Path, progress: Progress) -> dict[Category, dict[str, Picture]]:
        def attempt(file: File) -> tuple[Jpeg, str] | Refusal:
            try:
                return photos.photo_of(file, cache)
            except Refusal as refusal:
                return refusal

        every = [(category, file) for category, files in self._photos.items() for file in files]
        found: dict[Category, dict[str, Picture]] = defaultdict(dict)
        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            results = zip(every, pool.map(attempt, (file for _, file in every)), strict=True)
            for done, ((category, file), result) in enumerate(results, 1):
                progress(done, len(every))
                if isinstance(result, Refusal):
                    self._report.faults.append(str(result))
                    continue
                (jpeg, own_caption), (caption, traits) = (
                    result,
                    self._captions_and_traits.get(file, ("", ())),
                )
                caption = caption or _shortened(own_caption)
                card = cards.card_id(category, (jpeg.digest + caption).encode())
                found[category][card] = Picture(card, caption, Photo(jpeg), traits)
        return found

    def _decks(self, pictures: dict[Category, dict[str, Picture]]) -> tuple[Deck, ...]:
        decks, report = [], self._report
        for category in self._categories.values():
            questions, own = self._questions.get(category, []), list(pictures[category].values())
            if category not in cards.CATEGORIES and len(own) < cards.DEALT:
                stray = _folded(category.name) == _folded(cut(self._name, CATEGORY_CELLS))
                cause = (
                    f"{self._path}: the new category {category.name} has "
                    f"{counted(len(own), 'photo')}, and a round deals {cards.DEALT}."
                )
                if category not in self._photos:
                    known = "; ".join(each.name for each in cards.CATEGORIES)
                    cause += f" For the box's pictures, write any, or one of: {known}."
                (report.notes if stray else report.faults).append(cause)
            elif questions or own:
                deck = cards.deck(category, questions, own)
                borrowed = category in self._came_without_questions
                decks.append(replace(deck, asks_about_any_photos=borrowed))
        if questions := self._questions.get(cards.ANY, []):
            decks.append(cards.deck(cards.ANY, questions, ()))
        if not decks:
            faults, notes = report.faults, report.notes
            causes = dict.fromkeys((*faults[:1], *faults[-1:], *notes[:1], *notes[-1:]))
            raise Refusal(" ".join(causes) or f"{self._path}: it has no question and no photo.")
        return tuple(decks)


def _sheet(file: File, required: set[str]) -> list[Row]:
    return read_sheet(file, lambda heading: _HEADINGS.get(heading, heading), required)


def _names_of(file: File) -> set[str]:
    """What a sheet may call a photo: any end of its path or its original's, extension or not."""
    return {
        _as_a_name("/".join(path.parts[at:]).removesuffix(suffix)).casefold()
        for path in (file.path, *file.originals)
        for at in range(len(path.parts))
        for suffix in ("", path.suffix)
    }


def _folded(name: str) -> str:
    """`Eat & Drink`, `eat-drink` and `EAT AND DRINK` are one category."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
    return "-".join(word for word in words if word != "and")


def _as_a_name(text: str) -> str:
    """The same however a system spells it. Saved tables know their packs by this."""
    plain = re.sub("[\u200b-\u200d\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]", "", text)
    return clean(unicodedata.normalize("NFC", plain))


def _shortened(text: str) -> str:
    text, most = clean(text), CAPTION_CELLS
    return text if width(text) <= most else cut(text, most - 1).rstrip() + "…"


def _traits(row: Row) -> tuple[Trait, ...]:
    words = re.findall(r"\w+", row["traits"].lower().replace("cozy", "cosy"))
    if unknown := [word for word in words if word not in cards.TRAITS]:
        known = ", ".join(cards.TRAITS)
        raise Refusal(f"{row.place}: unknown trait {quoted(unknown[0])}. Use {known}.")
    return tuple(trait for trait in cards.TRAITS if trait in words)
