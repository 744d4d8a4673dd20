"""What teaches Life Style: one screen of help, and a hint for each step."""

from gamenight.engine.life_style import view as v

HELP = """
# The idea
One player is the candidate. They secretly rank four pictures against a question. \
Everyone else guesses that order. Talk about why: it is half the game.
# A round
1. The candidate draws a question, puts back one of five pictures, and may turn up to three over.
2. Everyone types an order, best answer first: a d c b, then Enter. Backspace undoes. \
Arrows and Space work too, and so does the mouse.
3. The guessers reveal one by one, and the candidate last.
4. Each marker in the same place as the candidate's moves you one field.
# Advanced rules
- ♥ Type a fifth letter for your own favourite. Share it with anyone: +1.
- ★ Press 1 to 4 to put the joker on a place. Right: +1. Wrong: -1.
# Winning
The furthest figure wins, once everyone has had their turn or someone finishes. \
Under the track, ✓ is locked in, ○ is thinking and z is away. The z key zooms in.
"""


def hint(view: v.View, *, scoring: bool) -> str:
    mine = view.seat == view.candidate
    match view.phase:
        case _ if scoring:
            return "Each marker in the same place as the candidate's moves its owner one field."
        case v.Choosing() if mine:
            return "As candidate, you answer a question and the others try to read you."
        case v.Keeping() if mine:
            return "Only four are played. Put back the one that says least about you."
        case v.Turning() if mine:
            return "Each card has another picture on its back. You cannot peek first."
        case v.Placing() if mine:
            return "Be honest! Type the four letters, best answer first, like a d c b."
        case v.Placing():
            return "Guess the candidate's order, not your own. Bots have steady tastes."
        case v.Revealing():
            return "The guessers show their markers one by one. The candidate goes last."
        case _:
            return "Everyone takes a turn as candidate. The furthest figure wins."
