"""Twins play different moves. Until a secret is shown, nobody else can tell them apart."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from gamenight.engine import games
from gamenight.engine.life_choice.game import LifeChoice
from gamenight.engine.life_choice.rules import model as choice
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.game import LifeStyle
from gamenight.engine.life_style.rules import cards, evolve
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.screen.presenter import LifeStylePresenter
from gamenight.engine.session import at_table as at_table
from gamenight.engine.words.message import Verbatim
from tests.support.games import Playing, games_with
from tests.support.twins import FRONT_ENDS, Script, first_difference, parting, received

each_front_end = pytest.mark.parametrize(
    "front_end",
    [pytest.param(x, marks=[pytest.mark.slow] * ("Screen" in x.__name__)) for x in FRONT_ENDS],
)


pytestmark = pytest.mark.usefixtures("one_table_code")

# Life Style. Ann is the candidate, and Cy is the last guesser to reveal.

RANKING, GUESS = m.Place("ADCB"), m.Place("BACD", "C", 2)
CY_REVEALS, ANN_REVEALS = 8, 9


def a_round(ranking=RANKING, first_guess=None, guess=GUESS):
    dealing = [(0, m.PickPile(1)), (0, m.PutBack(5)), (0, m.Ready())]
    guessing = [(2, first_guess), (2, guess)] if first_guess else [(2, guess), None]
    placing = [*guessing, (0, ranking), (1, m.Place("DCBA", "A"))]
    revealing = [(seat, m.Reveal()) for seat in (1, 2, 0)]
    return Script("life-style", dealing + placing + revealing, {"advanced": True, "first": 0})


SECRETS = {
    "the candidate's order": (0, a_round(ranking=m.Place("CBAD")), ANN_REVEALS),
    "a guesser's order": (2, a_round(guess=replace(GUESS, order="DBAC")), CY_REVEALS),
    "a favourite": (2, a_round(guess=replace(GUESS, favourite="D")), CY_REVEALS),
    "the joker's place": (2, a_round(guess=replace(GUESS, joker=4)), CY_REVEALS),
    "playing the joker at all": (2, a_round(guess=replace(GUESS, joker=None)), CY_REVEALS),
    "a change of mind": (2, a_round(first_guess=m.Place("ABCD", "A", 1)), None),
}


@pytest.fixture(scope="module")
def against_the_usual_round():
    """Like `first_difference`, but the round that all the secrets share is played only once."""
    played = {}

    async def compare(twin, front_end, owner, variant=lambda script: script):
        if (key := (front_end, owner, variant)) not in played:
            played[key] = await received(variant(a_round()), front_end, {owner})
        return parting(played[key], await received(variant(twin), front_end, {owner}))

    return compare


@pytest.mark.parametrize("secret", SECRETS)
@each_front_end
async def test_a_placement_is_hidden_until_its_owner_reveals_it(
    against_the_usual_round, secret, front_end
):
    owner, twin, shown_at = SECRETS[secret]
    assert await against_the_usual_round(twin, front_end, owner) == shown_at


def together(twin):
    """The last to lock in reveals every guess. Ann then calls on Cy before she reveals."""
    talk = [(0, m.CallOn(2)), (2, m.Explain("A hunch")), (0, m.Reveal())]
    return Script(twin.game, twin.moves[:-3] + talk, twin.options | {"reveal": "together"})


ALL_REVEAL = 6


@pytest.mark.parametrize("secret", SECRETS)
@each_front_end
async def test_together_a_guess_is_hidden_until_all_are_in_and_the_order_until_last(
    against_the_usual_round, secret, front_end
):
    owner, twin, in_turn = SECRETS[secret]
    first = await against_the_usual_round(twin, front_end, owner, together)
    if in_turn == CY_REVEALS:  # A count of the room does not show a joker, but the call does.
        assert first in ((ALL_REVEAL, ALL_REVEAL + 1) if "order" not in secret else (ALL_REVEAL,))
    else:
        assert first == in_turn


@each_front_end
async def test_the_back_of_a_card_is_hidden_until_it_is_turned(front_end):
    def with_backs(other):
        deck = built_in.pack().decks[0]
        sides = zip(deck.pictures[:5], deck.pictures[other:])
        pictures = tuple(cards.PictureCard(one.front, other.back) for one, other in sides)
        pack = cards.Pack("Own", (replace(deck, pictures=pictures),))
        moves = [(0, m.PickPile(1)), (0, m.PutBack(5)), (0, m.TurnOver("B"))]
        return Script("life-style", moves, {"packs": ["Own"], "first": 0}, games_with(packs=[pack]))

    assert await first_difference(with_backs(0), with_backs(5), front_end, set()) == 2


# Life Choice


@cache
def a_journey():
    """The moves of a game with the tables' own luck, and the state after each."""
    playing, rng, steps = Playing(games()["life-choice"], 3, "luck 1"), Random(2), []
    while playing.waiting:
        seat = playing.waiting[0]
        actions = playing.actions(seat)
        robberies = [a for a in actions if isinstance(a, choice.Challenge) and a.stake == "food"]
        playing.act(seat, action := rng.choice(robberies or actions))
        steps.append(((seat, action), playing.state))
    return playing.events, *map(list, zip(*steps))


def with_another_face(card):
    """The same game, but for what is printed on one card."""

    def repainted(pile):
        other = replace(card, kind="tainted" if card.kind == "single" else "single", name="Snail")
        return tuple(other if each == card else each for each in pile)

    def open_repainted(*arguments):
        started, *rest = LifeChoice.open(game, *arguments)
        hands = tuple(map(repainted, started.hands))
        return [replace(started, deck=repainted(started.deck), hands=hands), *rest]

    (game := (offered := games())["life-choice"]).open = open_repainted
    return offered


def a_hidden_card(how):
    """A card that came to a hand this way, who has seen it, and when it came and went."""
    events, _, states = a_journey()
    if how == "dealt":
        candidates = events[0].hands[2]
    elif how == "drawn":
        candidates = [card for e in events if isinstance(e, choice.Drew) for card in e.cards]
    else:
        candidates = [event.card for event in events if isinstance(event, choice.Stole)]
    for card in candidates:
        holders = [{n for n, each in enumerate(s.travellers) if card in each.hand} for s in states]
        came = next(number for number, seats in enumerate(holders) if seats)
        if (went := next((n for n in range(came, len(states)) if not holders[n]), None)) is None:
            continue
        knowing = set().union(*holders[:went])
        offered = any(answer.offer == card for state in states[:went] for answer in state.answers)
        if not offered and len(knowing) == 1 + (how == "stolen"):
            return card, knowing, came, went
    raise AssertionError(f"no card was {how}")


@each_front_end
@pytest.mark.parametrize("how", ["dealt", "drawn", "stolen"])
async def test_a_card_in_a_hand_is_hidden_until_it_is_played(how, front_end):
    card, holders, came, played_at = a_hidden_card(how)
    moves = a_journey()[1][: played_at + 1]
    twins = (Script("life-choice", moves, {}, o, came) for o in (None, with_another_face(card)))
    assert await first_difference(*twins, front_end, holders) == played_at


@each_front_end
async def test_an_offer_is_hidden_until_everyone_has_answered(front_end):
    game, (_, moves, states) = games()["life-choice"], a_journey()
    at, (seat, last) = next(
        (number + 1, waiting)
        for number, state in enumerate(states)
        if len(waiting := game.waiting(state)) == 2 and game.actions(state, waiting[0])[1:]
    )
    passes, offers = (
        Script("life-choice", [*moves[:at], (seat, answer), (last, choice.Pass())], unwatched=at)
        for answer in game.actions(states[at - 1], seat)[:2]
    )
    assert await first_difference(passes, offers, front_end, {seat}) == at + 1


@each_front_end
async def test_a_choice_on_a_card_for_two_is_hidden_until_both_have_chosen(front_end):
    options, rng, moves = {"encounters": "hard-choices"}, Random(2), []
    playing = Playing(games()["life-choice"], 3, "luck 1", **options)
    while getattr(playing.state.phase, "other", None) is None:
        moves.append((seat := playing.waiting[0], rng.choice(playing.actions(seat))))
        playing.act(*moves[-1])
    first, last = playing.waiting
    twins = (
        Script(
            "life-choice", [*moves, (first, x), (last, choice.Choose(0))], options, None, len(moves)
        )
        for x in playing.actions(first)
    )
    assert await first_difference(*twins, front_end, {first}) == len(moves) + 1


# The twins notice a leak

ANN_LOCKS_IN = 5


async def caught_at(front_end):
    return await first_difference(a_round(), SECRETS["the candidate's order"][1], front_end, {0})


@pytest.mark.parametrize("front_end", FRONT_ENDS[:3])
async def test_a_leak_in_the_narration_is_caught(monkeypatch, front_end):
    def leaky(before, event, after, narrate=evolve.narrate):
        leak = [Verbatim(event.placement.order)] if isinstance(event, m.Placed) else []
        return narrate(before, event, after) + leak

    monkeypatch.setattr(evolve, "narrate", leaky)
    assert await caught_at(front_end) == ANN_LOCKS_IN


@each_front_end
async def test_a_leak_in_a_view_is_caught(monkeypatch, front_end):
    def leaky(state, seat, view=LifeStyle.view):
        seen = view(state, seat)
        if not (ranking := getattr(state.phase, "placements", {}).get(state.candidate)):
            return seen
        ranked = tuple(seen.phase.pictures["ABCD".index(letter)] for letter in ranking.order)
        return replace(seen, phase=replace(seen.phase, pictures=ranked))

    monkeypatch.setattr(LifeStyle, "view", staticmethod(leaky))
    assert await caught_at(front_end) == ANN_LOCKS_IN


@each_front_end
async def test_a_leak_in_a_prompt_is_caught(monkeypatch, front_end):
    """A prompt is made from a view alone, so it takes the wrong seat's view to leak."""

    def leaky(table, visit, seat, table_view=at_table.table_view, **more):
        views.append(table_view(table, visit, 0, **more).match)
        return table_view(table, visit, seat, **more)

    def gossip(*_):
        return Verbatim(str(getattr(views[-1].view.phase, "mine", None)))

    views = []
    monkeypatch.setattr(at_table, "table_view", leaky)
    monkeypatch.setattr(LifeStylePresenter, "prompt", gossip)
    assert await caught_at(front_end) == ANN_LOCKS_IN
