"""Playing a game at random, with the rules of the contract checked at every move."""
