"""A player who uses a presenter's controls, with no screen."""

from gamenight.engine.game.scene import Medium
from gamenight.engine.session.table_screen import ShownTable
from tests.support.evening import in_phase, play_until
from tests.support.words import spell


class Player(ShownTable):
    def __init__(self, session, medium=Medium.PAGE):
        super().__init__(session, medium)
        self.catch_up()

    @property
    def now(self):
        self.catch_up()
        return self.scene

    @property
    def offered(self):
        return [each for each in (*self.now.controls, *self.scene.buttons) if not each.why_not]

    def control(self, key_or_label):
        every = (*self.now.controls, *self.scene.buttons)
        return next(x for x in every if key_or_label in (x.key, spell(x.label, self.table.names)))

    def press(self, *keys_or_labels):
        for each in keys_or_labels:
            self.use(self.control(each))
        return self.now

    def wait(self, seconds):
        self.catch_up()
        self.session.clock.advance(seconds)
        return self.now


def placing(evening, **options):
    people = evening.table(first=0, **options)
    play_until(people, in_phase("Placing"))
    return people
