"""The rules and the stored games owe nothing to the English, or to the order of a card's lines."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial

import pytest

from tests.support.process import ROOT, SAMPLES
from tests.support.pseudo import marked

TEXT_COLUMN = {"questions": 2}


def reworded(source):
    tree = ast.parse(source)
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(call.func, "id", "")
        for text in call.args[:2] if name in ("say", "say_count", "say_in") else ():
            text.value = marked(text.value)
    return ast.unparse(tree)


def rewrite(path, change):
    path.write_text(change(path.read_text("utf-8")), "utf-8")


def reworded_and_reordered(cards):
    def turned_round(card):
        head, *outcomes = card.split("[[card.outcome]]")
        return "[[card.outcome]]".join((head, *reversed(outcomes)))

    words = re.compile(r'(?m)^(?!id|deck|die|road|friend|enemy|\S*backdrop)(\S+ = )(".*")')
    cards = words.sub(lambda line: line[1] + re.sub(r"e(?!\w*})", "é", line[2]), cards)
    return "[[card]]".join(map(turned_round, cards.split("[[card]]")))


def reword_the_box(engine):
    for path in engine.glob("life_choice/content/box/*-cards.toml"):
        rewrite(path, reworded_and_reordered)
    for name, texts in (
        ("life_choice/content/box/dishes.toml", r'(?:name|in_a_sentence) = "([^"]+)"'),
        ("life_style/content/box/bots.toml", r'"(\w[^"\n]*[.?])"'),
    ):
        mark = partial(re.sub, texts, lambda x: x[0].replace(f'"{x[1]}"', f'"{marked(x[1])}"'))
        rewrite(engine / name, mark)
    for path in engine.glob("life_style/content/box/*.csv"):
        cell = re.compile(rf"(?m)^((?:[^|]*\|){{{TEXT_COLUMN.get(path.stem, 1)}}})([^|\n]*)")
        rewrite(path, lambda text, cell=cell: cell.sub(lambda x: x[1] + marked(x[2]), text))


def outcomes(scratch, **environment):
    scratch.mkdir()
    command = [sys.executable, ROOT / "tests/support/outcomes.py", SAMPLES, scratch]
    return json.loads(subprocess.check_output(command, env=os.environ | environment))


@pytest.mark.slow
def test_rewording_everything_and_reordering_every_card_changes_no_game(tmp_path):
    engine = shutil.copytree(ROOT / "engine", tmp_path / "other/gamenight/engine")
    for path in engine.rglob("*.py"):
        rewrite(path, reworded)
    reword_the_box(engine)

    ours = outcomes(tmp_path / "ours")
    theirs = outcomes(tmp_path / "theirs", PYTHONPATH=str(tmp_path / "other"))
    assert (ours["said"], theirs["said"]) == (
        ["Life Choice", "fed"],
        [marked("Life Choice"), "eaten"],
    )
    assert len(ours["outcomes"]) > 30
    assert theirs["outcomes"] == ours["outcomes"]
