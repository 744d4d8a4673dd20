"""Life Choice on a page."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.art.art import Art
from gamenight.engine.game.controls import Control, Open
from gamenight.engine.game.match_view import names_of
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.scene import Medium, Scene
from gamenight.engine.life_choice.rules.road import named_in, place_name
from gamenight.engine.life_choice.screen import parts
from gamenight.engine.life_choice.screen.presenter import TO_READ_AN_EPILOGUE, LifeChoicePresenter
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.text import width
from gamenight.server.life_choice.road_map import RoadMap, road_map
from gamenight.server.web.board import Board
from gamenight.server.web.parts import Button, Cue, Icon, Page, Paragraph, Part, Sheet

# How many times as wide as tall a map is drawn. A strip is one row, however long.
_STRIP, _ON_A_TV, _ON_A_SHEET, _IN_A_RECAP = 0, 3.8, 0.7, 1.6

_LINES_HEARD = 2
_CELLS_READ_A_SECOND = 22
_MAP = "M4 6l5-2 6 2 5-2v14l-5 2-6-2-5 2zM9 4v14M15 6v14"


class Map(Struct, frozen=True):
    drawn: RoadMap
    walkers: parts.Walkers


class WholeMap(Struct, frozen=True):
    drawn: RoadMap
    name: Words


class EndingInTurn(Struct, frozen=True):
    """Each traveller has the screen, the winner first, over everyone's scores."""

    ending: parts.Ending
    shores: tuple[Art, ...]
    """The picture beside each epilogue."""


class LifeChoiceBoard(Board):
    def lay_out(
        self,
        page: Page,
        presenter: AnyPresenter,
        scene: Scene[parts.Parts],
        opened: Open | None,
        language: Language,
    ) -> None:
        assert isinstance(presenter, LifeChoicePresenter)
        shown = scene.parts
        page.cues += _cues(shown, presenter)
        page.actions += scene.buttons
        tv = presenter.medium is Medium.TV
        if ending := shown.ending:
            page.stage.append(ending.winners if isinstance(ending, parts.Ending) else None)
            page.play.append(_from_a_sofa(ending, presenter, language) if tv else ending)
            return
        road = named_in(shown.walkers.road, language)
        page.stage.append(Map(road_map(road, _ON_A_TV if tv else _STRIP), shown.walkers))
        page.tally += [shown.tallies, shown.changes]
        page.classes.append("on-the-road")
        if isinstance(shown.stage, parts.Camp) and shown.hand and shown.hand.choosing:
            page.classes.append("choosing-food")
            page.side.append(Paragraph(presenter.cause_of_paying(), "news"))
        else:
            page.play.append(shown.stage)
        page.side += [shown.hand, shown.log]
        if not tv:
            page.side.append(Button(Control(say("The whole log"), Open("log")), "quiet whole-log"))
        if opened == Open("log"):
            page.panel.append(Sheet(say("The whole log"), (presenter.whole_log(),)))
        if opened and opened.name == "more":
            whole = Map(road_map(road, _ON_A_SHEET), shown.walkers)
            page.panel.append(Sheet(place_name(shown.walkers.road), (whole,)))
        elif not tv:
            page.top.append(Icon("map", Control(say("The whole map"), Open("more")), path=_MAP))

    def recap(self, presenter: AnyPresenter, language: Language) -> tuple[Part, ...]:
        return tuple(
            WholeMap(road_map(named_in(each.road, language), _IN_A_RECAP), each.name)
            if isinstance(each, parts.WholeRoad)
            else each
            for each in presenter.recap_parts()
        )


def _from_a_sofa(
    ending: parts.Ending | parts.Homecoming, presenter: LifeChoicePresenter, language: Language
) -> Part:
    """A homecoming tells as much as can be read before the next. The ending has the whole."""
    if isinstance(ending, parts.Ending):
        return EndingInTurn(ending, presenter.shores(ending))
    latest, *earlier = ending.epilogues
    names, most = names_of(presenter.match.seats), TO_READ_AN_EPILOGUE * _CELLS_READ_A_SECOND
    short = tuple(x for x in latest.tellings if width(language.text(x, names)) <= most)
    latest = replace(latest, tellings=short or latest.tellings[-1:])
    return replace(ending, epilogues=(latest, *earlier))


def _cues(shown: parts.Parts, presenter: LifeChoicePresenter) -> Iterator[Cue]:
    """A match here is a gain in Life Points. The TV hears everyone's, and a phone its own."""
    if isinstance(shown.ending, parts.Homecoming):
        yield Cue("turn", f"home {len(shown.ending.epilogues)}")
    latest = [each for each in presenter.told[-2 * _LINES_HEARD :] if not each.new_turn]
    for line in () if shown.ending else latest[-_LINES_HEARD:]:
        if line.dice:
            yield Cue("die", str(line.number))
        is_theirs = presenter.medium is Medium.TV or line.seat == presenter.match.seat
        if is_theirs and line.life > 0:
            yield Cue("match", str(line.number))
        elif is_theirs and line.was_a_choice:
            yield Cue("lock", str(line.number))
