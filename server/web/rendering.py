"""The templates, which escape all that they are given, and the files that go with them."""

import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markdown_it import MarkdownIt
from markupsafe import Markup

from gamenight.engine.art.qr import qr_code
from gamenight.engine.words.message import say, say_count
from gamenight.server.web.board import folders_of_the_games
from gamenight.server.web.themes import with_themes

_HERE = Path(__file__).parent
_GAMES = folders_of_the_games()


class File(NamedTuple):
    kind: str
    data: bytes


def _paths(pattern: str) -> list[Path]:
    """By name. A game's file follows the shared one of the same name."""
    found = (path for folder in (_HERE / "static", *_GAMES) for path in folder.glob(pattern))
    return sorted(found, key=lambda path: path.name)


def _file(pattern: str, kind: str) -> File:
    return File(f"{kind}; charset=utf-8", b"\n".join(x.read_bytes() for x in _paths(pattern)))


def _list_of_scripts() -> File:
    """A game's script is named for its key."""
    keys = [path.stem for folder in _GAMES for path in folder.glob("*.js")]
    imports = "".join(f'import * as game{n} from "./{key}.js";\n' for n, key in enumerate(keys))
    entries = ", ".join(f'"{key}": game{n}' for n, key in enumerate(keys))
    return File("text/javascript", f"{imports}export default {{ {entries} }};\n".encode())


STYLESHEET = with_themes(_file("*.css", "text/css").data.decode())
_FILES = {
    "style.css": File("text/css; charset=utf-8", STYLESHEET.encode()),
    "icon.svg": _file("icon.svg", "image/svg+xml"),
    "preview.png": File("image/png", (_HERE / "static/preview.png").read_bytes()),
    "games.js": _list_of_scripts(),
    **{path.name: _file(path.name, "text/javascript") for path in _paths("*.js")},
}
EDITION = sha256(b"".join(file.data for file in _FILES.values())).hexdigest()[:12]
STATIC = {f"{EDITION}/{name}": file for name, file in _FILES.items()}
"""Their folder is named for its content, so a browser may keep them for good."""


def _markdown(text: str) -> Markup:
    """For the rules pages, under a panel's own heading."""
    return Markup(MarkdownIt("commonmark", {"html": False}).render(text.partition("\n")[2]))


def _qr_code(link: str, label: str) -> Markup:
    svg = Markup(qr_code(link).svg_inline(omitsize=True, svgclass="qr", lineclass=None))
    return svg.replace(Markup("<svg"), Markup('<svg role="img" aria-label="{}"').format(label))


class _Loader(FileSystemLoader):
    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        """Without the indentation, which every update would carry."""
        source, path, is_current = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), path, is_current


_ENVIRONMENT = Environment(
    loader=_Loader([_HERE / "templates", *_GAMES]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.filters |= {"markdown": _markdown, "qr_code": _qr_code}
_ENVIRONMENT.globals |= {
    "static": {
        "folder": f"/static/{EDITION}",
        "scripts": [x for x in _FILES if x.endswith(".js") and x != "password.js"],
    },
    "edition": EDITION,
    "say": say,
    "say_count": say_count,
}


def template(name: str) -> Template:
    return _ENVIRONMENT.get_template(name)


@cache
def macro_for(kind: type) -> Callable[..., Markup]:
    """The macro has the part's name. It is in the template named for a folder or a file in the
    part's module, such as a game's or `lobby.html`, or else in `parts.html`.
    """
    names = (f"{name}.html" for name in (*kind.__module__.split("."), "parts"))
    macro: Callable[..., Markup] = getattr(
        _ENVIRONMENT.select_template(names).module, kind.__name__
    )
    return macro
