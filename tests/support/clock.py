"""A clock that moves only when a test says so."""

from dataclasses import dataclass


@dataclass(eq=False)
class Timer:
    due: float
    callback: object
    pending: list

    def cancel(self):
        if self in self.pending:
            self.pending.remove(self)


class StillClock:
    def __init__(self):
        self.seconds = 0.0
        self.pending = []

    def now(self):
        return self.seconds

    def date(self):
        return 1_800_014_400 + self.seconds

    def later(self, seconds, callback):
        self.pending.append(timer := Timer(self.seconds + seconds, callback, self.pending))
        return timer

    def advance(self, seconds):
        end = self.seconds + seconds
        while due := [timer for timer in self.pending if timer.due <= end]:
            timer = min(due, key=lambda each: each.due)
            timer.cancel()
            self.seconds = max(self.seconds, timer.due)
            timer.callback()
        self.seconds = end
