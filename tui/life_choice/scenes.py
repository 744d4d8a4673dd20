"""The moments that take the stage: an encounter, a fork, a roll-off, a challenge."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from gamenight.engine.art import Art
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice import sights
from gamenight.engine.life_choice.encounters import ENCOUNTERS
from gamenight.engine.life_choice.outlook import prospects
from gamenight.engine.life_choice.playback import Playback
from gamenight.engine.life_choice.road import KINDS, steps_left, tiles
from gamenight.engine.life_choice.view import View
from gamenight.engine.life_choice.wording import (
    CHALLENGE_TERMS,
    STAKES,
    can_give_food,
    faces,
    mix,
    price,
    to_go,
)
from gamenight.engine.story import counted
from gamenight.tui.frame.theme import ASH, BAD, GOOD
from gamenight.tui.life_choice.pieces import DIE_COLUMNS, DIE_ROWS, draw_die, hand_line
from gamenight.tui.life_choice.scenery import TILES
from gamenight.tui.terminal.canvas import Canvas, Span
from gamenight.tui.widgets.roster import Roster

Picks = Mapping[m.Action, str]
"""The key for each thing that the player may choose."""

_PICTURE_ROWS = 16
_STACKED = 60
"""On a narrower stage, a scene's parts go one above the other."""


def draw_encounter(
    canvas: Canvas, box: Region, view: View, now: Playback, picks: Picks, lit: object
) -> None:
    assert now.encounter
    encounter = ENCOUNTERS[now.encounter.encounter]
    narrow = box.width < _STACKED
    rows = 5 if narrow else min(box.height, _PICTURE_ROWS, box.width // 7)
    if narrow and box.height < rows + len(encounter.outcomes):
        rows = 0  # The odds come first, then the tale, and then the picture.
    words = _beside(canvas, box, encounter.art, rows) if rows else box
    if encounter.by_die and not narrow:
        face = now.dice[0][1] if now.dice else 0
        draw_die(canvas, box.right - DIE_COLUMNS - 1, box.y + 1, face, now.tumble)
        canvas.clickable(Region(box.right - DIE_COLUMNS, box.y, DIE_COLUMNS, DIE_ROWS + 1), "space")
        words = words.shrink((0, DIE_COLUMNS + 2, 0, 0))
    canvas.text(words.x, words.y, encounter.title, ASH.accent)
    tale = words.shrink((1, 0, len(encounter.outcomes), 0))
    y = canvas.paragraph(tale, [(now.encounter.tale, ASH.text)])
    if narrow:
        words, y = box, max(y, box.y + rows)
    y = min(y + 1, box.bottom - len(encounter.outcomes))
    for number, outcome in enumerate(encounter.outcomes):
        key = picks.get(m.Choose(number), "")
        marked = now.outcome == number or lit == m.Choose(number)
        ink = ASH.chosen if marked else ASH.strong if now.outcome is None else ASH.dim
        cost = price(outcome, in_kind=now.outcome is not None or can_give_food(view), brief=True)
        label = "" if narrow and outcome.faces else f" {outcome.label} "
        pointer = "▸" if now.outcome == number else " "
        lead = f"{pointer}{faces(outcome):<4}" if outcome.faces else f" {pointer} "
        line = [
            (f" {key} ", ASH.chosen) if key else (lead, ASH.accent),
            (label, ink),
            (" ", ASH.dim),
        ]
        canvas.spans(
            words.x,
            y + number,
            [*line, (cost, BAD if outcome.is_harmful else GOOD)],
            words.width + 2,
        )
        if key:
            canvas.clickable(Region(words.x, y + number, words.width, 1), key)


def draw_place(canvas: Canvas, box: Region, view: View, roster: Roster, now: Playback) -> None:
    """Where the traveller is, for a screen that has no hand to show."""
    tile = now.tiles[now.turn]
    stretch, left = tiles(view.road)[tile].stretch, steps_left(view.road)[tile]
    rows = min(box.height, _PICTURE_ROWS, (box.width - 18) // 2)
    words = _beside(canvas, box, sights.PLACES[stretch.scenery], rows)
    for spans in (
        roster.badge(now.turn),
        [(stretch.name, ASH.accent)],
        [(to_go(left), ASH.dim)],
        hand_line(hand, hand, "Holds: ") if (hand := view.travellers[now.turn].hand) else [],
    ):
        words = words.shrink((canvas.paragraph(words, spans) - words.y, 0, 0, 0))


def draw_arrival(canvas: Canvas, box: Region, roster: Roster, now: Playback) -> None:
    words = _beside(canvas, box, sights.COAST, min(box.height, _PICTURE_ROWS, box.width // 5))
    y = canvas.paragraph(words, [roster.name(now.turn), (" reaches the coast", ASH.accent)])
    canvas.paragraph(words.shrink((y + 1 - words.y, 0, 0, 0)), [(now.arrival, ASH.text)])


def draw_fork(
    canvas: Canvas, box: Region, view: View, steps: int, picks: Picks, lit: object
) -> None:
    stacked = box.width < _STACKED
    half = box.height // 2 if stacked else box.width // 2
    panels = box.split_horizontal(half) if stacked else box.split_vertical(half)
    for road, panel in zip(prospects(view, steps), panels, strict=True):
        key, chosen = picks.get(m.Take(road.way), ""), lit == m.Take(road.way)
        if not stacked:
            panel = Region(panel.x, panel.y, panel.width - 1, min(8, panel.height))
            canvas.frame(panel, ASH.accent if chosen else ASH.dim)
            panel = panel.shrink((1, 2, 1, 2))
        letters = road.stretch.tiles
        fit = panel.width // 3
        first = max(0, min(steps, len(letters)) - fit)
        landing = " " * (3 * (min(steps, len(letters)) - 1 - first) + 1) + "↑" * (
            steps <= len(letters)
        )
        need = f"about {counted(road.meals, 'meal')} to get through" if road.meals else ""
        lines: list[list[Span]] = [
            [
                (f" {key} " * bool(key), ASH.chosen),
                (f" {road.stretch.name}"[not key :], ASH.accent if chosen else ASH.strong),
                (f", {counted(len(letters), 'tile')}", ASH.dim),
            ],
            [TILES[KINDS[letter]] for letter in letters[first : first + fit]],
            [(landing, ASH.strong)],
            [(mix(road.stretch), ASH.dim)],
            [("Lands on ", ASH.text), TILES[road.lands_on], (f" {road.lands_on}", ASH.strong)],
            [(need.capitalize() or "Through on this roll", ASH.text)],
        ]
        for spared in (2, 2, 3):  # The arrow, the mix of tiles, the meals.
            if len(lines) > (half if stacked else panel.height):
                del lines[spared]
        for y, line in zip(panel.line_range, lines, strict=False):
            canvas.spans(panel.x, y, line, panel.width)
        if key:
            canvas.clickable(panel, key)


def draw_roll_off(
    canvas: Canvas, box: Region, roster: Roster, dice: Sequence[tuple[int, int]], tumble: int = 0
) -> None:
    slot = DIE_COLUMNS + 3
    across = max(1, box.width // slot)
    for number, (seat, face) in enumerate(dice):
        row, place = divmod(number, across)
        area = Region(box.x + place * slot, box.y + row * (DIE_ROWS + 1), DIE_COLUMNS, DIE_ROWS + 1)
        if area.bottom <= box.bottom:
            draw_die(canvas, area.x, area.y, face, tumble and tumble + number)
            canvas.centred(area.grow((0, 1, 0, 1)), area.bottom - 1, [roster.name(seat)])


def draw_challenges(canvas: Canvas, box: Region, roster: Roster, picks: Picks, lit: object) -> None:
    if box.width >= _STACKED:
        box = _beside(canvas, box, sights.FIGHT, min(box.height, _PICTURE_ROWS))
    terms = [("Challenge? ", ASH.accent), (CHALLENGE_TERMS, ASH.text)]
    y = canvas.paragraph(box, terms) + (box.height > 7)
    challenges = [action for action in picks if isinstance(action, m.Challenge)]
    rivals: Sequence[int] = list(dict.fromkeys(each.seat for each in challenges))
    for row, rival in enumerate(rivals, y):
        canvas.spans(box.x, row, roster.badge(rival))
        for action in (each for each in challenges if each.seat == rival):
            x = box.x + roster.widest + 3 + (action.stake == "life") * 14
            label = f" {STAKES[action.stake]} "
            ink = ASH.chosen if action == lit else ASH.text
            end = canvas.spans(x, row, [(f" {picks[action]} ", ASH.chosen), (label, ink)])
            canvas.clickable(Region(x, row, end - x, 1), picks[action])


def _beside(canvas: Canvas, box: Region, art: Art, rows: int) -> Region:
    """Draw a square picture on the left of a box, and return the room beside it."""
    canvas.picture(Region(box.x, box.y, rows * 2, rows), art)
    return box.shrink((0, 0, 0, rows * 2 + 2))
