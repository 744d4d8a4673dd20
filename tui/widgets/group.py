"""Widgets that only lay their children out."""

from textual.containers import Container
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class SeeThrough(Widget):
    """It draws nothing, so Textual has one layer less to cut up for each line of a frame."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return []


class Group(Container, SeeThrough):
    pass
