"""The project's own code, parsed once for all the tests that read it."""

import ast
from functools import cache

from scripts import _catalogue
from tests.support.process import ROOT

_KEPT = (ast.Import, ast.ImportFrom, ast.Attribute, ast.Call)

template = cache(_catalogue.template)
"""Every message for translators. It is shared, so a test that changes it takes a copy."""


def nodes(folder):
    """Each import, attribute and call in a folder, with the path of its file."""
    for path in (ROOT / folder).rglob("*.py"):
        if path.parent.name == "starter":  # It is somebody's own game, once it is copied.
            continue
        yield from ((path, node) for node in _nodes_in(path))


@cache
def _nodes_in(path):
    return [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, _KEPT)]
