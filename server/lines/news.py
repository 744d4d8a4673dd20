"""What has changed at a table since a plain player was last told."""

from collections.abc import Iterator, Mapping

from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.story import next_line, since
from gamenight.engine.session import commands as c
from gamenight.engine.session import prompts
from gamenight.engine.session.table_screen import ShownTable
from gamenight.engine.session.view import TableView
from gamenight.engine.table.record import speaker
from gamenight.engine.words.message import NameOf, Words, filled, joined, say, sentences


def overview(shown: ShownTable) -> Iterator[Words]:
    table, where = shown.table, say("You are at table {code}, {game}. Players: {players}.")
    if table.seat is None:
        where = say("You are watching table {code}, {game}. Players: {players}.")
    yield filled(where, code=table.code, game=table.game.name, players=_everyone(table))
    yield from filter(None, (prompts.watching(table), table.notice, shown.announcement))
    yield from filter(None, (prompts.full_table(table), _clock(table)))
    if shown.presenter:
        yield from () if shown.covered else shown.presenter.situation()
    elif not table.hosting:  # The host reads them in the menu.
        yield from (_setting(each.label, each.value) for each in shown.menus.settings.all())


def ending(presenter: AnyPresenter) -> Iterator[Words]:
    """How a finished game stands, without all that its story has told."""
    for chapter in presenter.recap():
        if not chapter.retold:
            yield from (chapter.title, *chapter.lines)


class News:
    def __init__(self) -> None:
        self._last: TableView | None = None
        self._settings: Mapping[Words, Words] = {}
        self._claims: list[Words] = []

    def since_last(self, shown: ShownTable | None) -> list[Words]:
        last, self._last = self._last, shown.table if shown else None
        if shown is None:
            return []
        table, before = shown.table, self._settings
        self._settings = now = {each.label: each.value for each in shown.menus.settings.all()}
        heard, self._claims = self._claims, list(_claims(shown))
        requests = [each for each in self._claims if each not in heard]
        if last is None or last.code != table.code or (last.claiming and not table.claiming):
            return [*overview(shown), *_chat(None, shown), *requests]
        changes = (_setting(*each) for each in now.items() if before.get(each[0]) != each[1])
        if (full := prompts.full_table(table)) and full != prompts.full_table(last):
            requests.append(full)
        return [
            *_people(last, table),
            *changes,
            *_chat(last, shown),
            *_reactions(last, table),
            *_game(last, shown),
            *requests,
        ]


def _claims(shown: ShownTable) -> Iterator[Words]:
    for question, (yes, *_) in shown.menus.knocks():
        if isinstance(yes.request, c.GiveSeat) and (name := yes.request.name):
            yield sentences(question, say("Type give {name} or refuse {name}", name=name))
        elif isinstance(yes.request, c.LetMemberBack | c.PlaceMember):
            yield sentences(question, say("Type menu to answer."))


def _everyone(table: TableView) -> Words:
    return joined(", ", map(NameOf, range(len(table.seats))))


def _setting(label: Words, value: Words) -> Words:
    return say("{setting}: {value}.", setting=label, value=value)


def _people(last: TableView, table: TableView) -> Iterator[Words]:
    before = {holder.name: holder for holder in last.seats}
    stayed = [holder.name for holder in table.seats if holder.name in before]
    if stayed != [name for name in before if name in stayed]:
        yield say("The order of the seats is now {players}.", players=_everyone(table))
    for seat, holder in enumerate(table.seats):
        was = before.pop(holder.name, None)
        if was is None:
            yield say("{who} sits down.", who=NameOf(seat))
        elif holder.away and not was.away:
            yield say("{who} is away.", who=holder.name)
        elif was.away and not holder.away:
            yield say("{who} is here.", who=holder.name)
        if was and holder.host and not was.host and seat != table.owner:
            yield say("{who} stands in for the host.", who=holder.name)
        elif was and holder.host and not was.host:
            yield say("{who} is now the host.", who=holder.name)
    yield from (say("{who} has left.", who=name) for name in before)
    if new := [name for name in table.watchers if name not in last.watchers]:
        yield prompts.now_watching(table, new)


def _clock(table: TableView) -> Words | None:
    left = prompts.game_time_left(table)
    return _setting(say("The clock"), left) if left else None


def _chat(last: TableView | None, shown: ShownTable) -> Iterator[Words]:
    """Someone who has just come is told what they have not read."""
    remarks = shown.at_table.unread
    if last:
        heard = last.chat[-1].number if last.chat else -1
        remarks = [each for each in shown.table.chat if each.number > heard]
    shown.at_table.read_the_chat()
    for remark in remarks:
        yield say("{who} says: {text}", who=speaker(remark.name, remark.seat), text=remark.text)


def _reactions(last: TableView, table: TableView) -> Iterator[Words]:
    for reaction in table.reactions:
        if reaction not in last.reactions:
            yield joined(": ", (speaker(reaction.name, reaction.seat), reaction.words))


def _game(last: TableView, shown: ShownTable) -> Iterator[Words]:
    if shown.table.ended_by_the_host and not last.ended_by_the_host:
        yield prompts.ENDED_BY_THE_HOST
    if not shown.presenter:
        return
    table, match = shown.table, shown.presenter.match
    told = next_line(last.match.story) if last.match and last.match.id == match.id else 0
    yield from filter(None, map(shown.presenter.in_short, since(match.story, told)))
    if (clock := _clock(table)) and clock != _clock(last):
        yield clock
    if table.status == "over" and last.status != "over":
        yield from ending(shown.presenter)
        yield from filter(None, [prompts.evening_score(table)])
        yield say("Type recap for a page to send round.")
