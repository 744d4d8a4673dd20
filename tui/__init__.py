"""The screens. They know a seat's handle on a table, and never a game's state."""
