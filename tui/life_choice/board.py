"""Life Choice's board: the road above, the tallies, and a stage for the moment at hand."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.geometry import Region

from gamenight.engine.art import scene
from gamenight.engine.life_choice import guide
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.outlook import own_cards
from gamenight.engine.life_choice.view import View
from gamenight.engine.play.view import MatchView
from gamenight.engine.story import Line, next_beat
from gamenight.tui.dialogs import column
from gamenight.tui.life_choice import how_to, pieces, scenes
from gamenight.tui.life_choice.ending import draw_ending
from gamenight.tui.life_choice.log import draw_log
from gamenight.tui.life_choice.playback import Frame, Playback, frames
from gamenight.tui.life_choice.road import STRIP_ROWS, MapPage, Strip, draw_whole, whole_rows
from gamenight.tui.life_choice.route import BAND_ROWS
from gamenight.tui.shell import NARROW, Shell
from gamenight.tui.theme import ASH
from gamenight.tui.widgets.board import Board
from gamenight.tui.widgets.canvas import Canvas
from gamenight.tui.widgets.keys import Key

_PICK_KEYS = "1234567890"
_STAGE_ROWS = 9
_LOG_COLUMNS = 26


class LifeChoiceBoard(Board[View, m.Action, Frame]):
    theme = ASH
    cover = scene("storm", "⛺ >🔥")
    help = how_to.HELP

    def __init__(
        self, shell: Shell, match: MatchView[View, m.Action], act: Callable[[m.Action], None]
    ) -> None:
        super().__init__(shell, match, act)
        self._strip = Strip()
        self._cursor: int | None = None
        if all(each.diary.turns <= 1 and not each.tile for each in self.view.travellers):
            self._queue(0)

    def follow(self, earlier: MatchView[View, m.Action]) -> None:
        if (earlier.seat, earlier.actions) != (self.match.seat, self.match.actions):
            self._cursor = None
        self._queue(next_beat(earlier.view.story))

    def _queue(self, first: int) -> None:
        fresh = [moment for moment in self.view.story if moment.number >= first]
        for frame, seconds in frames(fresh, still=self.still):
            self.animation.add(frame, seconds)

    def hint(self) -> Line:
        return guide.hint(replace(self.match.turn, actions=self._actions))

    # Keys

    @property
    def _actions(self) -> Sequence[m.Action]:
        return () if self.lingering() else self.match.actions

    @property
    def _picks(self) -> dict[m.Action, str]:
        """The key for each choice, in the order shown. Past ten there are only the arrows."""
        cards = [card.id for card in own_cards(self.view)]
        choices = [each for each in self._actions if not isinstance(each, m.Roll | m.Pass)]
        choices.sort(key=lambda each: cards.index(card) if (card := _card(each)) is not None else 0)
        return {action: _PICK_KEYS[at : at + 1] for at, action in enumerate(choices)}

    @property
    def _lit(self) -> m.Action | None:
        picks = list(self._picks)
        return picks[self._cursor % len(picks)] if picks and self._cursor is not None else None

    def keys(self) -> Sequence[Key]:
        keys = []
        if picks := self._picks:
            verbs: dict[type, str] = {m.Eat: "eat and roll", m.Offer: "offer", m.GiveUp: "give up"}
            verb = verbs.get(type(first := next(iter(picks))), "choose")
            shown = f"1-{min(9, len(picks))}" if len(picks) > 1 else ""
            keys += [
                Key("1", partial(self.act, first), verb, shown),
                *(Key(key, partial(self.act, action)) for action, key in picks.items() if key),
                *(Key(name, partial(self._move, -1)) for name in ("left", "up")),
                *(Key(name, partial(self._move, 1)) for name in ("right", "down")),
            ]
        if lit := self._lit:
            keys.append(Key("enter", partial(self.act, lit), "confirm"))
        for action in self._actions[:1]:
            if isinstance(action, m.Roll | m.Pass):
                label = "roll" if isinstance(action, m.Roll) else "pass"
                keys += [
                    Key(" ", partial(self.act, action), label),
                    Key("enter", partial(self.act, action)),
                ]
        return [*keys, Key("m", self._open_map, "map")]

    def _move(self, by: int) -> None:
        self._cursor = min(0, by) if self._cursor is None else self._cursor + by

    def _open_map(self) -> None:
        def figures() -> list[int]:
            return [each.tile for each in self.view.travellers]

        self.shell.push(MapPage(self.shell, self.view.road, self.roster, figures))

    # Words

    def prompt(self) -> Line:
        if not self.lingering():
            return super().prompt()
        told = Playback(self.view, self.animation.frame).told
        return told[-1].line if told and not told[-1].encounter else ()

    # Drawing

    def draw_ending(self, canvas: Canvas, box: Region) -> None:
        draw_ending(canvas, box, self.view, self.roster)

    def draw(self, canvas: Canvas, box: Region) -> None:
        view, roster, now = self.view, self.roster, Playback(self.view, self.animation.frame)
        tallies = pieces.tally_rows(roster, box.width)
        stage_rows = _STAGE_ROWS + (2 if box.width < NARROW else 0)
        spare = box.height - tallies - stage_rows
        if (whole := whole_rows(view.road, box.width, spare)) <= spare:
            road, box = box.split_horizontal(whole)
            draw_whole(canvas, road, view.road, roster, now.tiles)
        else:
            road, box = box.split_horizontal(max(BAND_ROWS, min(STRIP_ROWS, spare)))
            self._strip.draw(canvas, road, view.road, roster, now.tiles, now.turn)
        canvas.clickable(road, "m")
        band, box = box.split_horizontal(tallies)
        pieces.draw_tallies(canvas, band, view, roster, now)
        self._draw_stage(canvas, column(box.shrink((box.height > 8, 0, 0, 0)), 150), now)

    def _draw_stage(self, canvas: Canvas, box: Region, now: Playback) -> None:
        view, picks, lit = self.view, self._picks, self._lit
        phase = None if self.lingering() else view.phase
        # On a shared terminal a hand shows only while its owner decides.
        private = view.seat is not None and (not self.match.shared or bool(self._actions))
        if box.width >= 110:
            box, log = box.split_vertical(box.width * 2 // 3)
            draw_log(canvas, log.shrink((0, 0, 0, 2)), self.roster, now.told)
        stage, last_row = box.split_horizontal(box.height - (box.height > 7) - (box.height > 10))
        if isinstance(phase, m.Forking):
            scenes.draw_fork(canvas, box, view, phase.steps, picks, lit)
            return
        if isinstance(phase, m.Challenging) and picks:
            scenes.draw_challenges(self.shell, canvas, stage, self.roster, picks, lit)
        elif now.encounter and not (isinstance(phase, m.Paying) and picks):
            scenes.draw_encounter(self.shell, canvas, stage, view, now, picks, lit)
        elif len(now.dice) > 1 and phase is None:
            scenes.draw_roll_off(canvas, box, self.roster, now)
            return
        else:
            self._draw_camp(canvas, box, now, private=private)
            return
        if private and last_row.height:
            hand = pieces.hand_line(own_cards(view), view.hand)
            canvas.paragraph(last_row, hand)

    def _draw_camp(self, canvas: Canvas, box: Region, now: Playback, *, private: bool) -> None:
        """The die, the hand, and as much of the story as fits."""
        cards = own_cards(self.view) if private else ()
        keys = {card: key for a, key in self._picks.items() if (card := _card(a)) is not None}
        wanted = max(3 - private, len(cards)) * pieces.CARD_COLUMNS
        logged = canvas.width >= 112
        if canvas.width < NARROW and box.height > 9:
            box, log = box.split_horizontal(7)
            draw_log(canvas, log, self.roster, now.told)
        if not keys or wanted + pieces.DIE_COLUMNS + 2 <= box.width - _LOG_COLUMNS * (not logged):
            face = now.dice[0][1] if len(now.dice) == 1 else 0
            pieces.draw_die(canvas, box.x, box.y, face, now.tumble)
            canvas.clickable(Region(box.x, box.y, pieces.DIE_COLUMNS, pieces.DIE_ROWS), " ")
            box = box.shrink((0, 0, 0, pieces.DIE_COLUMNS + 2))
        room = box.width - wanted
        if not logged and canvas.width >= NARROW and (room >= _LOG_COLUMNS - 4 or not keys):
            box, log = box.split_vertical(box.width - max(room, _LOG_COLUMNS - 4))
            draw_log(canvas, log.shrink((0, 0, 0, 1)), self.roster, now.told)
        if private:
            lit = _card(self._lit)
            pieces.draw_hand(self.shell, canvas, box, cards, self.view.hand, keys, lit)
        else:
            scenes.draw_place(self.shell, canvas, box, self.view, self.roster, now)


def _card(action: m.Action | None) -> int | None:
    return action.card if isinstance(action, m.Eat | m.Offer | m.GiveUp) else None
