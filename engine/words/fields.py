"""The kinds of text that people write: how wide each may be, and what to say if it will not do."""

from msgspec import Struct

from gamenight.engine.words.message import Message, Words, filled, say

NAME_CELLS = 12
GROUP_NAME_CELLS = 24
REMARK_CELLS = 160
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


def field_of(cells: int, if_empty: Message, if_too_wide: Message) -> Field:
    return Field(cells, if_empty, filled(if_too_wide, cells=cells))


NAME = field_of(
    NAME_CELLS,
    say("A name cannot be empty."),
    say("A name can be at most {cells} characters wide."),
)
REMARK = field_of(
    REMARK_CELLS,
    say("A message cannot be empty."),
    say("A message can be at most {cells} characters wide."),
)
CAPTION = field_of(
    CAPTION_CELLS,
    say("A caption cannot be empty."),
    say("A caption can be at most {cells} characters wide."),
)
QUESTION = field_of(
    QUESTION_CELLS,
    say("A question cannot be empty."),
    say("A question can be at most {cells} characters wide."),
)
GROUP_NAME = field_of(
    GROUP_NAME_CELLS,
    say("A name cannot be empty."),
    say("A name can be at most {cells} characters wide."),
)
