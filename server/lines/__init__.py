"""Play in lines of text: sentences for people, JSON for programs."""
