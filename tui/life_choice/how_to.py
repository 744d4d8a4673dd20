"""How to play Life Choice on this screen."""

from gamenight.engine.words.message import say

HOW_TO_PLAY = say("""
# The idea
Walk to the end of the road. When all have arrived, the most Life Points ♥ wins. It is not a race.
# A turn
1. Eat a Food card. A double feeds you twice. Tainted food costs 1♥.
2. With no food, others may donate. If nobody does, lose 1♥ and walk slowly.
3. Roll and walk. At a fork, the long road has more food. The short one has more danger, \
but fewer days to feed.
4. ♦ is food. ☻ is a human encounter and ⌂ a location: each shows its odds.
5. Within 2 steps of someone, you may challenge them for food or 1♥.
# Earning Life Points
Donate a single (+1♥) or a double (+2♥) to a hungry traveller. Share with the old guy (+1♥). \
Feed the dog (+2♥).
# On screen
Beside each name are Life Points ♥ and Food cards ♦, with ½ for half-eaten food. \
Number keys choose, Space rolls or passes, m shows the whole map, and l the log. \
At the end, s shows each story whole, and who chose what. \
While others move, a number or r gets your next turn ready, or takes it back. \
React with h, w, v or u.
""")
