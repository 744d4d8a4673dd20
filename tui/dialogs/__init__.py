"""The page that every screen is, and the dialogs that any screen or board may open."""
