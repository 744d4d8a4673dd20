"""Where the box lies, and its pages of rules."""

from pathlib import Path

BOX = Path(__file__).with_name("box")


def rules(page: str) -> str:
    return (BOX / f"{page}.md").read_text(encoding="utf-8")
