"""The people at a table, as a page writes them."""

from functools import lru_cache

from markupsafe import Markup

from gamenight.engine.play.view import MemberView, initials_of, names_of
from gamenight.engine.story import Line

_NAME = Markup('<bdi class="name s{}">{}</bdi>')
_FIGURE = Markup('<span class="figure s{}" aria-hidden="true">{}</span>')


class People:
    def __init__(self, members: tuple[MemberView, ...]) -> None:
        self.members = members
        self.names = [_NAME.format(*each) for each in enumerate(names_of(members))]
        self.figures = [_FIGURE.format(*each) for each in enumerate(initials_of(members))]

    def say(self, line: Line) -> Markup:
        return Markup().join(self.names[part] if isinstance(part, int) else part for part in line)


people_of = lru_cache(maxsize=1024)(People)
