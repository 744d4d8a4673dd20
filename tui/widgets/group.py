"""A container that only lays its children out."""

from textual.containers import Container


class Group(Container):
    """It has no border, so Textual need not work through its styles for each line behind them."""

    BLANK = True
