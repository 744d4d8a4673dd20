"""How to play Life Style on this screen."""

from gamenight.engine.words.message import say

HOW_TO_PLAY = say("""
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
Under the track, ✓ is locked in, ○ is thinking and z is away. \
The z key zooms in, l looks back at earlier rounds, and as candidate m says what the pictures mean \
to you. React with h, w, v or u.
""")
