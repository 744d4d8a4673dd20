from gamenight.engine import games, play_out


def cautious(view, actions, rng):
    return actions[0]


game = games()["life-choice"]
end = play_out(game, [cautious, game.characters[0].choose], seed=1)
print(end.phase.winners, [traveller.life for traveller in end.travellers])
