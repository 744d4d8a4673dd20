"""Words as values, the languages that they become text in, and the cleaning of people's text."""
