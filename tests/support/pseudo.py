"""A language that is English with a mark on every letter, and longer by 40%.

It is made from the translators' catalogue, so English shows wherever they could not reach.
"""

import re
from copy import deepcopy
from functools import cache
from math import ceil
from string import ascii_letters

from gamenight.engine.words.language import Language
from tests.support.source import template

_MARKED = str.maketrans(ascii_letters, "åƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýžÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ")
_GAP_OR_WORD = re.compile(r"\{\w+\}|[A-Za-z]+")


def marked(english):
    """Words grow by their last letters, so that lines still break between them."""
    words = [each for each in _GAP_OR_WORD.findall(english) if each.isalpha()]
    owed, letters = ceil(0.4 * len(re.sub(r"\{\w+\}", "", english))), sum(map(len, words))

    def longer(found):
        nonlocal owed, letters
        if not (word := found[0]).isalpha():
            return word
        extra = round(owed * len(word) / letters)
        owed, letters = owed - extra, letters - len(word)
        return (word + word[-1].lower() * extra).translate(_MARKED)

    return _GAP_OR_WORD.sub(longer, english)


@cache
def pseudo():
    """Its lists and dates are Greek, which has no English letter either."""
    catalogue = deepcopy(template())
    for message in list(catalogue)[1:]:
        forms = message.id if message.pluralizable else None
        message.string = tuple(map(marked, forms)) if forms else marked(message.id)
    return Language("el", catalogue)
