"""What a pack goes on without."""

from dataclasses import dataclass, field

from gamenight.engine.reading.files import GUESSED
from gamenight.engine.words.text import clean


@dataclass
class Report:
    faults: list[str] = field(default_factory=list)
    """Files that could not be read, each with its cause."""
    notes: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """The files and folders that play no part, by their paths. Hidden photos are only counted."""

    def in_brief(self, pack: str) -> list[str]:
        lines = [*(f"Left out {fault}" for fault in self.faults), *self.notes]
        lines.sort(key=lambda line: GUESSED not in line)  # Wrong letters would reach the table.
        if len(lines) > 3:
            lines[3:] = [f"{pack}: gamenight pack check tells of {len(lines) - 3} more."]
        return [clean(line) for line in lines]
