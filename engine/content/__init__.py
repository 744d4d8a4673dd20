"""Reading the box, packs and roads from files, and composing pictures."""
