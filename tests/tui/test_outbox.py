"""A terminal on a slow link is sent how things stand, not how they got there."""

import pyte

from gamenight.tui.terminal.abilities import RECEIPT
from gamenight.tui.terminal.outbox import Outbox
from tests.support.clock import StillClock


class Link:
    def __init__(self):
        self.sent, self.confirmed, self.clock = "", 0, StillClock()
        self.outbox = Outbox(self.clock, self.write, str)
        self.outbox.ask("\x1b[c")
        self.confirm()

    def write(self, codes):
        self.sent += codes

    def paint(self, letter, rows=range(100), column=1, width=320):
        self.write(
            self.outbox.frame("".join(f"\x1b[{y + 1};{column}H{letter * width}" for y in rows))
        )

    def confirm(self):
        while self.confirmed < self.sent.count(RECEIPT):
            self.confirmed += 1
            self.outbox.receipt()

    def lines(self):
        pyte.Stream(screen := pyte.Screen(321, 100)).feed(self.sent)
        return [line.rstrip() for line in screen.display]


def test_frames_that_were_overtaken_are_never_sent_and_the_screen_ends_up_right():
    link = Link()
    for letter in "abcdefghij":
        link.paint(letter)
    link.paint("!", rows=[5], column=3, width=2)
    link.confirm()
    assert link.lines() == [f"jj{'!!' if y == 5 else 'jj'}{'j' * 316}" for y in range(100)]
    assert len(link.sent) < 2.2 * 320 * 100


def test_the_answer_to_a_key_does_not_wait_behind_pictures():
    link = Link()
    while link.outbox.room_for_pictures > 0:
        link.outbox.picture("\0" * 1000)
    assert len(link.sent) < 30_000
    link.paint("k", rows=[0])
    assert link.lines()[0] == "k" * 320


def test_a_lost_receipt_does_not_freeze_the_screen():
    link = Link()
    for letter in "ab":
        link.paint(letter)
    link.clock.advance(120)
    assert set(link.lines()) == {"b" * 320}


def test_a_link_is_slow_if_it_stays_behind_and_not_if_it_pauses_once():
    paused, slow = Link(), Link()
    paused.paint("a", rows=range(300))
    paused.clock.advance(4)
    paused.confirm()
    for _ in range(8):
        slow.paint("a", rows=range(300))
        slow.clock.advance(0.5)
        slow.outbox.receipt()
    assert (paused.outbox.is_slow, slow.outbox.is_slow) == (False, True)
