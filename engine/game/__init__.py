"""The contract that every game meets, and what a game is made of."""
