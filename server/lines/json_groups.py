"""A group, as the JSON protocol tells it."""

from gamenight.engine.game.codec import Request
from gamenight.engine.group.group import Group
from gamenight.engine.group.results import ALL_TIME
from gamenight.engine.group.spreadsheet import results_as_csv
from gamenight.engine.session.in_group import InGroup
from gamenight.engine.session.view import watchers_view
from gamenight.engine.table.table import Table
from gamenight.engine.words.language import Language
from gamenight.server.lines import json_messages as m


def group_state(
    in_group: InGroup, prompt: str, commands: list[Request], questions: list[m.Question]
) -> m.GroupState:
    group, record = in_group.group, in_group.group.record
    here = {each.player for each in group.here}
    codes = {x.player: t.record.code for t in group.tables for x in t.record.seats if not x.left}
    return m.GroupState(
        name=record.name,
        invitation=record.invitation,
        members=[
            m.Member(x.name, x.is_leader, x.player in here, codes.get(x.player))
            for x in record.members
        ],
        tables=list(map(_table, group.tables)),
        standings=_standings(group, record.season),
        season=record.season,
        game=group.game.key,
        options=group.options,
        claims=[x.claims for x in group.present if x.claims and in_group.is_leader],
        prompt=prompt,
        commands=commands,
        confirmations=questions,
    )


def group_results(in_group: InGroup, language: Language) -> m.GroupResults:
    in_group.check_is_a_member()
    group, leads, text = in_group.group, in_group.is_leader, language.text
    knows = [
        m.Knows(group.name_of(who), group.name_of(whom), topic, tally.right, tally.out_of)
        for topic, pairs in group.results.knows.items()
        for (who, whom), tally in pairs.items()
        if topic
    ]
    dilemmas = []
    for dilemma, chosen in group.results.dilemmas(group.record.started_all):
        names = ([*map(group.name_of, chosen.get(n, ()))] for n in range(len(dilemma.answers)))
        answers = [
            m.Answer(text(label.words), len(who), who if leads else None)
            for label, who in zip(dilemma.answers, names, strict=True)
        ]
        dilemmas.append(m.Dilemma(text(dilemma.title.words), answers))
    csv = results_as_csv(group, language) if leads else None
    return m.GroupResults(_standings(group, ALL_TIME), knows, dilemmas, csv)


def _standings(group: Group, season: int) -> list[m.Standing]:
    ranked = group.results.standings(season)
    return [m.Standing(group.name_of(who), x.rating, x.games, x.wins) for who, x in ranked]


def _table(table: Table) -> m.GroupTable:
    shown = watchers_view(table)
    awaited = [shown.names[seat] for seat in shown.waiting]
    known_by = shown.code, shown.number or None, shown.game.key
    return m.GroupTable(*known_by, shown.status, shown.paused, shown.names, awaited, table.progress)
