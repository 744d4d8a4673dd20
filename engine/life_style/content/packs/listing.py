"""The files of a pack, in a folder or in a zip archive. Nothing is unpacked to the disk."""

import csv
import io
import os
import stat
import weakref
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo, is_zipfile

from gamenight.engine.life_style.content.packs import left_out
from gamenight.engine.life_style.content.packs.left_out import LeftOut
from gamenight.engine.reading.files import GUESSED, encoding_of, note_on_guess, read_bytes, within
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean, quoted

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".avif", ".heic", ".heif")
SHEET_SUFFIXES = (".csv", ".xlsx", ".tsv", ".txt")
OTHER_DOCUMENTS = (".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf")
SAVING_ADVICE = "Save questions as .xlsx, .csv or .txt."
MOST_FILES = 200_000
DEEPEST = 32
LARGEST_UNPACKED = 8 * 2**30
BROKEN_ARCHIVE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_EDIT_SUFFIXES = (*PHOTO_SUFFIXES, ".tif", ".tiff", ".psd")
"""An edit replaces its original even in a format that cannot be played."""
_LARGEST_MARKS = 32 * 2**20
_LARGEST_INDEX, _MOST_IN_INDEX = 64 * 2**20, 200_000
"""An archive's index lists what is in its bins too."""
_MOST_LINKS = 100
_NAME_ENCODINGS = ("utf-8", "cp850", "cp852", "cp866", "cp932", "cp949", "gb18030", "big5hkscs")
"""Explorer writes names in the DOS code page of its language."""
_SYSTEMS_OWN = (
    "__macosx", ".ds_store", "@eadir", "@__thumb", "@tmp", "@transcode", "@sharebin",
)  # fmt: skip


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    """Within the pack."""
    place: str
    """For messages."""
    version: str
    """It changes when the file does."""
    read: Callable[[int], bytes]
    """Takes a limit, and raises `Refusal`."""
    originals: tuple[PurePosixPath, ...] = ()
    """The photos that this edit replaces."""


@dataclass
class Report:
    """What a pack goes on without."""

    faults: list[str] = field(default_factory=list)
    """Files that could not be read, each with its cause."""
    notes: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """The files and folders that play no part, by their paths. Hidden photos are only counted."""

    def in_brief(self, pack: str) -> list[str]:
        lines = [*(f"Left out {fault}" for fault in self.faults), *self.notes]
        lines.sort(key=lambda line: GUESSED not in line)  # Wrong letters would reach the table.
        if len(lines) > 3:
            lines[3:] = [f"{pack}: gamenight pack check tells of {len(lines) - 3} more."]
        return [clean(line) for line in lines]


def files_of(pack: Path, report: Report) -> list[File]:
    """In the order of their names. A sheet or a list by itself is a pack of one file."""
    left, real = LeftOut(), Path(os.path.realpath(pack))
    if any(map(left_out.is_library, real.parts)):
        cause = "a photo library also holds deleted and hidden photos"
        raise Refusal(f"{pack}: {cause}. {left_out.EXPORT_ADVICE}")
    if pack.is_dir():
        _check_extent(pack)
        found = list(_in_folder(pack, pack, report.faults, left, {real}))
    elif pack.is_file() and pack.suffix.lower() in SHEET_SUFFIXES:
        found = [File(PurePosixPath(pack.name), str(pack), "", partial(read_bytes, pack))]
    elif pack.is_file() and pack.suffix.lower() in OTHER_DOCUMENTS:
        raise Refusal(f"{pack}: this kind of file cannot be read. {SAVING_ADVICE}")
    elif pack.is_file() and is_zipfile(pack):
        found = _in_archive(pack, report, left)
    else:
        kinds = "a folder, a zip archive or a file of questions"
        raise Refusal(f"{pack}: a pack is {kinds}, and there is none here.")
    found.sort(key=lambda each: [part.casefold() for part in each.path.parts])
    found = _without_marked(_without_originals(found, left), report.faults, left)
    report.notes += left.notes()
    report.unused += sorted(x for x in left.names - left.libraries if not left.hidden[x])
    return found


def is_photo(name: str) -> bool:
    return name.lower().endswith(PHOTO_SUFFIXES)


def _is_systems_own(name: str) -> bool:
    """Thumbnails, lock files and the like, which are not worth a word."""
    return name.startswith(("._", "~$")) or name.casefold() in _SYSTEMS_OWN


def _check_limits(pack: Path | str, files: int = 0, depth: int = 0) -> None:
    if files > MOST_FILES:
        raise Refusal(f"{pack}: more than the limit of {MOST_FILES:,} files.")
    if depth > DEEPEST:
        raise Refusal(f"{pack}: its folders are nested deeper than the limit of {DEEPEST}.")


def _check_extent(pack: Path) -> None:
    """By names alone, which is many times quicker than listing the files."""
    top = Path(os.path.realpath(pack))
    count, links, waiting = 0, 0, [(top, frozenset([top]))]
    while waiting:
        folder, above = waiting.pop()
        with suppress(OSError), os.scandir(folder) as entries:  # Listing them tells of a fault.
            for entry in entries:
                _check_limits(pack, files=(count := count + 1))
                if not entry.is_dir() or entry.name.startswith(".") or _is_systems_own(entry.name):
                    continue
                path = folder / entry.name
                real = path.resolve() if entry.is_symlink() else path
                if real.is_relative_to(top) and real not in above and not _is_put_away(path):
                    _check_limits(pack, depth=len(above))
                    if (links := links + entry.is_symlink()) > _MOST_LINKS:
                        limit = f"the limit of {_MOST_LINKS} links to folders"
                        raise Refusal(f"{pack}: more than {limit}.")
                    waiting.append((real, above | {real}))


def _without_marked(files: list[File], faults: list[str], left: LeftOut) -> list[File]:
    marks: set[left_out.Key] = set()
    photos = [each for each in files if is_photo(each.path.name)]
    folders = {left_out.folder_of(each.path) for each in photos}
    for file in files:
        try:
            if left_out.holds_marks(file.path) and left_out.folder_of(file.path) in folders:
                marks.update(left_out.marked_in(file.path, file.read(_LARGEST_MARKS)))
        except (Refusal, csv.Error):
            faults.append(f"{file.place}: it cannot be read, so a photo that it hides may play.")
    # By version, which a link shares with the file that it leads to.
    gone = {
        each.version
        for each in photos
        if marks and any(left_out.is_marked(path, marks) for path in (each.path, *each.originals))
    }
    left.hidden[""] += len(gone)
    return [each for each in files if each.version not in gone]


def _without_originals(files: list[File], left: LeftOut) -> list[File]:
    photos = {each.path: each for each in files if each.path.suffix.lower() in _EDIT_SUFFIXES}
    edits = left_out.last_edits(photos)
    gone = {photos[original].version for original in edits}
    for original, edit in edits.items():
        photos[edit] = replace(photos[edit], originals=(*photos[edit].originals, original))
    left.originals = len(gone)
    return [photos.get(each.path, each) for each in files if each.version not in gone]


def _in_folder(
    root: Path, folder: Path, faults: list[str], left: LeftOut, walked: set[Path]
) -> Iterator[File]:
    top = root.resolve()
    for entry in (each for each in sorted(folder.iterdir()) if not _is_systems_own(each.name)):
        try:
            if entry.name.startswith(".") or _is_put_away(entry):
                _count(entry, left)
            elif not (real := Path(os.path.realpath(entry))).is_relative_to(top):
                faults.append(f"{entry}: this link leaves the pack's folder.")
            elif entry.is_symlink() and any(
                _is_put_away(each) for each in (real, *real.parents) if top in each.parents
            ):
                continue  # It is counted where it lies.
            elif not entry.is_dir():
                version = ascii((real, (status := entry.stat()).st_size, status.st_mtime_ns))
                path = PurePosixPath(entry.relative_to(root).as_posix())
                yield File(path, str(entry), version, partial(read_bytes, entry))
            elif real not in walked:
                yield from _in_folder(root, entry, faults, left, walked | {real})
        except OSError as error:
            faults.append(f"{entry}: {error.strerror}.")


def _is_put_away(entry: Path) -> bool:
    if left_out.has_hidden_flag(entry.lstat()):
        return True
    if not entry.is_dir():
        return entry.name.startswith(".")
    return left_out.is_bin(entry.name) or (entry / left_out.ANDROID_HIDES).exists()


def _count(entry: Path, left: LeftOut) -> None:
    """Opens no photo, follows no link and gives up on a huge bin."""
    if not is_photo(entry.name):
        left.names.add(entry.name)
    if left_out.is_library(entry.name):
        left.libraries.add(entry.name)
    elif entry.is_symlink():
        return
    elif entry.is_dir():
        names = (name for _, _, names in os.walk(entry) for name in names)
        left.hidden[entry.name] += sum(map(is_photo, islice(names, MOST_FILES)))
        left.counted_all &= next(names, None) is None
    else:
        left.hidden[""] += is_photo(entry.name)


class _ArchiveFile(io.FileIO):
    """`ZipFile` reads an archive's whole index at once, and takes seconds to parse a huge one."""

    is_indexed = False

    def read(self, size: int | None = -1, /) -> bytes:
        if self.is_indexed:
            return super().read(size)
        if (size or 0) > _LARGEST_INDEX:
            limit = f"the limit of {_LARGEST_INDEX >> 20} MB"
            raise Refusal(f"{self.name}: its list of files is larger than {limit}.")
        data = super().read(size)
        if data.count(b"PK\1\2") > _MOST_IN_INDEX:
            raise Refusal(f"{self.name}: more than the limit of {_MOST_IN_INDEX:,} files.")
        return data


def _opened(pack: Path) -> ZipFile:
    """It stays open for as long as its files are wanted."""
    try:
        archive = ZipFile(file := _ArchiveFile(pack))
    except BROKEN_ARCHIVE:
        raise Refusal(f"{pack}: this archive is damaged.") from None
    file.is_indexed = True
    weakref.finalize(archive, file.close)
    for member in archive.infolist():
        name = member.filename
        _check_limits(pack, depth=name.rstrip("/").count("/") + name.count("\\"))
        # Python cannot read Deflate64, and puts no bound on what the others unpack to.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal(f"{pack}: gamenight cannot read its compression. Unpack it first.")
    return archive


def _names(members: list[ZipInfo], pack: Path, notes: list[str]) -> list[str]:
    """Most programs do not flag their names as UTF-8, and Python then takes them for cp437."""
    unflagged = {x: x.orig_filename.encode("cp437") for x in members if not x.flag_bits & 0x800}
    words = (word for name in unflagged.values() for word in name.split(b"/") if not word.isascii())
    sample = b"\n".join(dict.fromkeys(words))
    encoding = encoding_of(sample, _NAME_ENCODINGS) or "cp437"
    text = sample.decode(encoding, "replace")
    notes += note_on_guess(f"{pack}: its list of files", text, encoding, "unpack it")
    return [
        unflagged[x].decode(encoding, "replace") if x in unflagged else x.filename for x in members
    ]


def _in_archive(pack: Path, report: Report, left: LeftOut) -> list[File]:
    archive, real = _opened(pack), pack.resolve()
    members, flagged = {}, set()
    names = _names(archive.infolist(), pack, report.notes)
    for member, name in zip(archive.infolist(), names, strict=True):
        path = PureWindowsPath(name)
        if path.anchor or ".." in path.parts:
            raise Refusal(f"{pack}: the path {quoted(name)} leaves the archive.")
        if member.external_attr & stat.FILE_ATTRIBUTE_HIDDEN:
            flagged.add(path.parts)
        if path.name == left_out.ANDROID_HIDES:
            flagged.add(path.parts[:-1])
        is_file = path.parts and not name.endswith(("/", "\\"))
        if is_file and not any(map(_is_systems_own, path.parts)):
            if path.parts in members:
                report.faults.append(
                    f"{pack / name}: the archive has a later file of the same name."
                )
            members[path.parts] = member
    # Zipping a folder puts all that it holds under its name.
    seen = [parts for parts in members if not parts[0].startswith(".")]
    wrapped = len({parts[0] for parts in seen}) == 1 and all(parts[1:] for parts in seen)
    members = {parts: each for parts, each in members.items() if _shows(parts, flagged, left)}
    if sum(each.file_size for each in members.values()) > LARGEST_UNPACKED:
        raise Refusal(f"{pack}: it unpacks to more than the limit of {LARGEST_UNPACKED >> 30} GB.")
    return [
        File(
            PurePosixPath(*parts[1 if wrapped else 0 :]),
            place := str(pack.joinpath(*parts)),
            ascii((real, parts, member.file_size, member.CRC)),
            partial(_unpack, archive, member, place),
        )
        for parts, member in members.items()
    ]


def _shows(parts: tuple[str, ...], flagged: set[tuple[str, ...]], left: LeftOut) -> bool:
    """Counts the archive's member if it does not."""
    for depth, name in enumerate(parts, 1):
        folder = name if depth < len(parts) else ""
        if left_out.is_library(folder):
            left.libraries.add(folder)
            return False
        if name.startswith(".") or parts[:depth] in flagged or left_out.is_bin(folder):
            left.hidden[folder] += is_photo(parts[-1])
            if folder or not is_photo(name):
                left.names.add(name)
            return False
    return True


def _unpack(archive: ZipFile, member: ZipInfo, place: str, largest: int) -> bytes:
    try:
        with archive.open(member) as file:
            return within(largest, file.read(largest + 1), place)
    except BROKEN_ARCHIVE:
        raise Refusal(f"{place}: it is damaged, or locked with a password.") from None
