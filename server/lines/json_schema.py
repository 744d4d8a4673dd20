"""The JSON protocol as a JSON Schema, made from its types.

msgspec describes what is sent. What is received goes through `with_named_fields`, which msgspec
knows nothing of, so it is described here.
"""

import ast
import dataclasses
import inspect
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec

from gamenight.engine.art.art import Jpeg
from gamenight.engine.game.codec import Request, SaidWords, fields_sent
from gamenight.engine.game.game import AnyGame
from gamenight.engine.words.language import Line
from gamenight.server.lines import json_messages as m

Schema = dict[str, Any]


def schema_of(games: Mapping[str, AnyGame]) -> Schema:
    side_actions = (kind for game in games.values() for kind in game.side_actions)
    commands, definitions = msgspec.json.schema_components([*get_args(m.Sent), *side_actions])
    for key, game in games.items():
        (action, options), own = msgspec.json.schema_components(
            [game.action_type, game.options_type], ref_template=f"#/$defs/{key}.{{name}}"
        )
        definitions |= {f"{key}.{name}": each for name, each in own.items()}
        definitions |= {f"{key}.action": action, f"{key}.options": options}
        definitions[f"{key}.view"] = _Received(definitions, key, {}).schema(game.view_type)
    any_action = _any_of(_reference(f"{key}.action") for key in games)
    definitions["Act"]["properties"]["action"] = any_action
    empty = {"type": "object", "maxProperties": 0}
    known = {
        Request: _reference("sent"),
        m.GamesAction: any_action,
        m.GamesView: _any_of((empty, *(_reference(f"{key}.view") for key in games))),
    }
    definitions["sent"] = _any_of(commands)
    definitions["received"] = _Received(definitions, "received", known).schema(m.Received)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"gamenight's JSON protocol {m.PROTOCOL}",
        "anyOf": [_reference("sent"), _reference("received")],
        "$defs": definitions,
    }


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _any_of(schemas: Iterable[Schema]) -> Schema:
    distinct: list[Schema] = list({str(each): each for each in schemas}.values())
    return {"anyOf": distinct} if len(distinct) > 1 else distinct[0]


class _Received:
    """Adds the types that it meets to the definitions, with a prefix to their names."""

    def __init__(self, definitions: Schema, prefix: str, known: Mapping[Any, Schema]) -> None:
        self._definitions, self._prefix = definitions, prefix
        self._known: dict[Any, Schema] = dict(known)

    def schema(self, kind: Any) -> Schema:
        origin, inner = get_origin(kind), get_args(kind)
        if kind in self._known:
            return self._known[kind]
        if kind in get_args(SaidWords):
            return self.schema(Line)
        if kind is Jpeg:
            return {"type": "object", "properties": {"sha256": {"type": "string"}}}
        if origin in (Union, UnionType):
            return _any_of(map(self.schema, inner))
        if origin in (list, set, frozenset, Sequence) or (origin is tuple and ... in inner):
            return {"type": "array", "items": self.schema(inner[0])}
        if origin is tuple:
            return {"type": "array", "prefixItems": list(map(self.schema, inner)), "items": False}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.schema(inner[1])}
        if (fields := _fields_of(origin or kind)) is not None:
            return self._define(origin or kind, fields)
        with suppress(TypeError):
            whole = msgspec.json.schema(kind) if not isinstance(kind, TypeVar) else {}
            of_an_enum: Mapping[str, Schema] = whole.get("$defs", {})
            return next(iter(of_an_enum.values()), whole)
        return {}

    def _define(self, kind: type, fields: Mapping[str, bool]) -> Schema:
        name = f"{self._prefix}.{kind.__name__}"
        while name in self._definitions:
            name += "_"
        self._known[kind] = _reference(name)
        properties: Schema = {}
        definition = {"type": "object", "properties": properties, **_description(kind)}
        self._definitions[name] = definition
        required = [field for field, always in fields.items() if always]
        if issubclass(kind, msgspec.Struct) and (tag := kind.__struct_config__.tag):
            properties["type"], required = {"const": tag}, ["type", *required]
        definition["required"] = required
        hints, descriptions = get_type_hints(kind), _field_descriptions(kind)
        for field in fields:
            hint = hints.get(field) or get_type_hints(getattr(kind, field).fget)["return"]
            properties[field] = self.schema(hint) | descriptions.get(field, {})
        return _reference(name)


def _fields_of(kind: Any) -> dict[str, bool] | None:
    """Whether each is always there. None for a type that is no record."""
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        return {name: omitted is msgspec.NODEFAULT for name, omitted in fields_sent(kind)}
    if dataclasses.is_dataclass(kind):
        return {each.name: True for each in dataclasses.fields(kind)}
    return dict.fromkeys(kind._fields, True) if hasattr(kind, "_fields") else None


def _description(kind: type) -> Schema:
    """A named tuple or a dataclass that has none makes one up from its signature."""
    text = vars(kind).get("__doc__") or ""
    is_its_own = text and not text.startswith(f"{kind.__name__}(")
    return {"description": inspect.cleandoc(text)} if is_its_own else {}


def _field_descriptions(kind: type) -> dict[str, Schema]:
    """Python drops the text that follows a field, so it is read from the source."""
    descriptions = {}
    for each in reversed(kind.__mro__):
        with suppress(OSError, TypeError):
            (node,) = ast.parse(textwrap.dedent(inspect.getsource(each))).body
            for pair in pairwise(getattr(node, "body", ())):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        descriptions[name] = {"description": inspect.cleandoc(text)}
    return descriptions
