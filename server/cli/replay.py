"""`gamenight replay`."""

import asyncio
import sys
from argparse import Namespace
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import get_args

from gamenight.engine.art.worker import WorkerProcess
from gamenight.engine.clock import LoopClock
from gamenight.engine.game.registry import games
from gamenight.engine.game.story import victory
from gamenight.engine.lobby import Lobby
from gamenight.engine.reading.files import read_bytes
from gamenight.engine.session.replay import LARGEST_FILE, Replay
from gamenight.engine.session.session import Session
from gamenight.engine.table.player import LOCAL
from gamenight.engine.table.record import Profile, Summary
from gamenight.engine.table.table import Services
from gamenight.engine.words.language import ENGLISH, Language
from gamenight.engine.words.languages import chosen
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import printable, quoted
from gamenight.server.cli import local
from gamenight.server.store.folder import DataFolder, Role
from gamenight.server.store.journal import SqliteJournal
from gamenight.server.web.recap import recap_page
from gamenight.tui.app import ReplayApp
from gamenight.tui.terminal.pictures.gallery import Gallery


def run(arguments: Namespace) -> int:
    folder = DataFolder(arguments.data_dir)
    exporting = arguments.export or arguments.html
    if arguments.erase:
        if exporting or not arguments.game:
            raise Refusal("--erase takes one game, and no other flag: gamenight replay ID --erase")
        summary, role = _stored(arguments.game, folder)
        folder.erase_game(role, summary.id)
        print(f"Erased {summary.id}.")
        return 0
    if not arguments.game and not exporting:
        _list([summary for summary, _ in _finished(folder)])
        return 0
    replay = _find(arguments.game or "last", folder)
    profile = folder.archive("local").profile(LOCAL.id) or Profile()
    language = (
        chosen(profile.language) or local.own_language() or chosen(arguments.language) or ENGLISH
    )
    if arguments.export:
        _write(arguments.export, replay.to_file())
    if arguments.html:
        _write(arguments.html, recap_page(replay, language).encode())
    if exporting:
        return 0
    if sys.stdin.isatty() and sys.stdout.isatty():
        local.log_to_file(folder)
        asyncio.run(_watch(replay, folder, profile, language))
    else:
        _print(replay, language)
    return 0


def _finished(folder: DataFolder) -> list[tuple[Summary, Role]]:
    found = []
    for role in get_args(Role):
        with closing(folder.archive(role)) as journal:
            found += [(summary, role) for summary in journal.finished()]
    return sorted(found, key=lambda each: each[0].ended)


def _list(summaries: list[Summary]) -> None:
    for each in summaries:
        when = f"{datetime.fromtimestamp(each.ended):%Y-%m-%d %H:%M}"
        result = ENGLISH.text(victory(each.winners), each.names)
        print(printable(f"{each.id:<18} {when}  {each.game:<12} {result}"))
    print("Watch one with: gamenight replay ID" if summaries else "No finished games yet.")


def _find(wanted: str, folder: DataFolder) -> Replay:
    if Path(wanted).exists():
        data = read_bytes(Path(wanted), LARGEST_FILE)
        try:
            return Replay.from_file(games(), data)
        except Refusal as refusal:
            raise Refusal(f"{wanted}: {refusal}") from None
    summary, role = _stored(wanted, folder)
    journal = folder.archive(role)
    return Replay(games(), summary, journal.moves(summary.id), journal.photo)


def _stored(wanted: str, folder: DataFolder) -> tuple[Summary, Role]:
    for summary, role in reversed(_finished(folder)):
        if wanted in ("last", summary.id):
            return summary, role
    if wanted == "last":
        raise Refusal("No game has been finished here yet.")
    raise Refusal(
        f"{quoted(wanted)} is not a file or a finished game. gamenight replay lists them."
    )


def _write(path: Path, data: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        raise Refusal(f"{path} already exists. Choose another name, or delete it first.") from None
    print(f"Wrote {path}")


def _print(replay: Replay, language: Language) -> None:
    for line in replay.story():
        print(printable(language.text(line, replay.names)))


async def _watch(replay: Replay, folder: DataFolder, profile: Profile, language: Language) -> None:
    with closing(SqliteJournal(None)) as nothing, closing(WorkerProcess()) as worker:
        lobby = Lobby(Services(games(), nothing, LoopClock(), language=language))
        (session := Session(lobby, LOCAL, "")).profile = profile
        app = ReplayApp(session, Gallery(worker), local.own_display(), replay)
        await local.show(app, folder)
