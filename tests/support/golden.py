"""All that is told about a finished game, as plain text that can be kept and compared."""

import html
import re
import shutil
from contextlib import closing

from gamenight.engine import games
from gamenight.engine.session.replay import Replay
from gamenight.server.store.journal import SqliteJournal
from gamenight.server.web.recap import recap_page
from tests.support.words import spell


def told(replay):
    chapters = replay.game.presenter(replay.match_view(-1)).recap()
    recap = [line for chapter in chapters for line in (chapter.title, *chapter.lines)]
    # The page's heading is left out, since its date depends on the time zone.
    page = re.split("</h1>", recap_page(replay))[1]
    page = re.sub(r'(pair" aria-hidden="true">.).', r"\1", page)  # A figure counts by its initial.
    blocks = re.split(r"</(?:p|h\d|tr|li|caption)>", page)
    sections = {
        "The story": [spell(line, replay.names) for line in replay.story()],
        "The recap in lines": [spell(line, replay.names) for line in recap],
        "The recap page": [html.unescape(re.sub("<[^>]*>", " ", each)) for each in blocks],
    }
    return "".join(
        f"# {title}\n" + "".join(f"{' '.join(line.split())}\n" for line in lines if line.strip())
        for title, lines in sections.items()
    )


def all_told_in(sample, scratch):
    """For an exported game, or for each finished game of a database."""
    if sample.suffix == ".json":
        return told(Replay.from_file(games(), sample.read_bytes()))
    with closing(SqliteJournal(shutil.copy(sample, scratch / "db"))) as journal:
        finished = sorted(journal.finished(), key=lambda each: (each.ended, each.id))
        return "\n".join(
            told(Replay(games(), each, journal.moves(each.id), journal.photo)) for each in finished
        )
