"""What every screen stands on: the app, its themes, its sizes and its alarm."""
