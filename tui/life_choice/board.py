"""Life Choice's board: the road above, the tallies, a stage for the moment at hand, and the log."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.life_choice import guide
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.outlook import card_of, own_cards, shows_a_hand
from gamenight.engine.life_choice.playback import Frame, Playback, frames
from gamenight.engine.life_choice.view import View
from gamenight.engine.life_choice.wording import in_brief
from gamenight.engine.play.table_menus import ready
from gamenight.engine.play.view import MatchView
from gamenight.engine.story import Line, next_beat
from gamenight.tui.dialogs.reader import Reader
from gamenight.tui.frame.theme import ASH
from gamenight.tui.life_choice import how_to
from gamenight.tui.life_choice.ending import Ending
from gamenight.tui.life_choice.map import MapScreen
from gamenight.tui.life_choice.road import RoadView, Walkers
from gamenight.tui.life_choice.stage import Moment, Stage
from gamenight.tui.life_choice.tallies import Counts, Tallies
from gamenight.tui.widgets.board import Board
from gamenight.tui.widgets.group import Group
from gamenight.tui.widgets.key_bar import Key
from gamenight.tui.widgets.transcript import Paragraph, Transcript

Match = MatchView[View, m.Action]

_PICK_KEYS = "1234567890"
_VERBS: dict[type, str] = {m.Eat: "eat and roll", m.Offer: "offer", m.GiveUp: "give up"}


class LifeChoiceBoard(Board[View, m.Action, Frame]):
    PALETTE, HELP = ASH, how_to.HELP
    BINDINGS: ClassVar = [
        *(Binding(key, f"pick({at})", "choose") for at, key in enumerate(_PICK_KEYS)),
        *(Binding(key, f"ready_meal({at})", "ready a meal") for at, key in enumerate(_PICK_KEYS)),
        Binding("r", "ready_roll", "ready your roll"),
        Binding("enter", "confirm", "confirm"),
        Binding("space", "go_on", "roll"),
        Binding("m", "map", "map"),
        Binding("l", "log", "log"),
        Binding("enter", "go_on", show=False),
        Binding("left,up", "move(-1)", show=False),
        Binding("right,down", "move(1)", show=False),
        Binding("pageup", "turn_log(-1)", show=False),
        Binding("pagedown", "turn_log(1)", show=False),
    ]

    def __init__(self, match: Match, act: Callable[[m.Action], None]) -> None:
        super().__init__(match, act)
        self._road, self._tallies, self._ending = RoadView(), Tallies(), Ending()
        self._stage, self._log = Stage(), Transcript(id="log")
        self._below = Group(self._stage, self._log, id="below")

    def compose(self) -> ComposeResult:
        yield from (self._road, self._tallies, self._below, self._ending)

    # Following the game

    def start_from(self, match: Match) -> None:
        super().start_from(match)
        self._cursor: int | None = None
        self._story: list[m.Moment] = []
        """A view has only the latest moments. This keeps all that this screen has seen."""
        self._in_the_log: list[Paragraph] = []
        self._logged = 0
        if all(each.diary.turns <= 1 and not each.tile for each in self.view.travellers):
            self._queue(0)
        self._story += self.view.story

    def move_to(self, match: Match) -> None:
        earlier = self.match
        super().move_to(match)
        if (earlier.seat, earlier.actions) != (match.seat, match.actions):
            self._cursor = None
        self._story += self._queue(next_beat(earlier.view.story))

    def _queue(self, first: int) -> list[m.Moment]:
        fresh = [moment for moment in self.view.story if moment.number >= first]
        for frame, seconds in frames(fresh, still=self.still):
            self.animation.add(frame, seconds * self.match.slowness)
        if not self.match.slowness:
            self.animation.skip()
        return fresh

    @property
    def _actions(self) -> Sequence[m.Action]:
        return () if self.lingering or self.match.is_moving_by_itself else self.match.actions

    @property
    def _picks(self) -> list[m.Action]:
        """The choices, in the order shown. Past the tenth there are only the arrows."""
        cards = [card.id for card in own_cards(self.view)]
        choices = [each for each in self._actions if not isinstance(each, m.Roll | m.Pass)]
        return sorted(
            choices, key=lambda a: 0 if (card := card_of(a)) is None else cards.index(card)
        )

    @property
    def _lit(self) -> m.Action | None:
        picks = self._picks
        return picks[self._cursor % len(picks)] if picks and self._cursor is not None else None

    @property
    def _plain(self) -> m.Action | None:
        return next((a for a in self._actions[:1] if isinstance(a, m.Roll | m.Pass)), None)

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        early = self.match.early_moves
        match action, parameters:
            case "ready_meal", (int(at),):
                return at < len(early) and isinstance(early[at], m.Eat)
            case "ready_roll", _:
                return m.Roll() in early
            case _ if self.lingering:
                return False
            case "pick", (int(at),):
                return at < len(self._actions) - bool(self._plain)
            case "confirm", _:
                return self._lit is not None
            case "go_on", _:
                return self._plain is not None
            case "move", _:
                return bool(self._picks)
        return True

    def footer_keys(self) -> list[Key]:
        labels = {
            "pick": _VERBS.get(type(self._actions[-1]), "choose") if self._actions else "",
            "go_on": "pass" if isinstance(self._plain, m.Pass) else "roll",
        }
        return [
            key._replace(label=labels.get(key.action, key.label)) for key in super().footer_keys()
        ]

    def action_pick(self, at: int) -> None:
        self.act(self._picks[at])

    def action_ready_meal(self, at: int) -> None:
        """The same key again takes it back."""
        move = self.match.early_moves[at]
        self.app.connection.do(ready(None if move == self.match.readied else move))

    def action_ready_roll(self) -> None:
        self.action_ready_meal(0)

    def action_confirm(self) -> None:
        assert self._lit
        self.act(self._lit)

    def action_go_on(self) -> None:
        assert self._plain
        self.act(self._plain)

    def action_move(self, by: int) -> None:
        self._cursor = min(0, by) if self._cursor is None else self._cursor + by

    def action_map(self) -> None:
        def walkers() -> Walkers:
            tiles = tuple(each.tile for each in self.view.travellers)
            return Walkers(self.view.road, self.roster, tiles, self.view.turn)

        self.app.open(MapScreen(walkers))

    def action_log(self) -> None:
        def paragraph(moment: m.Moment) -> Paragraph:
            ink = ASH.accent if moment.new_turn else ASH.text
            return Paragraph(
                tuple(self.roster.say(moment.line, ink)), ("" if moment.new_turn else "  ", ink)
            )

        self.app.open(Reader("The journey so far", lambda: list(map(paragraph, self._story))))

    def action_turn_log(self, pages: int) -> None:
        if self._log.display:
            self._log.turn(pages)
        elif pages < 0:
            self.action_log()

    # Words

    @property
    def spotlight(self) -> Line:
        return guide.spotlight(self.view, Playback(self.view, self.animation.frame).turn)

    @property
    def hint(self) -> Line:
        return guide.hint(replace(self.match.turn, actions=self._actions))

    @property
    def prompt(self) -> Line:
        if not self.lingering:
            return super().prompt
        told = Playback(self.view, self.animation.frame).told
        return told[-1].line if told and not told[-1].encounter else ()

    # Showing

    def present(self, *, ending: bool) -> None:
        view, roster, now = self.view, self.roster, Playback(self.view, self.animation.frame)
        self._ending.show((view, roster) if ending else None)
        halves = (bool(each.half_eaten) for each in view.travellers)
        counts = Counts(roster, tuple(zip(now.lives, now.cards, halves, strict=True)), now.turn)
        self._tallies.show(None if ending else counts)
        self._below.display = not ending
        moment = Moment(
            view,
            roster,
            self.animation.frame,
            dict(zip(self._picks, (*_PICK_KEYS, *[""] * len(self._picks)), strict=False)),
            self._lit,
            private=shows_a_hand(view, shared=self.match.shared, deciding=bool(self._actions)),
            early=dict(zip(self.match.early_moves, _PICK_KEYS, strict=False)),
            readied=self.match.readied,
        )
        self._stage.show(moment)
        walkers = Walkers(view.road, roster, tuple(now.tiles), now.turn)
        on_the_road = not ending and moment.leaves_room_for_the_road(now, self.app.size)
        self._road.show(walkers if on_the_road else None)
        self._log.display = moment.leaves_room_for_the_log(now, self.app.size)
        self._write_the_log(next_beat(now.told))

    def _write_the_log(self, until: int) -> None:
        fresh = [moment for moment in self._story[self._logged :] if moment.number < until]
        self._logged += len(fresh)
        lines = (self.roster.say(in_brief(each), ASH.dim) for each in fresh if not each.new_turn)
        self._in_the_log = [*self._in_the_log, *(Paragraph(tuple(line)) for line in lines)]
        self._log.show(self._in_the_log)
