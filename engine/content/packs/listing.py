"""The files of a pack, in a folder or in a zip archive. Nothing is unpacked to the disk."""

import os
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo, is_zipfile

from gamenight.engine.content.files import read_bytes, within
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

MOST_FILES = 200_000
LARGEST_UNPACKED = 8 * 2**30
BROKEN_ARCHIVE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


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


def files_of(pack: Path, faults: list[str]) -> list[File]:
    """In the order of their names, without hidden ones. `faults` gets what was out of reach."""
    if pack.is_dir():
        found = list(islice(_in_folder(pack, pack, faults, {pack.resolve()}), MOST_FILES + 1))
    elif pack.is_file() and is_zipfile(pack):
        found = _in_archive(pack)
    else:
        raise Refusal(f"{pack}: a pack is a folder or a zip archive, and there is none here.")
    if len(found) > MOST_FILES:
        raise Refusal(f"{pack}: more than the limit of {MOST_FILES:,} files.")
    return sorted(found, key=lambda each: [part.casefold() for part in each.path.parts])


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__", "@", "~"))


def _in_folder(root: Path, folder: Path, faults: list[str], walked: set[Path]) -> Iterator[File]:
    for entry in (each for each in sorted(folder.iterdir()) if not _is_hidden(each.name)):
        try:
            if not (real := Path(os.path.realpath(entry))).is_relative_to(root.resolve()):
                faults.append(f"{entry}: this link leaves the pack's folder.")
            elif not entry.is_dir():
                version = ascii((real, (stat := entry.stat()).st_size, stat.st_mtime_ns))
                path = PurePosixPath(entry.relative_to(root).as_posix())
                yield File(path, str(entry), version, partial(read_bytes, entry))
            elif real not in walked:
                yield from _in_folder(root, entry, faults, walked | {real})
        except OSError as error:
            faults.append(f"{entry}: {error.strerror}.")


def _in_archive(pack: Path) -> list[File]:
    try:
        archive = ZipFile(pack)  # It stays open for as long as its files are wanted.
    except BROKEN_ARCHIVE:
        raise Refusal(f"{pack}: this archive is damaged.") from None
    if sum(each.file_size for each in archive.infolist()) > LARGEST_UNPACKED:
        raise Refusal(f"{pack}: it unpacks to more than the limit of {LARGEST_UNPACKED >> 30} GB.")
    members = {}
    for member in archive.infolist():
        path = PureWindowsPath(member.filename)
        if path.anchor or ".." in path.parts:
            raise Refusal(f"{pack}: the path {quoted(member.filename)} leaves the archive.")
        if path.parts and not member.is_dir() and not any(map(_is_hidden, path.parts)):
            members[path.parts] = member
    # Zipping a folder puts all that it holds under its name.
    wrapped = len({parts[0] for parts in members}) == 1 and all(parts[1:] for parts in members)
    return [
        File(
            PurePosixPath(*parts[1 if wrapped else 0 :]),
            place := str(pack.joinpath(*parts)),
            ascii((pack.resolve(), parts, member.file_size, member.CRC)),
            partial(_unpack, archive, member, place),
        )
        for parts, member in members.items()
    ]


def _unpack(archive: ZipFile, member: ZipInfo, place: str, largest: int) -> bytes:
    try:
        with archive.open(member) as file:
            return within(largest, file.read(largest + 1), place)
    except BROKEN_ARCHIVE:
        raise Refusal(f"{place}: it is damaged, or locked with a password.") from None
