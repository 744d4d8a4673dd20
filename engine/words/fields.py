"""The kinds of text that people write: how wide each may be, and what to say if it will not do."""

from msgspec import Struct

from gamenight.engine.words.message import Message, Words, filled, say

NAME_CELLS = 12
REMARK_CELLS = 160
CATEGORY_CELLS = 24
CAPTION_CELLS = 28
QUESTION_CELLS = 140


class Field(Struct, frozen=True):
    cells: int
    if_empty: Words | str
    if_too_wide: Words | str

    @classmethod
    def in_a_file(cls, what: str, cells: int) -> "Field":
        """For whoever runs the program. `what` names the place and the thing."""
        too_wide = f"{what} can be at most {cells} characters wide."
        return cls(cells, f"{what} cannot be empty.", too_wide)


def _field(cells: int, if_empty: Message, if_too_wide: Message) -> Field:
    return Field(cells, if_empty, filled(if_too_wide, cells=cells))


NAME = _field(
    NAME_CELLS,
    say("A name cannot be empty."),
    say("A name can be at most {cells} characters wide."),
)
REMARK = _field(
    REMARK_CELLS,
    say("A message cannot be empty."),
    say("A message can be at most {cells} characters wide."),
)
REASON = _field(
    REMARK_CELLS,
    say("A reason cannot be empty."),
    say("A reason can be at most {cells} characters wide."),
)
MEANING = _field(
    REMARK_CELLS,
    say("That line cannot be empty."),
    say("That line can be at most {cells} characters wide."),
)
CAPTION = _field(
    CAPTION_CELLS,
    say("A caption cannot be empty."),
    say("A caption can be at most {cells} characters wide."),
)
QUESTION = _field(
    QUESTION_CELLS,
    say("A question cannot be empty."),
    say("A question can be at most {cells} characters wide."),
)
