"""The templates, which escape all that they are given, and the files that go with them."""

import re
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markdown_it import MarkdownIt
from markupsafe import Markup

from gamenight.engine.qr import modules_of
from gamenight.engine.story import counted, victory
from gamenight.engine.table.reactions import FEELINGS

_HERE = Path(__file__).parent
_PART = re.compile(r"<!--(\w+)-->")
"""It begins a part of a page. No text of a player's can, since its `<` is escaped."""


class File(NamedTuple):
    kind: str
    data: bytes


def _bundle(pattern: str, kind: str) -> File:
    paths = sorted((_HERE / "static").glob(pattern))
    return File(f"{kind}; charset=utf-8", b"\n".join(path.read_bytes() for path in paths))


_FILES = {
    "css": _bundle("*.css", "text/css"),
    "js": _bundle("*.js", "text/javascript"),
    "svg": _bundle("icon.svg", "image/svg+xml"),
}
_NAMES = {end: f"{sha256(file.data).hexdigest()[:12]}.{end}" for end, file in _FILES.items()}
STATIC = {_NAMES[end]: file for end, file in _FILES.items()}
"""Each is named for its content, so a browser may keep it for good."""
STYLESHEET = _FILES["css"].data.decode()
EDITION = _NAMES["js"] + _NAMES["css"]


@cache
def _markdown(text: str) -> Markup:
    """For the rules pages, under a panel's own heading."""
    return Markup(MarkdownIt("commonmark", {"html": False}).render(text.partition("\n")[2]))


@lru_cache(maxsize=64)
def _qr_code(link: str) -> Markup:
    rows = modules_of(link, margin=4)
    runs = (
        f"M{run.start()} {y}h{len(run[0])}"
        for y, row in enumerate(rows)
        for run in re.finditer(b"\1+", bytes(row))
    )
    return Markup(
        '<svg class="qr" role="img" aria-label="QR code" viewBox="0 -.5 {0} {0}">'
        '<path stroke="#000" d="{1}"/></svg>'
    ).format(len(rows), "".join(runs))


@lru_cache(maxsize=1024, typed=True)
def _shared(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """For what the pages of a table show alike. A macro sees nothing but its arguments."""
    return macro(*arguments)


class _Loader(FileSystemLoader):
    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        """Without the indentation, which every update would carry."""
        source, path, is_current = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), path, is_current


_ENVIRONMENT = Environment(
    loader=_Loader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.filters |= {
    "markdown": _markdown,
    "qr_code": _qr_code,
    "counted": counted,
    "tuple": tuple,
}
_ENVIRONMENT.tests["a"] = lambda value, *kinds: type(value).__name__ in kinds
_ENVIRONMENT.globals |= {
    "shared": _shared,
    "static": _NAMES,
    "edition": EDITION,
    "victory": victory,
    "feelings": FEELINGS,
}


def template(name: str) -> Template:
    return _ENVIRONMENT.get_template(name)


def parts_of(name: str, **context: object) -> dict[str, str]:
    _, *split = _PART.split(template(name).render(context))
    parts: dict[str, str] = {}
    for part, html in zip(split[::2], split[1::2], strict=True):
        parts[part] = parts.get(part, "") + html.strip()
    return parts
