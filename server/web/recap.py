"""A finished game as one page of HTML, with its pictures inside it."""

import base64
import io
import logging
from datetime import datetime
from html import escape

from PIL import Image

from gamenight.engine.art import Art
from gamenight.engine.content.compose import compose
from gamenight.engine.game import Refusal
from gamenight.engine.play.replay import Replay
from gamenight.engine.story import Chapter, Line, spell, victory
from gamenight.engine.text import printable

log = logging.getLogger("gamenight")

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ max-width: 46rem; margin: 2rem auto; padding: 0 1rem; background: #221b18; color: #fff0dc;
       font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }}
h1, h2 {{ color: #ffaf5f; line-height: 1.25 }}
h2 {{ font-size: 1.15rem; margin-top: 0 }}
section {{ background: #382e29; border-radius: .75rem; padding: 1rem 1.25rem; margin: 1rem 0 }}
div {{ display: grid; grid-template-columns: repeat(4, 1fr); gap: .75rem }}
figure {{ margin: 0 0 .5rem; text-align: center; font-size: .9rem }}
img {{ width: 100%; border-radius: .5rem }}
p {{ margin: .25rem 0 }}
footer {{ color: #b0a094; font-size: .8rem }}
</style>
<h1>{title}</h1>
<p>{date}. {result}</p>
{chapters}
<footer>Played with gamenight. Sprites: Twemoji, by Twitter, Inc. and other contributors,
under CC BY 4.0.</footer>
</html>
"""


def recap_page(replay: Replay) -> str:
    def words(line: Line) -> str:
        return escape(printable(spell(line, replay.names)))

    def section(chapter: Chapter) -> str:
        figures = "".join(
            f'<figure><img alt="" src="{_embedded(art)}">'
            f"<figcaption>{words((caption,))}</figcaption></figure>"
            for art, caption in chapter.pictures
        )
        lines = "".join(f"<p>{words(line)}</p>" for line in chapter.lines)
        return f"<section><h2>{words(chapter.title)}</h2><div>{figures}</div>{lines}</section>"

    return _PAGE.format(
        title=words((replay.game.title,)),
        date=f"{datetime.fromtimestamp(replay.summary.ended):%d %B %Y}",
        result=words(victory(replay.summary.winners)),
        chapters="\n".join(map(section, replay.game.recap(replay.view(-1)))),
    )


def _embedded(art: Art) -> str:
    try:
        image = compose(art, 320, 320)
    except (Refusal, OSError, ValueError, KeyError, Image.DecompressionBombError):
        log.warning("A picture is damaged, and is left grey.")
        image = Image.new("RGB", (160, 160), "grey")
    image.save(saved := io.BytesIO(), "JPEG", quality=88)
    return "data:image/jpeg;base64," + base64.b64encode(saved.getvalue()).decode()
