"""What nobody holds any more is in no table, no link and no byte of the data folder."""

from contextlib import suppress
from random import Random

import pytest

from gamenight.engine import Refusal
from gamenight.engine.art.art import Jpeg, Photo
from gamenight.engine.life_style.rules.side_actions import Guess
from gamenight.engine.session import commands as c
from gamenight.engine.session.table_menus import TableMenus
from tests.support.evening import NAMES, Evening, finish, in_phase, move, play_until, seen
from tests.support.fuzz import SHIFT
from tests.support.words import spell


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


def photo_marked(mark, size=1500):
    """Every page of the database that holds a part of it holds its mark."""
    return Jpeg.of(mark.encode() * (size // len(mark)))


def with_photos(evening, count=6, size=1500):
    ann, ben, _ = people = evening.table(start=False, rounds=12, finish=60)
    ann.do(c.SetSharing())
    for number in range(count):
        ben.add_photo(photo_marked(f"<ben's {number}>", size), "")
    return people


def photos_dealt(person):
    pictures = (x for result in seen(person).match.view.results for x in result.pictures)
    return [each for each in pictures if isinstance(each.art, Photo)]


class Party:
    """People who do things at random, and a note of who holds what, kept apart from the engine."""

    def __init__(self, folder, seed):
        self.folder, self.rng = folder, Random(seed)
        self.brought, self.histories, self.dealt = {}, {name: set() for name in NAMES[:4]}, {}
        self.marks, self.finished, self.walked_out = {}, set(), set()
        self.was_blanked = False
        self.open_the_doors()

    def open_the_doors(self):
        self.evening = Evening(self.folder / "db", seed=self.rng.randrange(1000))
        self.people = {name: self.evening.session(name) for name in self.histories}
        self.tv = self.evening.session("tv")

    @property
    def table(self):
        return next(iter(self.evening.lobby), None)

    def step(self):
        name, rng = self.rng.choice(list(self.people)), self.rng
        weights = {
            self.come: 12, self.bring: 8, self.play: 10, self.host: 8, self.leave: 2,
            self.erase: 3, self.withdraw: 1, self.restart: 0.3, self.everyone_erases: 0.7,
            self.erase_one: 1,
        }  # fmt: skip
        with suppress(Refusal):
            rng.choices(list(weights), list(weights.values()))[0](name, self.people[name])
        self.evening.clock.advance(5)
        if self.table:
            self.note_an_ending()
        else:
            self.brought.clear()

    def come(self, name, person):
        if not self.table:
            person.do(c.New("life-style", {"rounds": 2}))
            person.do(c.SetSharing())
        self.tv.do(c.Watch(code := self.table.record.code, tv=True))
        person.do(self.rng.choice((c.Join, c.Join, c.Join, c.Watch))(code))
        if person.at_table.seats:
            self.walked_out.discard(name)

    def bring(self, name, person):
        self.marks[mark := f"<mark {len(self.marks)}>"] = name
        if self.rng.random() < 0.3:
            person.do(c.AddQuestion(f"Why {mark}?"))
        else:
            person.add_photo(photo_marked(mark, self.rng.choice((300, 9000))), mark)
        self.brought[mark] = name

    def withdraw(self, name, person):
        if person.at_table and (theirs := [k for k, v in self.brought.items() if v == name]):
            (found,) = (x for x in self.table.record.brought if theirs[0] in x.text)
            person.do(c.Withdraw(found.id, everything := self.rng.random() < 0.5))
            for mark in theirs if everything else theirs[:1]:
                del self.brought[mark]
                self.blank({mark}, self.dealt)

    def blank(self, marks, matches):
        for match in matches:
            self.was_blanked |= bool(self.dealt.get(match, set()) & marks)
            self.dealt[match] = self.dealt.get(match, set()) - marks

    def all_of(self, name):
        return {mark for mark, owner in self.marks.items() if owner == name}

    def host(self, name, person):
        person.do(self.rng.choice((*[c.Start()] * 6, c.Reopen(), c.EndGame())))
        self.walked_out.clear()

    def play(self, name, person):
        for _ in range(12):
            if not self.table or self.table.status != "playing":
                return
            table, seat = self.table, self.table.match.waiting[0]
            match, before = table.record.match, self.marks_in_game(table.record.match)
            table.act(seat, self.rng.choice(table.match.actions(seat)))
            new = self.marks_in_game(match) - before
            assert new <= self.brought.keys(), "only these may be dealt"
            self.dealt[match] = self.dealt.get(match, set()) | new

    def note_an_ending(self):
        table = self.table
        if table.status == "over" and (match := table.record.match) not in self.finished:
            self.finished.add(match)
            seated = {holder.name.lower() for holder in table.record.seats}
            for holder in seated - self.walked_out:
                self.histories[holder].add(match)

    def marks_in_game(self, match):
        moves = b"".join(self.evening.journal.moves(match))
        return {mark for mark in self.marks if mark.encode() in moves}

    def leave(self, name, person):
        person.do(c.Leave())

    def erase(self, name, person):
        holders = self.table.record.seats if self.table else ()
        if any(holder.left and holder.name.lower() == name for holder in holders):
            self.walked_out.add(name)
        person.do(c.EraseHistory())
        self.histories[name].clear()
        self.blank(self.all_of(name), self.dealt)
        self.brought = {mark: owner for mark, owner in self.brought.items() if owner != name}

    def erase_one(self, name, person):
        for seen_game in person.history()[:1]:
            person.do(c.EraseGame(match := seen_game.summary.id))
            self.histories[name].discard(match)
            table = match.partition("-")[0]
            self.blank(self.all_of(name), [each for each in self.dealt if each.startswith(table)])
            if self.table and self.table.record.id == table:
                self.brought = {mark: who for mark, who in self.brought.items() if who != name}

    def everyone_erases(self, *_):
        leaving = self.rng.random() < 0.5
        for name, person in self.people.items():
            if leaving and person.at_table:
                self.leave(name, person)
            self.erase(name, person)

    def restart(self, *_):
        self.evening.close()
        self.open_the_doors()

    def check(self):
        held_games = set().union(*self.histories.values())
        for match in self.finished:
            assert bool(self.evening.journal.finished_game(match)) == (match in held_games)
        if self.table and self.table.status == "playing":
            assert {m.name.lower() for m in self.table.record.seats} - self.walked_out
            held_games.add(self.table.record.match)
        held = set(self.brought).union(*(self.dealt.get(match, ()) for match in held_games))
        disk = on_disk(self.folder)
        assert {mark for mark in self.marks if mark.encode() in disk} == held
        views = repr([each.view() for each in (*self.people.values(), self.tv)])
        assert {mark for mark in self.marks if mark in views} <= held


@pytest.mark.parametrize("seed", range(10))
def test_after_any_evening_just_what_somebody_holds_is_kept(tmp_path, seed):
    party = Party(tmp_path, seed + SHIFT)
    for _ in range(250):
        party.step()
        party.check()
    assert party.finished
    assert party.was_blanked


def test_nothing_that_was_brought_is_dealt_while_the_host_has_that_off(evening):
    ann, *_ = people = with_photos(evening)
    for sharing in (False, True):
        ann.do(c.SetSharing(sharing))
        ann.do(c.Start())
        finish(people)
        assert bool(photos_dealt(ann)) == sharing


def test_the_host_removes_all_that_one_guest_brought(evening):
    ann, _, cy = with_photos(evening)
    cy.do(c.AddQuestion("Which would you miss?"))
    (brought,) = (
        each for each in TableMenus(ann).contributions() if spell(each.label) == "Brought along"
    )
    assert spell(brought.entries[-1].label) == "Remove all that Ben brought"
    assert not cy.allows(brought.entries[-1].request)
    ann.do(brought.entries[-1].request)
    assert [each.name for each in ann.at_table.table.record.brought] == ["Cy"]


def test_whoever_is_given_a_seat_can_erase_what_was_brought_from_it(evening):
    ann, ben, _ = with_photos(evening)
    ben.disconnect()
    (again := evening.session("again")).do(c.Watch(seen(ann).code))
    ann.do(c.GiveSeat(1, "Again"))
    again.do(c.EraseHistory())
    assert not ann.at_table.table.record.brought


def test_a_game_that_was_ended_leaves_the_disk_but_its_question_is_not_asked_again(evening):
    ann, *_ = people = evening.table(first=0)
    move(people, Random(0))
    match, question = seen(ann).match.id, seen(ann).match.view.phase.question
    ann.do(c.EndGame())
    assert not evening.journal.moves(match)
    ann.do(c.Start())
    assert question.id in ann.at_table.table.match.state.heard


def test_the_database_shrinks_when_photos_are_erased(tmp_path):
    _, ben, _ = with_photos(Evening(tmp_path / "db"), 20, 180_000)
    assert len(on_disk(tmp_path)) > 3_600_000
    ben.do(c.EraseHistory())
    assert len(on_disk(tmp_path)) < 200_000


def test_a_watcher_who_has_gone_takes_their_guesses_with_their_history(tmp_path):
    evening = Evening(tmp_path / "db")
    play_until(people := evening.table(), in_phase("Placing"))
    (watcher := evening.session("ann2")).do(c.Watch(seen(people[0]).code))
    for command in (Guess("DCAB"), c.Leave(), c.EraseHistory()):
        watcher.do(command)
    assert seen(people[0]).watchers_points == ()
    assert not any(b"DCAB" in path.read_bytes() for path in tmp_path.glob("db*"))
    evening.close()
