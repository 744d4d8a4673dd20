"""What people call the columns of a sheet of cards, in the six languages.

These are part of the format. They are not read from the catalogues, so that a sheet means the same
after a translation has been reworded.
"""

from collections.abc import Sequence

from gamenight.engine.reading.spelling import by_letters, letters

COLUMNS = {
    "title": "card, card title, Titel, Karte, título, carta, titre, carte, tytuł, karta, "
    "标题, 卡牌",
    "telling": "tellings, story, situation, text, description, scenario, dilemma, Erzählung, "
    "Geschichte, Beschreibung, relato, historia, situación, texto, récit, histoire, texte, "
    "opowieść, sytuacja, opis, tekst, 故事, 情境, 描述",
    "answer": "answers, choice, option, Antwort, Antworten, Wahl, respuesta, respuestas, opción, "
    "réponse, réponses, choix, odpowiedź, odpowiedzi, wybór, 答案, 回答, 选项",
    "food": "Essen, Nahrung, Proviant, comida, nourriture, vivres, jedzenie, żywność, 食物",
    "life": "life points, Leben, Lebenspunkte, vida, puntos de vida, vie, points de vie, życie, "
    "punkty życia, 生命, 生命值, 生命点",
    "everyone": "for everyone, everybody, all, alle, für alle, todos, para todos, tous, pour tous, "
    "wszyscy, dla wszystkich, 所有人, 每个人",
    "emoji": "emojis, art, emotka, 表情, 表情符号",
    "backdrop": "background, Hintergrund, fondo, décor, tło, 背景",
}
OF_AN_ANSWER = ("answer", "food", "life")
ENDINGS = ("", " 2", " 3", " 4", " 5", " 6")
"""Those of an answer's columns, where a row has several answers."""

_BY_NAME = by_letters(COLUMNS)
_BY_NAME |= {
    name + mark: key + ending
    for name, key in _BY_NAME.items()
    if key in OF_AN_ANSWER
    for marks in ("123456", "abcdef", "一二三四五六")
    for mark, ending in zip(marks, ENDINGS, strict=True)
}


def columns_called(headings: Sequence[str]) -> list[str]:
    """Each one's standard name, or nothing. `Antwort B` is `answer 2`."""
    return [_BY_NAME.get(letters(each), "") for each in headings]
