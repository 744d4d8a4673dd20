"""What has changed at a table since a plain player was last told."""

from collections.abc import Iterator, Mapping

from gamenight.engine.play import prompts
from gamenight.engine.play.commands import GiveSeat
from gamenight.engine.play.entries import Offer
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.play.view import TableView
from gamenight.engine.story import next_beat, spell


def spoken_names(table: TableView) -> list[str]:
    return [f"{each.name} the bot" if each.bot else each.name for each in table.members]


def overview(menus: TableMenus) -> Iterator[str]:
    table, names = menus.table, spoken_names(menus.table)
    role = "You are watching table" if table.seat is None else "You are at table"
    yield f"{role} {table.code}, {table.game.title}. Players: {', '.join(names)}."
    yield from filter(None, [table.notice, prompts.full_table(table)])
    if table.match:
        yield from (spell(line, names) for line in table.game.situation(table.match.view))
    elif not table.hosting:  # The host reads them in the menu.
        yield from (f"{each.label}: {each.value}." for each in menus.settings.all())


class News:
    def __init__(self) -> None:
        self._last: TableView | None = None
        self._settings: Mapping[str, str] = {}
        self._claims: list[Offer] = []

    def since_last(self, menus: TableMenus | None) -> list[str]:
        last, self._last = self._last, menus.table if menus else None
        if menus is None:
            return []
        table, before = menus.table, self._settings
        self._settings = now = {each.label: each.value for each in menus.settings.all()}
        heard, self._claims = self._claims, menus.claims()
        requests = [
            f"{offer.help} To agree, type give {table.members[offer.command.seat].name}"
            for offer in self._claims
            if offer not in heard and isinstance(offer.command, GiveSeat)
        ]
        if last is None or last.code != table.code or (last.claiming and not table.claiming):
            return [*overview(menus), *requests]
        changes = (
            f"{label}: {value}." for label, value in now.items() if before.get(label) != value
        )
        if (full := prompts.full_table(table)) and full != prompts.full_table(last):
            requests.append(full)
        return [
            *_people(last, table),
            *changes,
            *_chat(last, table),
            *_game(last, table),
            *requests,
        ]


def _people(last: TableView, table: TableView) -> Iterator[str]:
    before = {member.name: member for member in last.members}
    stayed = [member.name for member in table.members if member.name in before]
    if stayed != [name for name in before if name in stayed]:
        yield f"The order of the seats is now {', '.join(spoken_names(table))}."
    for member, name in zip(table.members, spoken_names(table), strict=True):
        was = before.pop(member.name, None)
        if was is None:
            yield f"{name} sits down."
        elif was.away != member.away:
            yield f"{member.name} is away." if member.away else f"{member.name} is here."
        if was and member.host and not was.host:
            yield f"{member.name} is now the host."
    yield from (f"{name} has left." for name in before)


def _chat(last: TableView, table: TableView) -> Iterator[str]:
    heard = last.chat[-1].number if last.chat else -1
    yield from (f"{each.name} says: {each.text}" for each in table.chat if each.number > heard)
    yield from (f"{x.name}: {x.words}" for x in table.reactions if x not in last.reactions)


def _game(last: TableView, table: TableView) -> Iterator[str]:
    if not (match := table.match):
        return
    names = spoken_names(table)
    told = next_beat(last.match.view.story) if last.match and last.match.id == match.id else 0
    yield from (spell(beat.line, names) for beat in match.view.story if beat.number >= told)
    if table.status == "over" and last.status != "over":
        for chapter in table.game.recap(match.view):
            if not chapter.retold:
                yield from (spell(line, names) for line in (chapter.title, *chapter.lines))
        yield from filter(None, [spell(prompts.evening_score(table), names)])
        yield "Type recap for a page to send round."
