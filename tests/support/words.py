"""Words as an English reader gets them."""

from gamenight.engine.words.language import ENGLISH

spell = ENGLISH.text
