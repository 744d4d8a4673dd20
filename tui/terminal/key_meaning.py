"""What a key press means: on other layouts, from other terminals, and when it comes too late."""

import re
import unicodedata
from collections.abc import Callable
from math import inf

from textual import events

from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

_LETTERS, _DIGITS = "qwertyuiopasdfghjklzxcvbnm", "1234567890"
# Each layout's keys, in the order of the line that it stands under. A space is left alone.
_LAYOUTS = {
    _LETTERS: (
        "йцукенгшщзфывапролдячсмить",  # Russian and Belarusian
        "           і              ",  # Ukrainian, where it differs
        " ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
        "  קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
        "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",  # Arabic
        "            ی      ظطز ذدپ",  # Persian, where it differs
        "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",  # Korean
    ),
    _DIGITS: (
        "&é\"'(-è_çà",  # French
        "+ěščřžýáí ",  # Czech
    ),
}
_BY_POSITION = {
    theirs: ours
    for keys, layouts in _LAYOUTS.items()
    for layout in layouts
    for theirs, ours in zip(layout, keys, strict=True)
    if theirs != " "
}
_MODIFIER = re.compile(
    r"(.*\+)?((left|right)_\w+(?<!bracket)(?<!parenthesis)|iso_level.*|\w+_lock)"
)
_ALIASES = {"ctrl+j": "enter", "ctrl+h": "backspace", "f1": "question_mark"}
_UP_AND_DOWN = {"j": "down", "k": "up", "tab": "down", "shift+tab": "up"}
_ALWAYS_HEARD = ("escape", "ctrl+c")
_A_PAUSE_IN_TYPING = 1.5


class KeyMeaning:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._last, self._stale_until = now, "", -inf

    def drop_the_rest(self) -> None:
        """What was being typed is no longer wanted. Its keys are dropped to a pause, or Enter."""
        self._stale_until = self._now() + _A_PAUSE_IN_TYPING

    def of(self, event: events.Key, *, typing: bool) -> events.Key | None:
        """Raises `Refusal` for a letter that could be no key of ours."""
        last, self._last, name = self._last, event.key, _ALIASES.get(event.key, event.key)
        if (last == "enter" and event.key in ("ctrl+j", "ctrl+@")) or _MODIFIER.fullmatch(name):
            return None  # Some terminals send CR LF or CR NUL, and kitty reports Shift by itself.
        if self._now() < self._stale_until and name not in _ALWAYS_HEARD:
            self._stale_until = -inf if name == "enter" else self._now() + _A_PAUSE_IN_TYPING
            return None
        if name != event.key:
            return events.Key(name, None)
        if not typing and name in _UP_AND_DOWN:
            return events.Key(_UP_AND_DOWN[name], None)
        if typing or not event.is_printable or not event.character:
            return event
        key = _as_on_ours(event.character)
        if key.isalpha() and not key.isascii():
            why = say(
                "{typed} is not a key here. "
                "Switch to a Latin layout, or click a key in the footer.",
                typed=quoted(event.character),
            )
            raise Refusal(why)
        if key in _UP_AND_DOWN:
            return events.Key(_UP_AND_DOWN[key], None)
        return events.Key(key, key) if key.isalnum() and len(key) == 1 else event


def _as_on_ours(character: str) -> str:
    character = character.lower()
    if character.isdecimal():
        return str(int(character))
    return _BY_POSITION.get(character) or unicodedata.normalize("NFKC", character)
