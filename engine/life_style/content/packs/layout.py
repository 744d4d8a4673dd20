"""What all of a pack's sheets have in common."""

from collections.abc import Sequence

from gamenight.engine.life_style.content.packs import names
from gamenight.engine.reading import sheet


class Layout(sheet.Layout):
    def is_a_column(self, heading: str) -> bool:
        return bool(names.column_called(heading))

    def is_a_section(self, heading: str) -> bool:
        return bool(names.category_called(heading))

    def is_a_form(self, headings: Sequence[str]) -> bool:
        return names.is_a_form(headings)
