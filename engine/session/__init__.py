"""One session: its commands, and the screens that it is shown."""
