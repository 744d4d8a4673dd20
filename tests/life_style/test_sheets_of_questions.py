"""Questions are read from bytes, however they were kept, and all that is not used is named."""

import io
from contextlib import suppress
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from gamenight.engine import Refusal
from gamenight.engine.life_style.content.packs import names
from gamenight.engine.life_style.content.packs.questions import read_questions
from gamenight.engine.life_style.rules.cards import CATEGORIES
from gamenight.engine.words.languages import language_of
from gamenight.engine.words.text import clean
from tests.support.fuzz import mutations
from tests.support.sheets import workbook

TWO = ["Which is Monday?", "Rain, or sun?"]


def read(data, name="a.csv"):
    data = data.encode() if isinstance(data, str) else data
    notes = []
    return [each.text for each in read_questions(data, name, notes)], notes


@pytest.mark.parametrize(
    "sheet",
    [
        "question\n{}\n{}",
        'question\n"{}"\n"{}"\n',
        "Our questions\n{}\n{}",
        "Party\nquestion\n{}\n{}",
        "{}\n{}\n",
        "```csv\nquestion\n{}\n{}\n```",
        "question;;\n{};;\n{};;",
        "Questions\n\nKategorie;Frage\nUrlaub;{}\nUrlaub;{}",
        'Timestamp,Your question\n6/4/2026 17:28:12,{}\n6/4/2026 17:29:00,"{}"',
        "Zeitstempel;Name;Was willst du wissen?\n1;Ann;{}\n2;Ben;\n3;Cy;{}",
        "Who;Which question would you ask\nAnn;{}\nBen;{}",
        "question 1;Question 2;question 3\n{};;{}",
        "Categoría\tPregunta\nx\t{}\nx\t{}",
        "CATEGORIE;QUESTION\nx;{}\nx;{}",
        "Kategoria;Twoje pytanie\nx;{}\nx;{}",
        'Timestamp,What\'s your name?,What would you like to ask?\n1,Ann,{}\n2,Ben,"{}"',
        "Timestamp;Any questions for the host?;Your question\n1;Dogs?;{}\n2;no;{}",
        'Timestamp, Who are you?, What would you ask?\n1, Ann, {}\n2, Ben, "{}"',
        "sep=;\nTimestamp;Who are you?;What would you ask?\n1;Ann;{}\n2;Ben;{}",
        "Time;What would you ask?\n1;{}\n2;{}",
        "No.;Question\n1;1. {}\n2;- {}",
        "1;{}\n2;{}",
        "Questions;\n1;{}\n2;{}",
        "Questions;\nVacation;Eat & Drink\n{};{}",
        "Vacation\n{}\n{}",
        "类别;你的问题\nx;{}\nx;{}",
    ],
)
def test_a_sheet_gives_its_questions_whatever_its_headings(sheet):
    assert read(sheet.format(*TWO))[0] == TWO


@pytest.mark.parametrize("line", ["Email, or letter?", '"Home" means what?', "Why; a question?"])
def test_in_one_column_the_whole_line_is_the_question(line):
    assert read(f"question\n{line}\nWhy?\n") == ([line, "Why?"], [])


def test_a_question_that_starts_like_a_header_is_asked():
    lines = ["Time, or money?", "Rain, or sun?"]
    assert read("\n".join(lines)) == (lines, [])


def test_a_sheet_from_an_old_mac_keeps_its_letters():
    lines = ["Was würde Oma wählen?", "Was wäre dein größter Spaß?"]
    assert read("\r".join(["question", *lines]).encode("mac_roman"))[0] == lines


@pytest.mark.parametrize("columns", ["question,reverse\nWhy?,yes", "Frage;umgekehrt\nWarum?;JA"])
def test_a_question_is_reversed_in_any_language(columns):
    assert [each.reversed for each in read_questions(columns.encode(), "a.csv", [])] == [True]


@pytest.mark.parametrize("code", ["en", "de", "es", "fr", "pl", "zh"])
def test_a_category_is_known_by_the_name_that_players_see(code):
    shown = [language_of(code).text(each.words) for each in CATEGORIES]
    assert tuple(names.category_called(name.upper()) for name in shown) == CATEGORIES


@pytest.mark.parametrize(
    "text",
    [
        "1. {}\n2) {}",
        "Our questions\n\n- {}\n• {}",
        "Our questions\n{}\n{}",
        "Here you go!\n# Food\n1. **{}**\nWork:\n* {}",
        "[4/6/26, 17:28:12] Ann: {}\n[4/6/26, 17:29:00] Ben: {}",
        "1\ufe0f\u20e3 {}\n(2) {}",
        "Who knows Anna best?\n\n1. {}\n2. {}",
        "Anna, [04.06.2026 17:28]\n{}\n\nBob, [04.06.2026 17:29]\n{}",
        "4/6/26, 17:28 - Ann: {}\n4/6/26, 17:29 - Ben: haha\n4/6/26, 17:29 - Ben: {}",
        "o\t{}\n\uf0b7\t{}",
        "👉 {}\n#2 {}",
        "**3.** {}\nQ5: {}",
        "**1. {}**\n**Question 2:** {}",
        "1. Which\n   is Monday?\n2. Rain,\nor sun?",
        "category\tquestion\nany\t{}\nany\t{}",
    ],
)
def test_a_pasted_list_gives_only_its_questions(text):
    assert read(text.format(*TWO), "a.txt")[0] == TWO


@pytest.mark.parametrize(
    "lines",
    [
        ["Rank these by smell.", "Why?", "How?"],
        ["Best for a Monday", "Worst for a date"],
        ["1. Mai oder Ostern?", "1.5 kg of which?", "-5 degrees: where?"],
    ],
)
def test_what_only_looks_like_a_title_or_a_mark_is_asked(lines):
    assert read("\n".join(lines), "a.txt") == (lines, [])


def test_every_visible_tab_is_read_and_the_others_are_named():
    tabs = {
        "Draft": [["question"], ["A draft?"]],
        "Food": [["Party"], ["question", None, "author"], [TWO[0], "stray", "Ann"]],
        "Work": [[TWO[1]]],
        "Costs": [["Crisps", 2]],
    }
    found, notes = read(workbook(tabs, hidden=["Draft"]), "a.xlsx")
    assert found == TWO
    assert [note.partition(" The known")[0] for note in notes] == [
        "a.xlsx: passed over the hidden tab “Draft”.",
        "a.xlsx, tab “Food”, row 1: passed over the heading “Party”.",
        "a.xlsx, tab “Food”: passed over column 2, with no heading.",
        "a.xlsx, tab “Food”: passed over the column “author”.",
        "a.xlsx, tab “Costs”: passed over, since no header row has a column called question.",
    ]


def test_a_title_in_a_list_is_named():
    assert "a.txt, line 1: “Ours” is taken for a title" in read("Ours\n- Why?", "a.txt")[1][0]


@pytest.mark.parametrize(("length", "limit"), [(141, "140"), (1001, "1,000")])
def test_one_long_answer_is_named_and_the_others_play(length, limit):
    found, notes = read(f"Timestamp;Your question\n1;{TWO[0]}\n2;{'x' * length}\n3;{TWO[1]}")
    assert found == TWO
    assert any("row 3" in note and f"{limit} characters" in note for note in notes)


def test_columns_that_are_chosen_by_a_guess_are_named():
    found, notes = read("Timestamp;Your question;Another question?\n1;{};{}".format(*TWO))
    assert found == TWO
    assert "from the column “Your question” and the column “Another question?”" in notes[0]


def test_a_comma_in_a_sheet_with_no_header_never_cuts_a_question():
    with pytest.raises(Refusal, match="no header row"):
        read("1,Rain, or sun?\n2,Why?\n3,How?")


def edited(rows, edit):
    book = openpyxl.load_workbook(io.BytesIO(workbook({"A": rows})))
    edit(book["A"])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_a_merged_category_counts_in_each_of_its_rows():
    rows = [["category", "question"], ["Trips", "Why?"], [None, "How?"], [], [None, "Who?"]]
    found = read_questions(edited(rows, lambda tab: tab.merge_cells("A2:A4")), "a.xlsx", [])
    assert [each.category for each in found] == ["Trips", "Trips", ""]


def test_hidden_rows_and_columns_are_named_and_not_asked():
    def hide(tab):
        tab.row_dimensions[3].hidden = tab.column_dimensions["B"].hidden = True

    rows = [["question", "question 2"], [TWO[0], "Rude?"], ["Ruder?"], [TWO[1]]]
    found, (row, column) = read(edited(rows, hide), "a.xlsx")
    assert found == TWO
    assert "row 3: passed over, since it is hidden" in row
    assert "“question 2” and all else in hidden columns" in column


@pytest.mark.parametrize("formula", ['=A2&" now"', "#REF!"])
def test_a_formula_with_no_result_costs_only_its_row(formula):
    rows = [["question", "length"], [TWO[0], "=LEN(A2)"], [formula], [TWO[1]]]
    found, notes = read(workbook({"A": rows}), "a.xlsx")
    assert found == TWO
    assert "row 3: passed over, since a formula has no result" in notes[0]


def test_a_formula_gives_its_saved_result():
    row = '<row r="{0}"><c r="A{0}" t="str"><f>B1</f><v>{1}</v></c></row>'
    assert read(with_rows((row.format(2, "Why?") + row.format(3, "")).encode()), "a.xlsx") == (
        ["Why?"],
        [],
    )


def with_rows(xml):
    """A workbook whose one tab has this XML after its header."""
    with ZipFile(io.BytesIO(workbook({"A": [["question"]]}))) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    with ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(b"</sheetData>", xml + b"</sheetData>"))
    return saved.getvalue()


def test_a_row_far_down_a_workbook_is_read():
    row = b'<row r="15000"><c r="A15000" t="inlineStr"><is><t>Why?</t></is></c></row>'
    assert read(with_rows(row), "a.xlsx")[0] == ["Why?"]


PAST_A_LIMIT = {
    "2 MB": ("a.csv", lambda: "x" * 2**22),
    "20,000 lines": ("a.txt", lambda: "\n" * 20_001),
    "100 columns": ("a.csv", lambda: "category,question\n" + "x," * 101),
    "1,000 characters": ("a.txt", lambda: "é" * 1001),
    "2000 questions": ("a.txt", lambda: "Why?\n" * 2001),
    "10,000 merged cells": ("a.xlsx", lambda: with_rows(b'<mergeCell ref="A1"/>' * 10_001)),
    "50 tabs": ("a.xlsx", lambda: workbook({str(n): [] for n in range(51)})),
    "30,000 filled cells": ("a.xlsx", lambda: with_rows(b"<row><c><v>1</v></c></row>" * 30_001)),
    "500,000 XML elements": ("a.xlsx", lambda: with_rows(b"<a>" * 500_001)),
    "2,000,000 cells": ("a.xlsx", lambda: with_rows(b'<row><c r="XFD2"/></row>' * 200)),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_sheet_past_a_limit_is_refused_with_that_limit(limit):
    name, make = PAST_A_LIMIT[limit]
    with pytest.raises(Refusal, match=f"the limit of {limit}"):
        read(make(), name)


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.xlsx"])
def test_any_bytes_are_read_or_refused(name):
    text = "Timestamp,Your question\n1. Café?,Why?\n".encode()
    for data in mutations(with_rows(b"") if name == "a.xlsx" else text, Random(name), 60):
        with suppress(Refusal):
            assert all(each and each == clean(each) for each in read(data, name)[0])
