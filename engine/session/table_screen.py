"""A table as one screen, page or conversation shows it, which can be behind how things stand."""

import dataclasses
from collections.abc import Hashable, Iterator
from typing import Any

from msgspec.structs import replace

from gamenight.engine.art.art import Photo
from gamenight.engine.clock import Clock
from gamenight.engine.game.abilities import HasPictures
from gamenight.engine.game.codec import Explained
from gamenight.engine.game.controls import Control, Open, Play
from gamenight.engine.game.game import read_options
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.scene import Medium, Scene
from gamenight.engine.session import commands as c
from gamenight.engine.session import finished_games, preferences, prompts, ways_in
from gamenight.engine.session.at_table import AtTable
from gamenight.engine.session.group_menus import GroupMenus
from gamenight.engine.session.screen import RECAP, OpenReplay, SkipAhead, TableScreen, Uncover
from gamenight.engine.session.session import Session
from gamenight.engine.session.table_menus import REACTIONS, TableMenus
from gamenight.engine.session.view import TableView
from gamenight.engine.table.chat import Reaction
from gamenight.engine.table.record import Attendance, Remark
from gamenight.engine.words.languages import AUTOMATIC
from gamenight.engine.words.message import NameOf, Words, joined, say, say_in
from gamenight.engine.words.refusal import Refusal

FRESH_SECONDS, REACTION_SECONDS = 8, 4


class TableTalk:
    """Which remarks are new enough to show, and how many made way before the chat was opened."""

    def __init__(self, clock: Clock, at_table: AtTable, table: TableView) -> None:
        self._clock, self._at_table, earlier = clock, at_table, table.chat
        self._felt = table.reactions[-1].number if table.reactions else -1
        self._reactions: list[tuple[Reaction, float]] = []
        self._heard = earlier[-1].number if earlier else -1
        self._showing: list[tuple[Remark, float]] = []

    @property
    def fresh(self) -> list[Remark]:
        return [remark for remark, _ in self._showing]

    @property
    def reactions(self) -> list[Reaction]:
        return [reaction for reaction, _ in self._reactions]

    @property
    def unread(self) -> int:
        """The latest is in plain sight for as long as it is fresh."""
        in_sight = 1 if self._showing else 0
        return max(0, len(self._at_table.unread) - in_sight)

    def follow(self, table: TableView, *, reading: bool) -> float | None:
        """Returns how soon a remark makes way."""
        now = self._clock.now()
        self._showing = [each for each in self._showing if each[1] > now]
        for remark in table.chat:
            if remark.number > self._heard:
                self._heard = remark.number
                self._showing.append((remark, now + FRESH_SECONDS))
        if reading:
            self._at_table.read_the_chat()
        self._reactions = [each for each in self._reactions if each[1] > now]
        for reaction in (each for each in table.reactions if each.number > self._felt):
            self._felt = reaction.number
            self._reactions.append((reaction, now + REACTION_SECONDS))
        ends = [until for _, until in (*self._showing[:1], *self._reactions[:1])]
        return min(ends) - now if ends else None


PATIENCE = 20
"""After so many seconds, a way on without slow players is offered outside the menu."""

ON_A_PHONE = Control(
    say("See the pictures on your phone"),
    Open("pictures"),
    keys=("o",),
    verb=say_in("key", "sharp on your phone"),
)
_SKIP_AHEAD = Control(say("Skip"), SkipAhead(), keys=("space",), verb=say_in("key", "skip ahead"))
_CHAT = Control(say("Chat"), Open("chat"), keys=("t", "tab"), verb=say_in("key", "chat"))
_ALWAYS = (
    Control(say("Rules"), Open("rules"), keys=("question_mark",), verb=say_in("key", "help")),
    Control(say("Menu"), Open("menu"), keys=("escape",), verb=say_in("key", "menu")),
)
_UNLISTED_REACTIONS = tuple(replace(each, verb=None) for each in REACTIONS)


class ShownTable:
    def __init__(self, session: Session, medium: Medium) -> None:
        self.session, self.menus, self.medium = session, TableMenus(session), medium
        assert session.at_table
        self.at_table = session.at_table
        self.talk = TableTalk(session.clock, self.at_table, self.table)
        self._going_on: Control | None = None
        self._slow: tuple[Hashable, set[int], float] = (None, set(), 0)
        """The decision at hand, who is slow to make it, and since when."""
        self.presenter: AnyPresenter | None = None
        self.scene: Scene[Any] | None = None
        self.loss: Words | None = None
        """What the latest change cost the player, such as a half-made move."""
        self.news: Words | None = None
        """Who began to watch the game with the latest change, or that the table became a group."""
        self._had_a_group = bool(self.at_table.table.record.group)
        self._watchers_seen = set(self.table.watchers)
        self.last_game = self._find_the_last_game()
        """The one that they saw at this table before the match at hand."""
        self.missed_ending: Attendance | None = None
        """The same, if the table went on before they had seen who won."""
        self._erasures = session.services.journal.erasures
        self._ending_seen = self.last_game and self.last_game.summary.id
        self.uncovered_for: int | None = None

    @property
    def table(self) -> TableView:
        return self.menus.table

    # Following the table

    def catch_up(self, *, reading_the_chat: bool = False) -> float | None:
        """Returns how soon something that is shown will change by itself."""
        earlier, self.menus = self.table, TableMenus(self.session)
        table = self.table
        erasures, self._erasures = self._erasures, self.session.services.journal.erasures
        if erasures != self._erasures:
            self.last_game, self.missed_ending = self._find_the_last_game(), None
        if (earlier.match_id, earlier.games) != (table.match_id, table.games):
            self.last_game = last = self._find_the_last_game()
            unseen = last and last.summary.id != self._ending_seen and table.status != "over"
            self.missed_ending = last if unseen else None
        if not (table.match and table.match.secret and table.seat == self.uncovered_for):
            self.uncovered_for = None
        self._follow_the_watchers()
        self._follow_the_group()
        stale = earlier.blankings != table.blankings
        soon = [
            self._follow_the_match(afresh=stale),
            self.talk.follow(table, reading=reading_the_chat),
        ]
        self._follow_the_reader()
        soon.append(self._follow_the_slow())
        if (left := self._seconds_left) is not None:
            soon.append(left % prompts.timer_step(left) or prompts.timer_step(left))
        if table.seconds_to_play and not table.paused:
            soon.append(table.seconds_to_play % 60 or 60)
        return min(filter(None, soon), default=None)

    def _follow_the_slow(self) -> float | None:
        """The wait starts again for other players or another move."""
        going_on, now = self.menus.going_on(), self.session.clock.now()
        step, slow = self.scene and self.scene.step, set(going_on.request.seats if going_on else ())
        earlier_step, earlier, since = self._slow
        since = since if step == earlier_step and slow & earlier else now
        self._slow, left = (step, slow, since), since + PATIENCE - now
        is_due = left <= 0 or not self.medium.has_pictures  # Lines are not redrawn by the clock.
        self._going_on = going_on if is_due and not self.table.my_move else None
        return left if going_on and left > 0 else None

    def _follow_the_watchers(self) -> None:
        """The waiting room names them all the time."""
        new = [name for name in self.table.watchers if name not in self._watchers_seen]
        self._watchers_seen.update(new)
        is_news = new and self.table.match and self.table.seat is not None
        self.news = prompts.now_watching(self.table, new) if is_news else None

    def _follow_the_group(self) -> None:
        if (in_group := self.session.in_group) and not self._had_a_group:
            self._had_a_group = True
            self.news = say(
                "You are all in the group {name} now. Its link, under Invite friends, lasts.",
                name=in_group.group.record.name,
            )

    def _follow_the_match(self, *, afresh: bool) -> float | None:
        match, still, self.loss = self.table.match, self.session.profile.reduced_motion, None
        if not match:
            self.presenter = self.scene = None
            return None
        in_lines = not self.medium.has_pictures
        if self.at_table.is_waiting_together and not in_lines:
            match = dataclasses.replace(match, actions=(), secret=False)
        earlier = self.presenter if self.presenter and self.presenter.match.id == match.id else None
        if earlier and not afresh:
            self.presenter, earlier.still = earlier, still
            self.loss = earlier.follow(match)
        else:
            now, medium = self.session.clock.now, Medium.LINES if in_lines else self.medium
            self.presenter = self.table.game.presenter(match, medium, now, still=still)
            if earlier and earlier.step == self.presenter.step:
                self.presenter.restore_draft(earlier.save_draft())
        soon = self.presenter.advance()
        if self.medium is Medium.PROGRAM:
            self.scene = self.presenter.scene_of(None, ())
        elif in_lines:
            self.scene = self.presenter.in_small_steps()
        else:
            self.scene = self.presenter.scene(ending=self.ending)
        if self.has_a_result:
            self._ending_seen = match.id
        return soon

    def _follow_the_reader(self) -> None:
        """A shared device keeps a player's language while their move is acted out."""
        table, presenter = self.table, self.presenter
        if not presenter or self.ending:
            self.at_table.readers_language = AUTOMATIC
        elif table.my_move and not (presenter.animating or presenter.lingering):
            assert table.seat is not None
            self.at_table.readers_language = self.at_table.table.record.seats[table.seat].language

    # Controls

    def use(self, control: Control, text: str = "") -> None:
        """One of the game's own controls."""
        if not self.presenter or self.presenter.use(control):
            return
        match control.request:
            case Play(action):
                self._play(replace(action, why=text) if isinstance(action, Explained) else action)
                self.presenter.granted()
            case _ if control.blank:  # What they were in the middle of goes on.
                self.session.do(control.filled(text))
            case request:
                self.session.do(request)
                self.presenter.granted()

    def uncover(self) -> None:
        self.uncovered_for = self.table.seat

    def _play(self, action: object) -> None:
        self.session.act(action)
        self._stop_offering_the_ending()
        if self.uncovered_for is not None and not TableMenus(self.session).table.my_move:
            self.uncovered_for = None

    # The game before this one

    def note_having_seen(self, match: str) -> None:
        if self.missed_ending and self.missed_ending.summary.id == match:
            self._stop_offering_the_ending()

    def offer_the_last_ending(self) -> None:
        self.missed_ending = self.last_game

    def _stop_offering_the_ending(self) -> None:
        if self.missed_ending:
            self._ending_seen, self.missed_ending = self.missed_ending.summary.id, None

    def _find_the_last_game(self) -> Attendance | None:
        table = self.table
        for seen in self.session.history() if table.games else ():
            if seen.summary.id != table.match_id and seen.summary.id.startswith(table.id):
                return seen
        return None

    # The screen

    def screen(self) -> TableScreen:
        table, left, is_a_tv = self.table, self._seconds_left, self.medium is Medium.TV
        return TableScreen(
            name="table",
            id=self.at_table,
            title=table.game.name,
            prompt=self.prompt,
            controls=() if is_a_tv else tuple(self._controls()),
            menu=() if table.match or is_a_tv else tuple(self.menus.waiting_room()),
            shortcuts=() if is_a_tv else tuple(self._shortcuts()),
            table=table,
            presenter=self.presenter,
            scene=self.scene,
            covered=self.covered,
            my_move=self.my_move,
            ending=self.ending,
            has_a_result=self.has_a_result,
            shows_photos=self._shows_photos,
            knock=next(iter(self.menus.knocks()), None),
            notes=tuple(filter(None, self._notes())),
            hint=self.hint,
            announcement=self.announcement,
            time_left=None if left is None else prompts.time_left(left),
            loss=self.loss,
            news=self.news,
            remarks=tuple(self.talk.fresh),
            unread=self.talk.unread,
            reactions=tuple(self.talk.reactions),
        )

    def _controls(self) -> Iterator[Control]:
        menus, table = self.menus, self.table
        if self.covered and not table.paused and table.seat is not None:
            label, verb = say("I'm ready"), say_in("key", "I'm ready")
            keys = ("enter", "space")
            yield Control(label, Uncover(table.seat), keys=keys, verb=verb, weight="main")
        if self.covered or self.at_table.is_waiting_together:
            yield from menus.going_back()
        if table.status == "playing":
            yield from menus.hurrying(idle=not (self.lingering or self.my_move))
            yield from () if self.covered else menus.suggested_by_the_game()
            yield from [self._going_on] if self._going_on else menus.skipping_the_absent()
            yield from menus.pausing() if table.paused else ()
        elif self.has_a_result:
            yield from menus.after_a_game()
        is_between_games = self.has_a_result or not table.match
        if table.number and table.hosting and (is_between_games or table.seat is None):
            label, verb = say("Back to the group"), say_in("key", "all tables")
            yield Control(label, c.StepAway(), keys=("r",), verb=verb)
        elif (self.has_a_result or table.ended_by_the_host) and self.session.in_group:
            for control in list(GroupMenus(self.session).looking_back())[:1]:
                yield replace(control, keys=("d",), verb=control.label)
        if missed := self.missed_ending:
            request = OpenReplay(missed.summary.id, at_the_end=True)
            keys_in_a_game = ("v",) if table.match else ()
            yield Control(
                finished_games.last_game(missed),
                request,
                keys=keys_in_a_game,
                verb=say_in("key", "last game"),
            )

    def _shortcuts(self) -> Iterator[Control]:
        if self.presenter and self.presenter.animating:
            yield _SKIP_AHEAD
        if self.medium is Medium.TERMINAL and self._shows_photos:
            yield from [ON_A_PHONE] if ways_in.pictures_link(self.session) else []
        if self.medium is Medium.TERMINAL:
            yield replace(preferences.SETTINGS, verb=None)
        if self.ending:
            yield RECAP
        if self.has_a_result:
            yield self.menus.leaving()
        if self.scene and not (self.covered or self.table.chat_is_off):
            yield from _UNLISTED_REACTIONS if self.my_move or self.ending else REACTIONS
        yield from _ALWAYS if self.table.chat_is_off else (_CHAT, *_ALWAYS)

    def _notes(self) -> Iterator[Words | None]:
        table = self.table
        yield prompts.full_table(table)
        yield prompts.MAY_BE_LET_IN if self._may_be_let_in else None
        watches = self.medium is Medium.TERMINAL and table.seat is None and not self.ending
        if self.has_a_result or (watches and table.watchers_points):
            yield prompts.evening_score(table)

    @property
    def _may_be_let_in(self) -> bool:
        table = self.table
        if not table.latecomer or len(table.seats) >= table.game.seats[-1]:
            return False
        try:
            self.at_table.table.check_admit()
        except Refusal:
            return False
        return True

    @property
    def rules_page(self) -> Words:
        game = self.table.game
        return game.rules_for(read_options(game, self.at_table.table.record.options))

    @property
    def _shows_photos(self) -> bool:
        game, match = self.table.game, self.table.match
        lying = game.on_the_table(match.view) if match and isinstance(game, HasPictures) else None
        return any(isinstance(art, Photo) for _, art, _ in (lying.pictures if lying else ()))

    @property
    def lingering(self) -> bool:
        return bool(self.presenter and self.presenter.lingering)

    @property
    def ending(self) -> bool:
        return self.table.status == "over" and not self.lingering

    @property
    def has_a_result(self) -> bool:
        """Whether the ending has got as far as who won."""
        return self.ending and not (self.presenter and self.presenter.animating)

    @property
    def covered(self) -> bool:
        """Whether a shared device must first be passed to whoever is to move."""
        secret = self.presenter and self.presenter.match.secret
        return bool(secret) and not self.lingering and self.uncovered_for is None

    @property
    def my_move(self) -> bool:
        return self.table.my_move and not self.lingering

    @property
    def prompt(self) -> Words | None:
        table = self.table
        if not (self.scene and table.match) or self.has_a_result or table.paused or table.claiming:
            return prompts.prompt(table)
        if not self.medium.has_pictures:
            return self.scene.prompt
        if self.covered:
            return None
        if self.scene.prompt and self.my_move and table.match.shared and table.seat is not None:
            return joined(": ", (NameOf(table.seat), self.scene.prompt))
        return self.scene.prompt

    @property
    def hint(self) -> Words | None:
        at_table = self.session.at_table
        return self.scene.hint if self.scene and at_table and at_table.hints else None

    @property
    def announcement(self) -> Words | None:
        """What has happened out of the ordinary, for as long as it matters."""
        if self.table.ended_by_the_host:
            return prompts.ENDED_BY_THE_HOST
        return self.scene.announcement if self.scene and not self.ending else None

    @property
    def _seconds_left(self) -> float | None:
        deadline = self.table.deadline
        return None if deadline is None else max(0, deadline - self.session.clock.now())
