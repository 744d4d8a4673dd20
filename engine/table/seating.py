"""Who sits where. Each function takes a table's record and returns the next, or refuses."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from gamenight.engine.game.game import AnyGame
from gamenight.engine.game.match_view import BOT_MARK
from gamenight.engine.table.record import Record, SeatHolder
from gamenight.engine.words import fields
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import filled, say, say_in, sentences
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, clean, cut, look_alike


class NameTaken(Refusal):
    def __init__(
        self, name: str, table: str = "", *, by_a_person: bool = False, by_the_host: bool = False
    ) -> None:
        """`table` is the one that they are coming to. A person who has it there may be them."""
        self.name, self.table, self.by_a_person = name, table, by_a_person
        self.by_the_host = by_the_host
        advice = say("Choose another.")
        if by_a_person:
            advice = say(
                "Is that you? Give your rejoin code, or claim the seat. "
                "If not, choose another name."
            )
        super().__init__(
            sentences(say("The name {name} is taken at this table.", name=name), advice)
        )


def suggested_name(user: str, language: Language) -> str:
    name = clean(user[:100].replace(BOT_MARK, ""))
    name = name[:1].upper() + name[1:]
    with suppress(Refusal):
        return valid_name(cut(name, fields.NAME_CELLS))
    return language.text(say_in("a player who has given no name", "Guest"))


def will_do_as_a_name(user: str) -> bool:
    """One that must be cut will not, since two of them may be cut to the same."""
    with suppress(Refusal):
        return bool(valid_name(user))
    return False


def valid_name(name: str) -> str:
    return checked(name.replace(BOT_MARK, ""), fields.NAME)


def seat_named(record: Record, name: str) -> int | None:
    seats = enumerate(record.seats)
    return next((seat for seat, holder in seats if look_alike(holder.name, name)), None)


def name_is_free(record: Record, name: str, others: Iterable[str] = ()) -> bool:
    return seat_named(record, name) is None and not any(look_alike(name, each) for each in others)


def people(record: Record) -> list[str]:
    """The players who have a seat and have not left it, in the order of their seats."""
    return [holder.player for holder in record.seats if holder.player and not holder.left]


def holder_at(record: Record, seat: int) -> SeatHolder:
    if not 0 <= seat < len(record.seats):
        raise Refusal(say("Nobody has that seat."))
    return record.seats[seat]


def check_room(record: Record, game: AnyGame) -> None:
    if len(record.seats) >= game.seats[-1]:
        why = say("Table {code} is full: {game} seats {most}.", code=record.code)
        raise Refusal(filled(why, game=game.name, most=game.seats[-1]))


def add(record: Record, game: AnyGame, holder: SeatHolder) -> Record:
    check_room(record, game)
    if not name_is_free(record, holder.name):
        raise NameTaken(holder.name)
    aside = dict(record.wins_put_aside)
    holder = replace(holder, wins=aside.pop(holder.person, 0))
    return keep(replace(record, wins_put_aside=aside), (*record.seats, holder))


def change(record: Record, seat: int, **changes: Any) -> Record:
    holders = list(record.seats)
    holders[seat] = replace(holder_at(record, seat), **changes)
    return replace(record, seats=tuple(holders))


def rename(record: Record, seat: int, name: str) -> Record:
    if not name_is_free(change(record, seat, name=""), name):
        raise NameTaken(name)
    return change(record, seat, name=name)


def keep(record: Record, holders: Sequence[SeatHolder]) -> Record:
    """Seat only these, passing the host role on if its holder is not among them."""
    players = people(record := replace(record, seats=tuple(holders)))
    stays = record.host in players or record.host_needs_no_seat or not players
    return record if stays else replace(record, host=players[0])


def without(record: Record, game: AnyGame, leaving: Sequence[SeatHolder]) -> Record:
    """A bot has each of their seats until the table is `cleared`."""
    record = with_wins_put_aside(record, leaving)
    for each in leaving:
        bot = game.characters[0].name
        record = change(record, record.seats.index(each), left=True, player=None, bot=bot)
    return record if record.match else cleared(record)


def move(record: Record, seat: int, to: int) -> Record:
    holders = list(record.seats)
    holders.remove(holder := holder_at(record, seat))
    holders.insert(to % len(record.seats), holder)
    return replace(record, seats=tuple(holders))


def hand_over(record: Record, old: str, new: str, marks: tuple[str, ...]) -> Record:
    """All of one player's seats, their role and what they brought go to another."""

    def handed_over(holder: SeatHolder) -> SeatHolder:
        id = new if holder.id == old else holder.id
        return SeatHolder(
            id, holder.name, new, marks=marks, wins=holder.wins, language=holder.language
        )

    return replace(
        record,
        seats=tuple(handed_over(m) if m.player == old else m for m in record.seats),
        host=new if record.host == old else record.host,
        chat_read={new if x == old else x: n for x, n in record.chat_read.items() if x != new},
        brought=tuple(replace(x, player=new) if x.player == old else x for x in record.brought),
    )


def with_options_following(record: Record, before: Record, games: Mapping[str, AnyGame]) -> Record:
    """Options that name one of the earlier seats now name wherever its holder sits, or nobody."""

    def seat_now(seat: object) -> object:
        if not isinstance(seat, int) or seat >= len(before.seats):
            return seat
        was = before.seats[seat]
        seats = (n for n, m in enumerate(record.seats) if was.id == m.id or was.name == m.name)
        return next(seats, None)

    def following(game: str, options: dict[str, Any]) -> dict[str, Any]:
        found = games.get(game)
        about_seats = found.seat_options if found else ()
        return {name: seat_now(x) if name in about_seats else x for name, x in options.items()}

    others = {game: following(game, options) for game, options in record.other_options.items()}
    return replace(record, options=following(record.game, record.options), other_options=others)


def with_wins_put_aside(record: Record, leaving: Iterable[SeatHolder]) -> Record:
    wins = {m.person: m.wins for m in leaving if m.wins and m.player and not m.erased}
    return replace(record, wins_put_aside={**record.wins_put_aside, **wins})


def with_a_win_for(record: Record, winners: Sequence[int]) -> Record:
    holders = (replace(m, wins=m.wins + winners.count(seat)) for seat, m in enumerate(record.seats))
    return replace(record, seats=tuple(holders), games=record.games + 1)


def cleared(record: Record) -> Record:
    """The table between games: those who left are gone, and no bot minds a person's seat."""
    holders = [
        replace(holder, bot=None) if holder.player else holder
        for holder in record.seats
        if not holder.left
    ]
    record = with_wins_put_aside(record, (holder for holder in record.seats if holder.left))
    earlier = {**record.earlier, record.game: record.match} if record.match else record.earlier
    return replace(keep(record, holders), match=None, earlier=earlier, paused=False, readied={})
