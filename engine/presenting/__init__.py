"""What a game's presenter is given, and what it gives to every front end."""
