"""The stage under the road, and the hand."""

from typing import NamedTuple

from textual.geometry import Region, Size

from gamenight.engine.game.parts import Spotlight
from gamenight.engine.life_choice.screen import parts
from gamenight.engine.words.message import say
from gamenight.tui.frame.sizes import NARROW, TALL, WIDE
from gamenight.tui.frame.theme import ASH
from gamenight.tui.life_choice import scenes
from gamenight.tui.life_choice.camp import draw_camp
from gamenight.tui.parts.spotlight import draw_spotlight
from gamenight.tui.terminal.canvas import Canvas
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.painted import Painted

_CARDS_BESIDE_THE_LOG = 4
_WIDEST = WIDE
_ROWS_FOR_A_SCENE_AND_THE_ROAD, _ROWS_FOR_A_DILEMMA_AND_THE_ROAD = 24, 34
_ROWS_FOR_EACH_HAND_LINE = (8, 11)
"""From these heights a scene has the hand on one line below it, and on two."""


class OnStage(NamedTuple):
    stage: parts.Stage
    hand: parts.Hand | None

    def leaves_room_for_the_road(self, screen: Size) -> bool:
        is_long = isinstance(self.stage, parts.Meeting) and any(
            x.tone == "plain" for x in self.stage.spotlight.choices.each
        )
        needed = _ROWS_FOR_A_DILEMMA_AND_THE_ROAD if is_long else _ROWS_FOR_A_SCENE_AND_THE_ROAD
        small = screen.width < NARROW and screen.height < needed
        return not small or isinstance(self.stage, parts.Camp)

    def leaves_room_for_the_log(self, screen: Size) -> bool:
        if screen.width >= WIDE or not isinstance(self.stage, parts.Camp):
            return screen.width >= WIDE
        if screen.width < NARROW:
            return screen.height >= TALL
        hand = self.hand
        return not (hand and hand.choosing and len(hand.cards) > _CARDS_BESIDE_THE_LOG)


class StageView(Painted[Drawn[OnStage]]):
    def paint(self, canvas: Canvas, box: Region, drawn: Drawn[OnStage]) -> None:
        (stage, hand), roster, lit = drawn
        box = Region(max(0, box.width - _WIDEST), 0, min(box.width, _WIDEST), box.height)
        spare = sum(box.height >= least for least in _ROWS_FOR_EACH_HAND_LINE)
        above, below = box.split_horizontal(box.height - spare)
        match stage:
            case parts.Fork():
                scenes.draw_fork(canvas, box, Drawn(stage, roster, lit))
            case parts.Challenges():
                scenes.draw_challenges(canvas, above, Drawn(stage, roster, lit))
            case parts.Meeting():
                scenes.draw_meeting(canvas, above, Drawn(stage, roster, lit))
            case Spotlight():
                draw_spotlight(canvas, box, Drawn(stage, roster), ASH)
            case parts.RollOff():
                scenes.draw_roll_off(canvas, box, stage.dice, roster)
            case parts.Camp():
                draw_camp(canvas, box, Drawn(stage, roster, lit), hand)
        if hand and isinstance(stage, parts.Challenges | parts.Meeting):
            label = (roster.text(say("Your food:")) + " ", ASH.dim)
            canvas.paragraph(below, [label, *roster.spans(hand.in_a_line, ASH.text)])
