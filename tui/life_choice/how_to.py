"""What teaches Life Choice: one screen of help, and a hint for each step."""

from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.view import View

HELP = """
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
Number keys choose, Space rolls or passes, and m shows the whole map.
"""


def hint(view: View, *, my_move: bool) -> str:
    match view.phase:
        case _ if not my_move:
            return "It is not a race: the most Life Points ♥ at the end of the road wins."
        case m.Eating():
            return "You eat every turn. A double lasts two turns, or earns 2♥ as a gift."
        case m.Asking():
            return "Giving is the best way to earn Life Points, if you can spare the food."
        case m.Forking():
            return "The long road has more food, but more days to feed. Starving? Try a dash."
        case m.Facing() if view.encounter and view.encounter.by_die:
            return "The card shows what each face of the die will do."
        case m.Facing():
            return "Kindness costs food and earns Life Points. Cruelty costs Life Points."
        case m.Paying():
            return "Any card will do, so this is a good time to lose tainted food."
        case m.Challenging():
            return "A challenge is an even gamble. You never have to make one."
        case _ if view.hungry:
            return "Hunger halves your roll. Reach a ♦ tile to eat tomorrow."
        case _:
            return "Green ♦ tiles hold food. On ☻ you meet someone, and on ⌂ you search a place."
