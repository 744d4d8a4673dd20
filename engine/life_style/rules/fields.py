"""The kinds of text that people write only in this game."""

from gamenight.engine.words.fields import REMARK_CELLS, field_of
from gamenight.engine.words.message import say

CATEGORY_CELLS = 24

REASON = field_of(
    REMARK_CELLS,
    say("A reason cannot be empty."),
    say("A reason can be at most {cells} characters wide."),
)
MEANING = field_of(
    REMARK_CELLS,
    say("That line cannot be empty."),
    say("That line can be at most {cells} characters wide."),
)
