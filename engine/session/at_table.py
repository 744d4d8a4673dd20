"""What a session may do at the table that it visits, and which of its seats acts."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from gamenight.engine.game.codec import SideAction
from gamenight.engine.lobby import OpenTable
from gamenight.engine.session import commands as c
from gamenight.engine.session.commands import Effect
from gamenight.engine.session.view import TableView, table_view
from gamenight.engine.table import chat, readied, seating, watchers
from gamenight.engine.table.chat import Feeling, Reaction
from gamenight.engine.table.record import WATCHING, Remark, SeatHolder
from gamenight.engine.table.table import Visit
from gamenight.engine.words import fields, languages
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, quoted


class AtTable:
    def __init__(self, opened: OpenTable, visit: Visit, may_talk: Callable[[], bool]) -> None:
        self.table, self.pace = opened.table, opened.pace
        self.visit, self._may_talk = visit, may_talk
        self.wants_hints = False
        """As in a quick start. Someone's first game of a kind has them anyway."""
        self._first_game: tuple[object, bool] = (None, False)
        self._hidden_move: tuple[int, object] | None = None
        """Who made the last one on a shared session, and what it was."""
        self._going_back = False
        self.readers_language = languages.AUTOMATIC
        """That of the companion whose move is on the screen during a game, or was last."""

    @property
    def seats(self) -> tuple[int, ...]:
        return self.table.seats_of(self.visit)

    @property
    def seat(self) -> int | None:
        """Of this session's seats, the first that the game is waiting for."""
        if self._going_back and (last := self._may_change_their_mind()) is not None:
            return last
        seats, match = self.seats, self.table.match
        awaited = (seat for seat in (match.waiting if match else ()) if seat in seats)
        return next(awaited, seats[0] if seats else None)

    @property
    def name(self) -> str:
        seat = self.seat
        return self.visit.label + WATCHING if seat is None else self.table.record.seats[seat].name

    @property
    def companions(self) -> dict[int, SeatHolder]:
        """Those who were added on this session, by seat."""
        holders = self.table.record.seats
        return {seat: holders[seat] for seat in self.seats if holders[seat].is_a_companion}

    @property
    def hints(self) -> bool:
        record = self.table.record
        if self._first_game[0] != (key := (record.game, record.match)):
            played = self.table.services.journal.history(self.visit.player)
            self._first_game = (
                key,
                not any(x.seats and x.summary.game == record.game for x in played),
            )
        return self.wants_hints or (self._first_game[1] and bool(self.seats))

    @property
    def is_waiting_together(self) -> bool:
        """Whether all who share this session have made their moves, and none is going back."""
        waiting = self.table.match.waiting if self.table.match else ()
        going_back = self._going_back and self._may_change_their_mind() is not None
        return len(self.seats) > 1 and self.seat not in waiting and not going_back

    @property
    def unread(self) -> list[Remark]:
        return chat.unread(self.table.record, self.visit.player)

    def read_the_chat(self) -> None:
        with suppress(Refusal):  # With a full disk it stays unread.
            self.table.store_quietly(chat.read_by(self.table.record, self.visit.player))

    def count_against_the_chat_limit(self) -> None:
        """All that shows on everyone's screen counts against one limit."""
        if not self._may_talk():
            raise Refusal(say("You are chatting very fast. Wait a moment."))

    def view(self) -> TableView:
        return table_view(self.table, self.visit, self.seat, together=self.is_waiting_together)

    def act(self, action: object) -> None:
        seat, before = self.seated(), (self._hidden_move, self._going_back)
        # A refusal would tell whoever went back what the last player had chosen.
        repeated = before == ((seat, action), True) and self._may_change_their_mind() == seat
        match = self.view().match
        self._hidden_move = (seat, action) if match and match.secret else None
        self._going_back = False
        try:
            self.visit.on_change() if repeated else self.table.act(seat, action)
        except Refusal:
            self._hidden_move, self._going_back = before
            raise

    def plan(self, command: c.AtTable | SideAction) -> Effect:
        table, record = self.table, self.table.record
        match command:
            case c.Say() | c.React() | SideAction(is_talk=True) if record.chat_is_off:
                raise Refusal(say("A leader has switched the chat off."))
            case c.Say(text):
                return partial(self._say, text)
            case c.AddPlayer(name):
                self.seated()
                if table.status != "waiting":
                    raise Refusal(say("Players can be added between games."))
                if record.locked and not table.is_hosted_by(self.visit):
                    raise Refusal(say("The host has locked this table."))
                seating.check_room(record, table.game)
                return partial(self._add_player, name)
            case c.SetLanguage(name, code):
                languages.check_choice(code)
                for seat, holder in self.companions.items():
                    if holder.name == name:
                        return partial(table.save, seating.change(record, seat, language=code))
                raise Refusal(say("Nobody here is called {name}.", name=quoted(name)))
            case c.GoBack(back):
                if self._may_change_their_mind() is None or back == self._going_back:
                    raise Refusal(say("There is no hidden move to go back to."))
                return partial(self._go_back, back)
            case c.Hurry():
                waiting = table.match.waiting if table.match and table.running else ()
                if not waiting or not all(record.seats[seat].bot for seat in waiting):
                    raise Refusal(say("Only bots can be hurried."))
                if any(each.player != self.visit.player for each in table.present):
                    raise Refusal(say("The others here need time to follow the bots."))
                return self.pace.hurry
            case c.Finish():
                state, _ = table.state_in_play(), self.seated()
                people = (seat for seat, holder in enumerate(record.seats) if not holder.bot)
                if table.rushing or not all(table.game.is_done(state, seat) for seat in people):
                    raise Refusal(
                        say("A game can be finished at once only when just bots are left in it.")
                    )
                return self.pace.rush
            case c.React(feeling):
                return partial(self._react, feeling)
            case c.GetReady(action):
                return partial(self._get_ready, self._early_move(action))
            case SideAction():
                return self._plan_side_action(command)

    def _plan_side_action(self, action: SideAction) -> Effect:
        table, game = self.table, self.table.game
        if type(action) not in game.side_actions:
            raise Refusal(say("That is not part of {game}.", game=game.name))
        if action.for_the_host and not table.is_hosted_by(self.visit):
            raise Refusal(say("Only the table's host can do that."))
        state, match = table.state_in_play(), self.view().match
        assert match
        effect = game.plan_side_action(state, match, action)

        def carry_out() -> None:
            if action.is_talk:
                self.count_against_the_chat_limit()
            table.act_aside(effect, self.visit)

        return carry_out

    def rename(self, name: str) -> None:
        """A name at a table can change only in the waiting room."""
        if self.seats and self.table.status == "waiting":
            record = self.table.record
            own = (seat for seat in self.seats if record.seats[seat].id == self.visit.player)
            self.table.save(seating.rename(record, next(own, self.seats[0]), name))
            self.visit.name = name

    def leave(self) -> None:
        """Get up for good. During a game the seats stay, so that they can think again."""
        record = watchers.forgetting(self.table.record, [self.visit.player])
        for seat in self.seats:
            record = seating.change(record, seat, left=True)
        if self.table.is_owned_by(self.visit) and not record.number:
            record = replace(record, host_needs_no_seat=False)
        self.table.present.remove(self.visit)
        with suppress(Refusal):
            self.table.save(seating.cleared(record) if self.table.status == "waiting" else record)
            return
        self.table.visits_changed()

    def drop(self) -> None:
        """The session has gone elsewhere. The seats are kept."""
        if self.visit in self.table.present:
            self.table.present.remove(self.visit)
            self.table.visits_changed()

    def seated(self) -> int:
        if (seat := self.seat) is None:
            raise Refusal(say("You are watching, not playing."))
        return seat

    def _may_change_their_mind(self) -> int | None:
        match = self.table.match
        if not (self._hidden_move and match) or (seat := self._hidden_move[0]) not in self.seats:
            return None
        return seat if seat not in match.waiting and match.actions(seat) else None

    def _go_back(self, back: bool) -> None:
        self._going_back = back
        self.visit.on_change()

    def _say(self, text: str) -> None:
        record, text, seat = self.table.record, checked(text, fields.REMARK), self.seat
        self.count_against_the_chat_limit()
        self.table.save(chat.with_a_remark(record, self.visit.player, self.name, text, seat))

    def _add_player(self, name: str) -> None:
        holder = SeatHolder(
            secrets.token_hex(8),
            seating.valid_name(name),
            self.visit.player,
            marks=self.visit.marks,
        )
        self.table.save(seating.add(self.table.record, self.table.game, holder))

    def _react(self, feeling: Feeling) -> None:
        self.count_against_the_chat_limit()
        reactions = self.table.reactions
        number = reactions[-1].number + 1 if reactions else 0
        reactions.append(Reaction(number, self.name, self.seat, feeling))
        self.table.visits_changed()

    def _early_move(self, written: object) -> object:
        match = self.view().match
        if match and written is None and match.readied is not None:
            return None
        for action in (*match.early_moves, *match.late_moves) if match else ():
            if msgspec.to_builtins(action) == written and match and action != match.readied:
                return action
        raise Refusal(say("That move cannot be got ready now."))

    def _get_ready(self, action: object) -> None:
        self.table.store_quietly(readied.with_move(self.table.record, self.seated(), action))
        self.pace.follow_readied(self.seated())
        self.visit.on_change()
