"""What everyone is told when something happens. Nothing here may name a hidden marker."""

from collections.abc import Sequence

from gamenight.engine.life_style import model as m
from gamenight.engine.life_style.cards import Picture
from gamenight.engine.story import Line, counted, listed, victory


def narrate(before: m.State | None, event: m.Event, after: m.State) -> list[Line]:
    who = after.candidate
    match event, after.phase:
        case ((m.Started() | m.RoundBegan()), _):
            return [(f"Round {after.round}: ", who, " is the candidate.")]
        case m.Dealt(question=question), _:
            return [(who, f" draws from {question.category.name}: {question.text}")]
        case m.Kept(), m.Turning(cards=cards):
            return [(who, f" keeps {lettered([card.front for card in cards])}.")]
        case m.Turned(letter), m.Turning(cards=cards):
            caption = cards[m.LETTERS.index(letter)].front.caption or "a photo"
            return [(who, f" turns {letter} over: {caption}.")]
        case m.PlacingBegan(), _:
            return [(who, " ranks the pictures, and everyone else guesses the order.")]
        case m.Placed(seat), _ if not _had_locked_in(before, seat):
            return [(seat, " has locked in.")]
        case m.Skipped(seat), _:
            return [(seat, " is skipped this round.")]
        case m.RevealingBegan(), _:
            return [("All markers are down. The reveal begins.",)]
        case m.Revealed(), m.Revealing(pictures=pictures, shown=shown):
            return told(shown[-1], pictures, who)
        case m.Scored(scores), _:
            return [moved(score) for score in scores if score.seat != who or score.points]
        case m.Voided(), _:
            return [(who, " is skipped, so the round is void.")]
        case m.TimeRanOut(), _:
            return [("Time is up: this round is the last.",)]
        case m.LastRoundCalled(), _:
            return [("The host has called the last round.",)]
        case m.Described(meaning), _:
            return [(who, f" says of the pictures: {meaning}")]
        case m.Admitted(), _:
            return [(len(after.figures) - 1, " joins the game, level with the last figure.")]
        case m.Ended(winners), _:
            return [victory(winners)]
    return []


def _had_locked_in(state: m.State | None, seat: int) -> bool:
    """A change of mind is as secret as the order itself."""
    phase = state.phase if state else None
    return isinstance(phase, m.Placing) and seat in phase.placements


def round_of(result: m.Result) -> Line:
    return (f"Round {result.round}, for ", result.answer.seat)


def lettered(pictures: Sequence[Picture]) -> str:
    named = zip(m.LETTERS, pictures, strict=True)
    return "; ".join(f"{letter}, {picture.caption or 'a photo'}" for letter, picture in named)


def caption_of(letter: str, pictures: Sequence[Picture]) -> str:
    return pictures[m.LETTERS.index(letter)].caption or f"photo {letter}"


def told(shown: m.Shown, pictures: Sequence[Picture], candidate: int) -> list[Line]:
    placed = shown.placement
    order = "; ".join(f"{n}, {caption_of(x, pictures)}" for n, x in enumerate(placed.order, 1))
    text = f" {'ranked' if shown.seat == candidate else 'guessed'}: {order}."
    if placed.favourite:
        text += f" Own favourite: {caption_of(placed.favourite, pictures)}."
    if placed.joker:
        text += f" Joker on place {placed.joker}."
    return [(shown.seat, text), *([(shown.seat, f" says: {shown.why}")] if shown.why else [])]


def reasons(score: m.Score) -> str:
    found = []
    if score.matches:
        places = "".join(map(str, listed(map(str, score.matches))))
        found.append(f"place {places}" if len(score.matches) == 1 else f"places {places}")
    if len(score.matches) == len(m.LETTERS):
        found = ["all four"]
    if score.joker:
        found.append("joker" if score.joker > 0 else "wrong joker")
    if score.shared_favourite:
        found.append("shared favourite")
    return ", ".join(found) or "no match"


def in_brief(score: m.Score) -> str:
    """For where there is no room for `reasons`."""
    joker = {1: "joker", 0: "", -1: "bad joker"}[score.joker]
    parts = (f"{len(score.matches)} right", joker, "favourite" * score.shared_favourite)
    return ", ".join(filter(None, parts))


def moved(score: m.Score) -> Line:
    steps = score.end - score.start
    how = f"moves {'back ' if steps < 0 else ''}{counted(abs(steps), 'field')} to"
    return (score.seat, f" {how if steps else 'stays on'} {score.end} ({reasons(score)}).")
