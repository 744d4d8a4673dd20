"""Reading a pack: which questions and photos it holds, and in which categories."""

import os
import re
import string
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PureWindowsPath
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from gamenight.engine.art.art import Jpeg, Photo
from gamenight.engine.game.game import Progress
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.content.packs import listing, names, photos
from gamenight.engine.life_style.content.packs.listing import SHEET_SUFFIXES, File, Report
from gamenight.engine.life_style.content.packs.names import Layout
from gamenight.engine.life_style.content.packs.photos import Caption
from gamenight.engine.life_style.content.packs.questions import (
    WrittenQuestion,
    check_count,
    mostly_asks,
    read_questions,
    traits_in,
)
from gamenight.engine.life_style.content.packs.translations import read_translations, translated
from gamenight.engine.life_style.rules import cards
from gamenight.engine.life_style.rules.cards import (
    CATEGORY_CELLS,
    Category,
    Deck,
    Pack,
    Picture,
    Question,
    Trait,
)
from gamenight.engine.reading.files import counted
from gamenight.engine.reading.sheet import LARGEST, NoHeader, read_sheet
from gamenight.engine.words.fields import CAPTION_CELLS, Field
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, clean, cut, quoted

T = TypeVar("T")

FORMAT = "1"
MOST_PHOTOS = 2000
MOST_CATEGORIES = 30

_CAPTION_COLUMNS = ("file", "caption", "traits", "category")
_MOST_SHEETS = 20
"""Of those with any name, so many are searched for questions."""
_LOOSE = Category("", "", "")
"""Where questions and photos wait that name no category."""


def read_pack(
    path: Path,
    cache: Path,
    progress: Progress,
    report: Report | None = None,
    most_photos: int = MOST_PHOTOS,
) -> Pack:
    """Raises `Refusal` with the file, the row and the cause. Text is checked before photos."""
    try:
        reader = _Reader(path, report or Report())
        return reader.read(cache, progress, min(most_photos, MOST_PHOTOS))
    except OSError as error:
        raise Refusal(f"{error.filename or path}: {error.strerror}.") from None


class _Reader:
    def __init__(self, path: Path, report: Report) -> None:
        self._path, self._report = path, report
        name = path.resolve().name if path.is_dir() else path.stem
        self._name = photos.shortened(_as_a_name(name)) or "Pack"
        self._unread = {file.path: file for file in listing.files_of(path, report)}
        self._has_questions = False
        self._categories = {_folded(each.name): each for each in cards.CATEGORIES}
        self._questions: dict[Category, list[Question]] = defaultdict(list)
        self._photos: dict[Category, list[File]] = defaultdict(list)
        self._came_without_questions: set[Category] = set()
        self._captions_and_traits: dict[File, tuple[str, tuple[Trait, ...]]] = {}

    def read(self, cache: Path, progress: Progress, most_photos: int) -> Pack:
        file = self._take("format.txt")
        if file and re.sub(rb"\D", b"", file.read(64)).decode() != FORMAT:
            raise Refusal(f"{file.place}: this gamenight reads packs of format {FORMAT}.")
        self._add(self._written_questions())
        self._find_photos()
        self._use("pictures", self._read_captions)
        book = self._use("translations", lambda file: read_translations(file, self._report.notes))
        self._sample(most_photos)
        self._place_what_is_loose()
        decks = self._decks(self._pictures(cache, progress))
        if book:
            decks = tuple(translated(each, book) for each in decks)
            self._report.notes += book.unused()
        self._tell_of_unread()
        if not decks:
            faults, notes = self._report.faults, self._report.notes
            causes = dict.fromkeys((*faults[:1], *faults[-1:], *notes[:1], *notes[-1:]))
            lack = [] if faults else [f"{self._path}: it has no question and no photo."]
            raise Refusal(" ".join((*lack, *causes)))
        return Pack(self._name, decks)

    def _tell_of_unread(self) -> None:
        self._report.unused += map(str, self._unread)
        if kinds := Counter(clean(each.suffix.lower()) or "other" for each in self._unread):
            listed = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common(6))
            note = f"Passed over {counted(kinds.total(), 'file')}: {listed}."
            wanted = not self._has_questions and kinds.keys() & listing.OTHER_DOCUMENTS
            self._report.notes.append(f"{note} {listing.SAVING_ADVICE}" if wanted else note)

    def _take(self, name: str) -> File | None:
        path = next((each for each in self._unread if str(each).casefold() == name), None)
        return self._unread.pop(path) if path else None

    def _sheets(self, kind: str) -> list[File]:
        """Those at the top of the pack whose names say this kind. With "", those that say none."""
        found = [
            file
            for path, file in self._unread.items()
            if not path.parts[1:] and path.suffix.lower() in SHEET_SUFFIXES
            if names.sheet_called(path.stem) == kind
        ]
        found.sort(key=lambda each: SHEET_SUFFIXES.index(each.path.suffix.lower()))
        return sorted(found, key=lambda each: each.path.stem.lower() != kind)

    def _use(self, kind: str, read: Callable[[File], T]) -> T | None:
        """Reads the first sheet of this kind."""
        for file in self._sheets(kind):
            try:
                result = read(file)
            except NoHeader as refusal:
                if file.path.stem.lower() == kind and file.path.suffix.lower() != ".txt":
                    raise
                # It may only happen to have such a name, as `images.csv` does.
                self._report.notes.append(str(refusal))
                continue
            del self._unread[file.path]
            return result
        return None

    def _written_questions(self) -> list[WrittenQuestion]:
        """From the file that is called so. With none, from every file that holds some."""

        def read(file: File, notes: list[str] = self._report.notes) -> list[WrittenQuestion]:
            return read_questions(file.read(LARGEST), file.place, notes)

        if self._path.is_file() and self._path.suffix.lower() in SHEET_SUFFIXES:
            return read(self._unread.popitem()[1])
        if (named := self._use("questions", read)) is not None:
            return named
        found: list[WrittenQuestion] = []
        for file in self._sheets("")[:_MOST_SHEETS]:
            notes: list[str] = []
            try:
                own = read(file, notes)
            except Refusal as refusal:
                self._report.notes.append(f"No questions were read from {refusal}")
                continue
            if own and (file.path.suffix.lower() != ".txt" or mostly_asks(own)):
                check_count(found := found + own)
                self._report.notes += notes
                del self._unread[file.path]
        return found

    def _known(self, name: str) -> Category | None:
        boxed = names.category_called(name)
        return self._categories.get(_folded(name)) or (None if boxed == cards.ANY else boxed)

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

    def _add(self, written: list[WrittenQuestion]) -> None:
        paths = [each for each in self._unread if listing.is_photo(each.name)]
        folders = set(map(_folded, {path.parts[0] for path in paths if path.parts[1:]}))
        seen, self._has_questions = set(), bool(written)
        for each in written:
            name = each.category
            if not name and (
                names.category_called(each.section) or _folded(each.section) in folders
            ):
                name = each.section
            if name is None:
                category = _LOOSE
            elif names.category_called(name) == cards.ANY and _folded(name) not in folders:
                category = cards.ANY
            elif not _folded(name) and not paths:
                # Beside photos, an empty cell could as well mean the category of the row above.
                category = cards.ANY
            else:
                category = self._known(name) or self._category(name, each.place)
            if (question := Question(category, each.text, each.traits, each.reversed)) in seen:
                self._report.notes.append(f"{each.place}: passed over a repeated question.")
            else:
                seen.add(question)
                self._questions[category].append(question)

    def _find_photos(self) -> None:
        """A photo belongs to its topmost folder's category, if there is one of that name."""
        for path in [each for each in self._unread if listing.is_photo(each.name)]:
            category = self._known(path.parts[0]) if path.parts[1:] else None
            self._photos[category or _LOOSE].append(self._unread.pop(path))

    def _read_captions(self, sheet: File) -> None:
        by_name: dict[str, list[tuple[Category, File]]] = defaultdict(list)
        for category, files in self._photos.items():
            for file in files:
                for name in _names_of(file):
                    by_name[name].append((category, file))
        layout = Layout(("file", "caption"), _caption_headings, ", ".join(_CAPTION_COLUMNS))
        for row in read_sheet(sheet.read(LARGEST), sheet.place, layout, self._report.notes):
            written, said = PureWindowsPath(row["file"]), quoted(row["file"])
            if written.anchor or ".." in written.parts:
                raise Refusal(f"{row.place}: the path {said} leaves the pack's folder.")
            matches = by_name.get(_as_a_name(written.as_posix()).casefold(), [])
            if row["category"]:
                matches = [m for m in matches if m[0] in (_LOOSE, self._known(row["category"]))]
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
            if matches[0][1] in self._captions_and_traits:
                self._report.notes.append(f"{row.place}: this replaces an earlier row for {said}.")
            self._captions_and_traits[matches[0][1]] = (caption, traits_in(row))

    def _sample(self, most: int) -> None:
        """Keeps at most so many photos, and small categories whole.

        It keeps the same ones each time, so that they are found in the cache.
        """
        total, room = sum(map(len, self._photos.values())), most
        for done, files in enumerate(sorted(self._photos.values(), key=len)):
            share = min(len(files), room // (len(self._photos) - done))
            kept = set(Random(0).sample(files, share))
            self._report.unused += (str(each.path) for each in files if each not in kept)
            files[:], room = filter(kept.__contains__, files), room - share
        if total > most:
            self._report.notes.append(f"Of its {total:,} photos, a sample of {most:,} plays.")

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

    def _pictures(self, cache: Path, progress: Progress) -> dict[Category, list[Picture]]:
        def attempt(file: File) -> tuple[Jpeg, Caption] | Refusal:
            try:
                return photos.photo_of(file, cache)
            except Refusal as refusal:
                return refusal

        every = [(category, file) for category, files in self._photos.items() for file in files]
        described = photos.descriptions((file for _, file in every), self._unread.values())
        kept: dict[tuple[Category, str, Caption], tuple[Jpeg, tuple[Trait, ...]]] = {}
        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            results = zip(every, pool.map(attempt, (file for _, file in every)), strict=True)
            for done, ((category, file), result) in enumerate(results, 1):
                progress(done, len(every))
                if isinstance(result, Refusal):
                    self._report.faults.append(str(result))
                    continue
                jpeg, own = result
                caption, traits = self._captions_and_traits.get(file, ("", ()))
                if file in described and not caption:
                    caption, sidecar = described[file]
                    self._unread.pop(sidecar.path, None)
                if (key := (category, jpeg.digest, caption or own)) in kept:
                    self._unread[file.path] = file  # It is a copy of another.
                else:
                    kept[key] = jpeg, traits
        found: dict[Category, list[Picture]] = defaultdict(list)
        texts = photos.told_apart([caption for _, _, caption in kept])
        for (key, (jpeg, traits)), (text, translations) in zip(kept.items(), texts, strict=True):
            card = cards.card_id(key[0], (jpeg.digest + text).encode())
            found[key[0]].append(Picture(card, text, Photo(jpeg), traits, translations))
        return found

    def _decks(self, pictures: dict[Category, list[Picture]]) -> tuple[Deck, ...]:
        decks, report = [], self._report
        for category in self._categories.values():
            questions, own = self._questions.get(category, []), pictures[category]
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
        return tuple(decks)


def _caption_headings(cells: Sequence[str]) -> list[str]:
    columns = map(names.column_called, cells)
    return [each if each in _CAPTION_COLUMNS else "" for each in columns]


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
