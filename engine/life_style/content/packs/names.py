"""What people call a pack's files, columns and categories, in the six languages.

These are part of the format. They are not read from the catalogues, so that a pack means the same
after a translation has been reworded.
"""

import re
import unicodedata
from collections.abc import Sequence

from gamenight.engine.life_style.rules import cards
from gamenight.engine.life_style.rules.cards import Category
from gamenight.engine.reading import sheet
from gamenight.engine.reading.spelling import by_letters, letters

_COLUMNS = {
    "question": "questions, Frage, Fragen, pregunta, preguntas, pytanie, pytania, 问题, 题目, 問題",
    "category": "categories, Kategorie, Kategorien, categoría, categorías, kategoria, 类别, 分类",
    "traits": "trait, Merkmale, Eigenschaften, rasgos, cechy, 特征, 特点",
    "reversed": "reverse, umgekehrt, invertida, invertido, inversé, inversée, odwrócone, 反向",
    "file": "file name, photo, picture, Datei, Dateiname, Foto, Bild, archivo, fichier, plik, "
    "zdjęcie, 文件, 文件名, 照片",
    "caption": "captions, Bildunterschrift, Beschriftung, leyenda, pie de foto, légende, podpis, "
    "说明, 标题",
    "original": "oryginał, 原文",
    "time": "timestamp, Zeitstempel, marca temporal, horodateur, sygnatura czasowa, 时间戳记, "
    "提交时间, start time, completion time, last modified time",
    "sender": "id, name, your name, username, email, email address, E-Mail-Adresse",
}
"""A web form adds `time` and `sender` to its answers."""
_FILES = {
    "questions": _COLUMNS["question"],
    "pictures": "captions, Bilder, imágenes, images, obrazki, zdjęcia, 图片",
    "translations": "Übersetzungen, traducciones, traductions, tłumaczenia, 翻译",
}
_CATEGORIES = {
    "environment": "Umwelt; Naturaleza; Environnement; Przyroda; 自然环境",
    "sports-play-fun": "Sport, Spiel, Spaß; Deporte, juego y ocio; Sports, jeux, loisirs; "
    "Sport i zabawa; 运动与玩乐",
    "jobs-technology": "Beruf & Technik; Trabajo y tecnología; Métiers et technologie; "
    "Praca i technika; 职业与科技",
    "living-life": "Wohnen & Leben; Casa y vida; Vie et quotidien; Dom i życie; 居家与人生",
    "situations": "Situationen; Situaciones; Sytuacje; 各种状况",
    "vacation": "Urlaub; Vacaciones; Vacances; Wakacje; 度假",
    "eat-drink": "Essen & Trinken; Comer y beber; À boire et à manger; Jedzenie i picie; 吃吃喝喝",
    "any category": "any; beliebig; egal; cualquiera; toutes; n’importe laquelle; dowolna; 任意",
}
_AND = ("and", "und", "y", "et", "i")


def _category_letters(name: str) -> str:
    return letters("".join(x for x in re.split(r"[\W_]+", name.casefold()) if x not in _AND))


_COLUMN_BY_NAME, _FILE_BY_NAME = by_letters(_COLUMNS), by_letters(_FILES)
_CATEGORY_BY_NAME = {
    _category_letters(name): category
    for category in (*cards.CATEGORIES, cards.ANY)
    for name in (category.name, *_CATEGORIES[category.key].split(";"))
}


def column_called(heading: str) -> str:
    """Its standard name, or nothing. `Question 3` and `Second question` are `question` too."""
    name = letters(heading)
    if _COLUMN_BY_NAME.get(re.sub(r"^(first|second|third)|\d+$", "", name)) == "question":
        return "question"
    return _COLUMN_BY_NAME.get(name, "")


def mentions_a_question(heading: str) -> bool:
    """As `Your question` does."""
    words = re.findall(r"[问問][题題]|[^\W_问問]+", heading[:200])
    return any(column_called(word) == "question" for word in words)


def is_a_form(headings: Sequence[str]) -> bool:
    """Its export has a timestamp. `Time, or money?` is only a question."""
    return any(column_called(x) == "time" and letters(x) != "time" for x in headings)


def sheet_called(stem: str) -> str:
    """`questions`, `pictures`, `translations` or nothing."""
    return _FILE_BY_NAME.get(letters(stem), "")


def category_called(name: str) -> Category | None:
    """A built-in one, or `ANY`."""
    return _CATEGORY_BY_NAME.get(_category_letters(unicodedata.normalize("NFC", name)))


class Layout(sheet.Layout):
    """What all of a pack's sheets have in common."""

    def is_a_column(self, heading: str) -> bool:
        return bool(column_called(heading))

    def is_a_section(self, heading: str) -> bool:
        return bool(category_called(heading))

    def is_a_form(self, headings: Sequence[str]) -> bool:
        return is_a_form(headings)
