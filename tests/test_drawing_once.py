"""A part that has not changed is not drawn again."""

from collections import Counter

from gamenight.engine.life_style.rules import model as m
from gamenight.engine.session import commands as c
from gamenight.server.web import drawing
from gamenight.tui.widgets.painted import Painted
from tests.support.browser import LocalPage
from tests.support.evening import ON_THE_WEB, in_phase, play_until
from tests.support.screen import open_screen


def placing(evening, players):
    evening.lobby.invitation = ON_THE_WEB
    play_until(people := evening.table(players=players, first=0), in_phase("Placing"))
    return people


def counting_macros(patch):
    """How often each kind of part is drawn from now on."""

    def counted(kind, macro_for=drawing.macro_for):
        drawn[kind.__name__] += 1
        return macro_for(kind)

    drawn = Counter()
    patch.setattr(drawing, "macro_for", counted)
    return drawn


def test_pages_draw_only_what_changed_and_what_they_share_only_once(evening, monkeypatch):
    *people, last = placing(evening, 6)
    renderer = drawing.new_renderer()
    pages = [LocalPage(each, renderer=renderer) for each in people]
    drawn = counting_macros(monkeypatch)
    last.act(m.Place("ABCD"))
    assert all("locked in" in page.html for page in pages)
    assert drawn == {"Track": 1, "Cue": 1}
    assert [list(page.updates[-1]["parts"]) for page in pages] == [["cues", "side"]] * 5


def test_a_part_is_drawn_once_for_all_languages_only_if_it_has_no_words(evening, monkeypatch):
    *people, last = placing(evening, 4)
    for person, language in zip(people, ("en", "de", "zh"), strict=True):
        person.do(c.SetPreferences({"language": language}))
    renderer = drawing.new_renderer()
    pages = [LocalPage(each, renderer=renderer) for each in people]
    with monkeypatch.context() as patch:
        drawn = counting_macros(patch)
        last.act(m.Place("ABCD"))
        assert len({page.html for page in pages}) == 3
    assert drawn == {"Track": 3, "Cue": 1}
    assert [page.parts["side"] for page in pages] == [LocalPage(x).parts["side"] for x in people]


async def test_a_terminal_paints_only_the_widget_whose_part_changed(evening, monkeypatch):
    def counted(widget, paint=Painted._paint):
        painted.append(type(widget).__name__)
        return paint(widget)

    ann, ben, _ = placing(evening, 3)
    screen, painted = await open_screen(ann), []
    monkeypatch.setattr(Painted, "_paint", counted)
    ben.act(m.Place("ABCD"))
    ben.do(c.Say("Done"))
    await screen.wait()
    assert painted == ["TrackView"]
