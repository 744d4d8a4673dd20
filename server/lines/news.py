"""What has changed at a table since a plain player was last told."""

from collections.abc import Iterator

from gamenight.engine.story import next_beat, spell
from gamenight.engine.table.view import MemberView, TableView


def spoken_names(table: TableView) -> list[str]:
    return [f"{each.name} the bot" if each.bot else each.name for each in table.members]


class News:
    def __init__(self) -> None:
        self._last: TableView | None = None

    def since_last(self, table: TableView | None) -> list[str]:
        last, self._last = self._last, table
        if table is None:
            return []
        if last is None or last.code != table.code:
            return list(_arrival(table))
        return [*_people(last, table), *_chat(last, table), *_game(last, table)]


def _arrival(table: TableView) -> Iterator[str]:
    names = spoken_names(table)
    role = "watching" if table.seat is None else "at"
    yield f"You are {role} table {table.code}, {table.game.title}. Players: {', '.join(names)}."
    if table.view:
        yield from (spell(line, names) for line in table.game.situation(table.view))


def _people(last: TableView, table: TableView) -> Iterator[str]:
    before = {member.name: member for member in last.members}
    for member, name in zip(table.members, spoken_names(table), strict=True):
        was: MemberView | None = before.pop(member.name, None)
        if was is None:
            yield f"{name} sits down."
        elif was.away != member.away:
            yield f"{member.name} is {'away' if member.away else 'here'}."
        if was and member.host and not was.host:
            yield f"{member.name} is now the host."
    yield from (f"{name} has left." for name in before)
    if last.locked != table.locked:
        yield f"The table is {'locked' if table.locked else 'open'}."


def _chat(last: TableView, table: TableView) -> Iterator[str]:
    heard = last.chat[-1].number if last.chat else -1
    return (f"{each.name} says: {each.text}" for each in table.chat if each.number > heard)


def _game(last: TableView, table: TableView) -> Iterator[str]:
    if table.view is None:
        return
    names = spoken_names(table)
    told = next_beat(last.view.story) if last.match == table.match else 0
    yield from (spell(beat.line, names) for beat in table.view.story if beat.number >= told)
    if table.status == "over" and last.status != "over":
        for chapter in table.game.recap(table.view):
            if not chapter.retold:
                yield from (spell(line, names) for line in (chapter.title, *chapter.lines))
