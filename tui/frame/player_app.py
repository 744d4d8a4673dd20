"""What every screen can count on from its app: a session, keys in order, and notices."""

import asyncio
from base64 import b64encode
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.driver import Driver
from textual.message import Message
from textual.widgets import Input

from gamenight.engine.game.controls import Confirmation, Control
from gamenight.engine.game.scene import Medium
from gamenight.engine.session.mover_first import MoverFirst
from gamenight.engine.session.screen import Facts, Screen
from gamenight.engine.session.screens import Screens
from gamenight.engine.session.session import Session
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import Words, joined, say
from gamenight.engine.words.refusal import Refusal
from gamenight.tui.frame.alarm import Alarm, RedrawQueue
from gamenight.tui.frame.local_controls import LocalControls
from gamenight.tui.frame.sizes import is_too_small
from gamenight.tui.frame.theme import BAD, EVENING, Palette, theme_of, variables_of
from gamenight.tui.terminal.abilities import CELL_SIZE, RECEIVED, Abilities
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.terminal.display import Display, reduced, reducing
from gamenight.tui.terminal.internals import GuestApp, LaidOutOnce
from gamenight.tui.terminal.key_meaning import KeyMeaning
from gamenight.tui.terminal.key_parser import Answer
from gamenight.tui.terminal.outbox import Outbox
from gamenight.tui.terminal.pictures.gallery import Gallery
from gamenight.tui.terminal.pictures.pixels import Pixels

_WHEEL: dict[type, str] = {events.MouseScrollUp: "up", events.MouseScrollDown: "down"}


class Follower(LaidOutOnce):
    shown: Screen | None = None
    """The session's screen that it draws, unless it is one of the terminal's own."""

    def follow(self) -> None:
        """Take in how things stand now. It is called after each change, key and alarm."""


class PlayerApp(GuestApp):
    CSS_PATH: ClassVar = sorted(Path(__file__).parents[1].rglob("*.tcss"))
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    class Changed(Message):
        """The only way in which one player's move reaches another's app."""

    def __init__(
        self,
        session: Session,
        gallery: Gallery,
        display: Display,
        driver_class: type[Driver] | None = None,
    ) -> None:
        self.palette = EVENING
        super().__init__(driver_class)
        self.driver_class = reducing(self.driver_class, self._for_this_terminal)
        self.animation_level = "none"
        self.session, self.gallery, self._own_display = session, gallery, display
        self.session_screens = Screens(session, Medium.TERMINAL)
        self.local: LocalControls | None = None
        """Only the player at the machine itself has them."""
        self.abilities = Abilities(display.term)
        self.outbox = Outbox(session.clock, self.write_to_terminal, self._reduced)
        self.redraws: RedrawQueue | None = None
        self.pixels = Pixels(gallery, session.clock, self.outbox)
        self.cell_size: Callable[[], tuple[int, int]] = lambda: (0, 0)
        """In pixels, as far as whatever carries the terminal knows."""
        self._meaning = KeyMeaning(session.clock.now)
        self.alarm = Alarm(session.clock, self.changed)
        self.notice: Span | None = None
        """A line that shows until the next key."""
        self._drawn_for, self._change_is_due = self.display_kind, False
        self._input: deque[events.Event] = deque()
        self._feeding: asyncio.Task[None] | None = None
        self._released: events.Event | None = None
        self._mover_first = MoverFirst()

    @property
    def display_kind(self) -> Display:
        profile = self.session.profile
        depth = self._own_display.colours if profile.colours == "auto" else profile.colours
        if profile.colours == "auto" and depth != "none" and self.abilities.true_colour:
            depth = "true"
        display = Display(depth, profile.ascii_only or self._own_display.ascii_only)
        if depth != "none":
            theme = self.abilities.theme if profile.theme == "auto" else profile.theme
            display = display._replace(theme=theme)
        if self.outbox.is_slow and profile.colours == "auto" and not self.pixels.graphics:
            return display.for_a_slow_link(self._own_display.term)
        return display

    @property
    def language(self) -> Language:
        ascii_only = self.session.profile.ascii_only or self._own_display.ascii_only
        return self.session.language.in_ascii if ascii_only else self.session.language

    # For screens

    def text(self, words: Words | None) -> str:
        """In this player's language. Words that name a seat need a roster instead."""
        return self.language.text(words)

    def tell(self, words: Words) -> None:
        self.notice = (self.text(words), self.palette.accent)
        self.changed()

    def warn(self, words: Words) -> None:
        self.notice = (self.text(words), BAD)
        self.changed()

    def too_late(self, why: Words | None = None) -> None:
        """Drops the keys that follow, since the step that they were typed for has passed."""
        self._meaning.drop_the_rest()
        if why:
            self.warn(why)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.warn(refusal.words)

    def open(self, page: Follower) -> None:
        """One of the terminal's own, after whichever dialog asked for it has closed."""
        self.call_later(self.push_screen, page)

    def use(self, control: Control, text: str | None = None) -> None:
        self.session_screens.press(control, text)
        self.changed()

    def question_before_quitting(self) -> Words | None:
        return None

    def action_leave(self) -> None:
        """While its question is open, asking again is a yes."""
        asked = (x.request for each in self.session_screens.shown[1:] for x in each.every_control())
        if not (question := self.question_before_quitting()) or self.exit in asked:
            self.exit()
        else:
            yes = say("Yes, quit")
            self.use(Control(yes, self.exit, confirmation=Confirmation(question, yes)))

    def press(self, key: str) -> None:
        """What a click does."""
        self.post_message(events.Key(key, key if len(key) == 1 else None))

    def wear(self, palette: Palette) -> None:
        if palette is not self.palette:
            self.palette = palette
            self.register_theme(theme_of(palette))
            self.set_reactive(GuestApp.theme, palette.name)
            self.refresh_css(animate=False)

    def get_css_variables(self) -> dict[str, str]:
        self.theme_variables = variables_of(self.palette)
        return self.theme_variables

    def copy_to_clipboard(self, text: str) -> None:
        """Does nothing, since a terminal that does not know the code for this may print it."""

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Does nothing, since a link would open on the host's machine."""

    # The terminal

    def on_answer(self, answer: Answer) -> None:
        if answer.text == RECEIVED:
            self.outbox.receipt()
            if self._drawn_for != self.display_kind:
                self.changed()
            return
        before = replace(self.abilities)
        self.write_to_terminal(self.abilities.hear(answer.text))
        if self.abilities != before:
            self.changed()

    def on_resize(self, event: events.Resize) -> None:
        """A terminal may move or drop its pictures when it is resized, and its font may be new."""
        self.abilities.measure(*self.cell_size())
        if self.pixels.graphics:
            self.pixels.wipe(thoroughly=False)
            if self.abilities.has_answered:
                self.write_to_terminal(CELL_SIZE)
            self.call_later(lambda: self.screen.refresh())
        self.changed()

    def exit(self, *arguments: Any, **options: Any) -> None:
        self.pixels.close()
        self.outbox.close()
        super().exit(*arguments, **options)

    def _for_this_terminal(self, frame: str) -> str:
        return self.outbox.frame(self.pixels.sift(frame))

    def _reduced(self, frame: str) -> str:
        return reduced(frame, self.display_kind)

    def _choose_how_to_draw(self) -> None:
        display = self.display_kind
        plain = display.colours == "none" or display.ascii_only
        graphics = None if plain else self.abilities.graphics(self.session.profile.pictures)
        if self.pixels.use(graphics) or self._drawn_for != display:
            self._drawn_for = display
            self.repaint()

    # Following the model

    def on_load(self) -> None:
        self._mover_first.adopt_this_task()

    def on_mount(self) -> None:
        self.abilities.measure(*self.cell_size())
        self.outbox.ask(self.abilities.questions)
        self.session.subscribe(self.changed, self.warn)
        self.changed()

    def become(self, session: Session) -> None:
        """Go on as a session of another lobby."""
        self.session.disconnect()
        self.session, self.session_screens = session, Screens(session, Medium.TERMINAL)
        session.subscribe(self.changed, self.warn)
        self.changed()

    def release(self) -> None:
        """The app has ended, by whatever way."""
        self.alarm.cancel()
        self.session_screens.close_all()
        self.pixels.close()
        self.outbox.close()
        if self._feeding:
            self._feeding.cancel()
        self.session.disconnect()

    def changed(self) -> None:
        """However many changes come before the app's turn, it takes them in once."""
        self.in_turn(self._take_in_soon, self.size.area)

    def in_turn(self, redraw: Callable[[], None], cells: int) -> None:
        """At once, unless this is a watcher who has pressed no key."""
        at_table = self.session.at_table
        if self.redraws and at_table and at_table.visit.watching and not self._feeding:
            self.redraws.queue(redraw, cells)
        else:
            redraw()

    def _take_in_soon(self) -> None:
        if not self._change_is_due:
            self._change_is_due = self.post_message(self.Changed())

    def repaint(self) -> None:
        """Send the whole screen again."""
        self.pixels.wipe(thoroughly=True)
        self.call_later(lambda: self.screen.refresh())

    async def arrange_pages(self) -> None:
        """Have a page in the stack for each of the session's screens."""

    async def on_player_app_changed(self) -> None:
        self._change_is_due = False
        if self.is_ending:
            return
        self._choose_how_to_draw()
        self.alarm.cancel()
        self.alarm.set(self.session_screens.catch_up())
        if why := self.session_screens.refusal:
            self.warn(why)
        await self.arrange_pages()
        for screen in self.screen_stack:
            if isinstance(screen, Follower) and screen.is_mounted:
                screen.follow()

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Textual would send a burst of keys to wherever the focus was before the first of them.

        So input waits here, and each event goes on only when the last has had all its effects.
        """
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        elif event is self._released:
            await self._take(event)
        elif event.is_forwarded:
            if key := _WHEEL.get(type(event)):  # Nothing under the pointer scrolled.
                self.press(key)
            await super().on_event(event)
        elif not isinstance(event, events.MouseMove):
            self._input.append(event)
            self._feeding = self._feeding or asyncio.create_task(self._feed())

    async def settled(self) -> None:
        """Return once all input so far has been dealt with."""
        await self.at_rest()
        while self._feeding:
            await asyncio.wait([self._feeding])
            await self.at_rest()
        await self.searched()

    async def _feed(self) -> None:
        try:
            while self._input:
                await self.at_rest()
                if not getattr(self._input[0], "is_printable", False):
                    await self.searched()
                self._released = self._input.popleft()
                with self._mover_first.answering(self.session):
                    self.post_message(self._released)
                    await self.at_rest()
                    if self._mover_first.others_are_waiting:
                        await self.draw_now()
                self.changed()
        finally:
            self._feeding = None

    async def _take(self, event: events.Event) -> None:
        self._released = None
        with self.attempt():
            meant: events.Event | None = event
            if isinstance(event, events.Key):
                meant = self._meaning.of(event, typing=isinstance(self.focused, Input))
            if isinstance(meant, events.Key | events.MouseDown):
                self.notice = None
            if meant and (not is_too_small(self.size) or getattr(meant, "key", None) == "ctrl+c"):
                await super().on_event(meant)

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        with self.attempt():
            return await super().run_action(*arguments, **options)
        return True


def copy(app: PlayerApp, text: str) -> None:
    """To the player's own clipboard. A terminal may print the code, so all is drawn again."""
    app.write_to_terminal(f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07")
    app.repaint()
    app.tell(say("Copied, if this terminal allows it. If not, hold Shift and select the text."))


def copy_facts(app: PlayerApp, facts: Facts) -> None:
    copy(app, app.text(joined("\n", facts.lines)))
