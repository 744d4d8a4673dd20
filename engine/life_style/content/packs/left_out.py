"""Photos that their owner did not mean to show: deleted ones, hidden ones, and unedited ones."""

import csv
import io
import os
import re
import stat
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from gamenight.engine.words.text import clean

# A folder's name is compared by its letters alone, so "trash" is also `.Trash-1000`.
_SYSTEM_BINS = (
    "$recycle.bin", "recycler", "recycled", "trashes", "network trash folder", "#recycle",
    "#snapshot", "@recently-snapshot", "network recycle bin", "files_trashbin", "files_versions",
    "trashbin", "trashbox", "trash can", "lost.dir", "lost+found",
)  # fmt: skip
_BINS = (
    "trash", "bin", "deleted", "deleted files", "deleted items", "deleted photos", "papierkorb",
    "gelöschte dateien", "papelera", "papelera de reciclaje", "corbeille", "kosz", "回收站",
    "废纸篓", "垃圾桶", "垃圾箱", "資源回收筒", "cestino", "lixeira", "lixo", "reciclagem",
    "paperera", "prullenbak", "prullenmand", "papperskorg", "papperskorgen", "papirkurv",
    "roskakori", "koš", "kuka", "çöp kutusu", "корзина", "кошик", "ゴミ箱", "ごみ箱", "휴지통",
    "sampah", "thùng rác", "ถังขยะ", "ट्रैश", "المهملات", "سلة المهملات",
    "recently deleted", "zuletzt gelöscht", "eliminado", "eliminados recientemente",
    "supprimés récemment", "ostatnio usunięte", "最近删除", "最近刪除", "eliminati di recente",
    "apagados", "recent verwijderd", "недавно удаленные", "最近削除した項目", "최근 삭제된 항목",
)  # fmt: skip
_HIDING_PLACES = (
    "locked folder", "gesperrter ordner", "carpeta privada", "carpeta bloqueada",
    "dossier verrouillé", "folder zablokowany", "zablokowany folder", "已锁定的文件夹",
    "锁定的文件夹", "已上鎖的資料夾", "cartella bloccata", "pasta trancada", "vergrendelde map",
    "личная папка", "ロックされたフォルダ", "잠긴 폴더",
    "hidden", "hidden album", "hidden photos", "ausgeblendet", "oculto", "ocultas", "ocultos",
    "masqués", "masquées", "ukryte", "已隐藏", "已隱藏", "nascosti", "verborgen", "скрытые",
    "非表示", "가려진 항목",
    "secure folder", "sicherer ordner", "carpeta segura", "dossier sécurisé", "bezpieczny folder",
    "安全文件夹", "personal vault", "persönlicher tresor", "almacén personal", "coffre-fort",
    "magazyn osobisty", "个人保管库",
)  # fmt: skip
_LIBRARIES = (
    ".photoslibrary", ".photolibrary", ".migratedphotolibrary", ".aplibrary", ".lrlibrary",
    ".lrdata", ".cocatalog",
)  # fmt: skip
_EDITED = (
    "edited", "edit", "cropped", "bearbeitet", "ha editado", "editado", "editada", "modifié",
    "modifie", "edytowane", "已修改", "已编辑", "已編輯", "编辑", "modificato", "editat", "bewerkt",
    "redigerad", "redigeret", "redigert", "muokattu", "upraveno", "szerkesztett", "düzenlendi",
    "отредактировано", "измененный", "編集済み", "편집됨", "수정됨", "diedit", "đã chỉnh sửa",
    "แก้ไขแล้ว", "संपादित", "تم التعديل",
)  # fmt: skip

ANDROID_HIDES = ".nomedia"
"""A folder that holds a file of this name is kept out of the gallery."""
EXPORT_ADVICE = "Export the photos that you want to a folder, and play that."
_TAKEOUT_NAME = 51
"""Google Takeout cuts a file's name to this length, and then adds any number such as `(1)`."""
_TAKEOUT_MARK = re.compile(rb'"(trashed|inLockedFolder)"\s*:\s*true')
_WORD = "|".join(_EDITED)
_EDIT = re.compile(
    rf"(?i)(?<=.)(( - |[-_])({_WORD})(-\d+)?| ?\(({_WORD})\)|~[2-9])$|(?<=^IMG_)E(?=\d{{4}})"
)
"""What an edit adds to a name: `A-edited`, `A-Edit-2`, `A (edited)`, `A~2` or `IMG_E1000`."""

Key = tuple[tuple[str, ...], str]
"""A folder and a name with no extension, which the versions of a photo have in common."""


@dataclass
class LeftOut:
    hidden: Counter[str] = field(default_factory=Counter)
    """Photos by the name of their bin, or under "" if they are in none."""
    counted_all: bool = True
    libraries: set[str] = field(default_factory=set)
    originals: int = 0
    names: set[str] = field(default_factory=set)
    """Hidden folders, and hidden files other than photos."""

    def notes(self) -> list[str]:
        notes = []
        if total := self.hidden.total():
            count = f"{total:,}" if self.counted_all else f"at least {total:,}"
            bins = [f"{n:,} in {name}" for name, n in self.hidden.most_common() if name and n]
            where = f": {', '.join(bins[:6])}" if bins else ""
            notes.append(f"Passed over {count} deleted or hidden photo{'s' * (total > 1)}{where}.")
        for name in sorted(self.libraries):
            notes.append(f"Passed over the photo library {name}. {EXPORT_ADVICE}")
        if self.originals:
            what = "s of edited photos" if self.originals > 1 else " of an edited photo"
            notes.append(f"Passed over {self.originals:,} original{what}.")
        return [clean(note) for note in notes]


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, _plain(name)))


_BIN_LETTERS = frozenset(map(_letters, (*_SYSTEM_BINS, *_BINS, *_HIDING_PLACES)))


def is_library(folder: str) -> bool:
    """Only its own program knows which of a library's photos are deleted or hidden."""
    return folder.casefold().endswith(_LIBRARIES)


def is_bin(folder: str) -> bool:
    """A bin here is any folder that is known to hold deleted or hidden photos."""
    return _letters(folder) in _BIN_LETTERS or is_library(folder)


def has_hidden_flag(status: os.stat_result) -> bool:
    macos, windows = getattr(status, "st_flags", 0), getattr(status, "st_file_attributes", 0)
    return bool(macos & stat.UF_HIDDEN or windows & stat.FILE_ATTRIBUTE_HIDDEN)


def holds_marks(path: PurePosixPath) -> bool:
    """Takeout writes a sidecar for each photo, and iCloud a sheet for each folder."""
    return bool(re.fullmatch(r"(?i).*\.json|photo details.*\.csv", path.name))


def marked_in(path: PurePosixPath, data: bytes) -> Iterator[Key]:
    """The photos that this file calls deleted or hidden. Raises `csv.Error`."""
    if path.suffix.lower() == ".csv":
        lines = io.StringIO(data.decode("utf-8-sig", "replace"), newline="")
        for row in csv.DictReader(lines, restval=""):
            if "yes" in (row.get("hidden", "").lower(), row.get("deleted", "").lower()):
                yield _mark_key(path, PurePosixPath(row.get("imgName", "")).stem)
    elif _TAKEOUT_MARK.search(data):
        # `A.jpg.supplemental-me(1).json` is about `A(1).jpg`, and may be cut short anywhere.
        name, number = _numbered(path.stem)
        for dot in re.finditer(r"\.|$", name):
            yield _mark_key(path, name[: dot.start()] + number)


def is_marked(photo: PurePosixPath, marks: set[Key]) -> bool:
    """An edit has no marks of its own, and goes by its original's."""
    return not marks.isdisjoint(keys_of(photo))


def keys_of(photo: PurePosixPath) -> list[Key]:
    """What a sidecar may know it by."""
    return [_mark_key(photo, stem) for stem in versions(photo)]


def described_by(sidecar: PurePosixPath, suffixes: tuple[str, ...]) -> Key:
    """The one photo that it is about: its name goes up to the photo's extension, if it has that."""
    name, number = _numbered(sidecar.stem)
    stem = re.split(rf"(?i)({'|'.join(map(re.escape, suffixes))})(\.|$)", name)[0]
    return _mark_key(sidecar, stem + number)


def versions(photo: PurePosixPath) -> list[str]:
    """Its name with no extension, and then the name before each edit, back to the original's."""
    stems = [photo.stem]
    name, number = _numbered(unicodedata.normalize("NFC", photo.stem))
    start, _, end = name.rpartition("-")
    was_cut = len(name + photo.suffix) == _TAKEOUT_NAME
    if was_cut and start and any(word.startswith(end.casefold()) for word in _EDITED):
        stems.append((name := start) + number)
    while (earlier := _EDIT.sub("", name, count=1)) != name:
        stems.append((name := earlier) + number)
    return stems


def last_edits(photos: Iterable[PurePosixPath]) -> dict[PurePosixPath, PurePosixPath]:
    """Each photo that has an edit in its folder, with the edit that replaces it."""
    stems = {photo: versions(photo) for photo in photos}
    present = {_key(photo, photo.stem) for photo in stems}
    edits: dict[Key, PurePosixPath] = {}
    for photo in sorted(stems, key=lambda each: len(stems[each])):
        for stem in stems[photo][1:]:
            # With no `A(1)` beside it, `A-edited(1)` is a second edit of `A`.
            key = _key(photo, stem)
            edits[key if key in present else _key(photo, _numbered(stem)[0])] = photo
    return {photo: edit for photo in stems if (edit := edits.get(_key(photo, photo.stem)))}


def folder_of(path: PurePosixPath) -> tuple[str, ...]:
    """A large Takeout comes in parts, and spreads the files of one folder over them."""
    folder = tuple(map(_plain, path.parts[:-1]))
    return folder[folder.index("takeout") if "takeout" in folder else 0 :]


def _numbered(stem: str) -> tuple[str, str]:
    found = re.search(r" ?\(\d+\)$", stem)
    return (stem[: found.start()], found[0]) if found else (stem, "")


def _key(path: PurePosixPath, stem: str) -> Key:
    return folder_of(path), _plain(stem)


def _mark_key(path: PurePosixPath, stem: str) -> Key:
    name, number = _numbered(unicodedata.normalize("NFC", stem))
    return _key(path, name[: _TAKEOUT_NAME - len(".json")] + number)
