"""The stage under the road: whichever scene the moment calls for."""

from dataclasses import dataclass
from typing import Literal

from textual.geometry import Region, Size

from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.outlook import card_of, own_cards
from gamenight.engine.life_choice.playback import Frame, Playback
from gamenight.engine.life_choice.view import View
from gamenight.tui.frame.sizes import NARROW, TALL, WIDE
from gamenight.tui.life_choice import pieces, scenes
from gamenight.tui.terminal.canvas import Canvas
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster

Scene = Literal["fork", "challenge", "encounter", "roll-off", "coast", "camp"]

_CARDS_BESIDE_THE_LOG = 4
_WIDEST = WIDE
_ROWS_FOR_A_SCENE_AND_THE_ROAD = 24
_ROWS_FOR_A_HAND_LINE = 8
"""From this height a scene has the hand on a line below it."""


@dataclass(frozen=True)
class Moment:
    view: View
    roster: Roster
    frame: Frame | None
    picks: scenes.Picks
    lit: m.Action | None
    private: bool
    """Whether the hand may be shown."""
    early: scenes.Picks
    readied: m.Action | None

    def scene(self, now: Playback) -> Scene:
        match self.view.phase if self.frame is None else None:
            case m.Forking():
                return "fork"
            case m.Challenging() if self.picks:
                return "challenge"
            case m.Paying() if self.picks:
                return "camp"
            case _ if now.arrival:
                return "coast"
            case m.Rolling() if self.view.fight:
                return "roll-off"
            case _ if now.encounter:
                return "encounter"
            case None if len(now.dice) > 1:
                return "roll-off"
            case _:
                return "camp"

    def leaves_room_for_the_road(self, now: Playback, screen: Size) -> bool:
        small = screen.width < NARROW and screen.height < _ROWS_FOR_A_SCENE_AND_THE_ROAD
        return not small or self.scene(now) == "camp"

    def leaves_room_for_the_log(self, now: Playback, screen: Size) -> bool:
        if screen.width >= WIDE or self.scene(now) != "camp":
            return screen.width >= WIDE
        if screen.width < NARROW:
            return screen.height >= TALL
        return not self.picks or len(own_cards(self.view)) <= _CARDS_BESIDE_THE_LOG


class Stage(Painted[Moment]):
    def paint(self, canvas: Canvas, box: Region, moment: Moment) -> None:
        view, picks, lit = moment.view, moment.picks, moment.lit
        now = Playback(view, moment.frame)
        box = Region(max(0, box.width - _WIDEST), 0, min(box.width, _WIDEST), box.height)
        spare = (box.height >= _ROWS_FOR_A_HAND_LINE) + (box.height > _ROWS_FOR_A_HAND_LINE + 2)
        scene, below = box.split_horizontal(box.height - spare)
        match kind := moment.scene(now), view.phase:
            case "fork", m.Forking(steps):
                scenes.draw_fork(canvas, box, view, steps, picks, lit)
            case "challenge", _:
                scenes.draw_challenges(canvas, scene, moment.roster, picks, lit)
            case "encounter", _:
                scenes.draw_encounter(canvas, scene, view, now, picks, lit)
            case "coast", _:
                scenes.draw_arrival(canvas, box, moment.roster, now)
            case "roll-off", _ if view.fight and moment.frame is None:
                dice = (view.turn, view.fight.face), (view.fight.seat, 0)
                scenes.draw_roll_off(canvas, box, moment.roster, dice)
            case "roll-off", _:
                scenes.draw_roll_off(canvas, box, moment.roster, now.dice, now.tumble)
            case _:
                _draw_camp(canvas, box, moment, now)
        if kind in ("challenge", "encounter") and moment.private:
            canvas.paragraph(below, pieces.hand_line(own_cards(view), view.hand))


def _draw_camp(canvas: Canvas, box: Region, moment: Moment, now: Playback) -> None:
    """The die, unless a choice of cards needs its room, and the hand or else the place."""
    view = moment.view
    cards = own_cards(view) if moment.private else ()
    keys = {card: key for each, key in moment.picks.items() if (card := card_of(each)) is not None}
    beside_the_die = box.shrink((0, 0, 0, pieces.DIE_COLUMNS + 2))
    if not keys or len(cards) * pieces.CARD_COLUMNS <= beside_the_die.width + 1:
        face = now.dice[0][1] if len(now.dice) == 1 else 0
        pieces.draw_die(canvas, box.x, box.y, face, now.tumble)
        canvas.clickable(Region(box.x, box.y, pieces.DIE_COLUMNS, pieces.DIE_ROWS), "space")
        box = beside_the_die
    if moment.private:
        early = {card: key for x, key in moment.early.items() if (card := card_of(x)) is not None}
        lit = card_of(moment.lit or moment.readied)
        pieces.draw_hand(canvas, box, cards, view.hand, keys or early, lit)
    else:
        scenes.draw_place(canvas, box, view, moment.roster, now)
