"""What a plain player is asked in each place, with the choices to number."""

from collections.abc import Callable
from functools import partial

from gamenight.engine.play import finished_games, lobby_menus, prompts
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Entry
from gamenight.engine.play.language_menus import own_language
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.words.message import NameOf, joined, say, sentences
from gamenight.server.lines.menus import Menus, Option, Question


class Questions:
    def __init__(self, connection: Connection, menus: Menus) -> None:
        self._connection, self._menus = connection, menus

    def in_the_lobby(self) -> Question:
        entries = lobby_menus.everything(self._connection)
        return self._menus.ask(say("What would you like to do?"), entries)

    def for_a_code(self) -> Question:
        question = say("Type the table's four-letter code. With no code, type back.")
        return self._menus.ask(question, [lobby_menus.JOIN])

    def at_the_table(self, shown: ShownTable) -> Question:
        table, prompt = shown.table, prompts.prompt(shown.table)
        if table.status != "playing" or not (shown.presenter and shown.scene):
            role = say("You are the host.") if table.hosting else None
            return self._menus.ask(sentences(prompt, role), shown.menus.between_games())
        if shown.covered and table.seat is not None:
            ready = Option(say("I'm ready"), lambda _: shown.uncover())
            return say("Pass this to {who}", who=NameOf(table.seat)), [ready]
        lines = [prompt]
        if table.my_move and shown.hint:
            lines.append(say("Hint: {hint}", hint=shown.hint))
        if table.my_move and (seconds := table.turn_seconds):
            lines.append(say("You have {seconds} seconds for each move.", seconds=seconds))
        if table.seat is not None and table.seat in table.waiting and shown.scene.controls:
            lines.append(say("{who}, it is your move.", who=NameOf(table.seat)))
        if not table.my_move and shown.menus.going_on():
            lines.append(say("To go on without whoever is slow, type skip."))
        options = [Option(each.label, partial(shown.use, each)) for each in shown.scene.controls]
        return shown.presenter.small_steps.question or joined("\n", lines), options

    def table_menu(self) -> Question:
        if not self._connection.visit:
            return self.in_the_lobby()
        menus, own = TableMenus(self._connection), lobby_menus.preferences(self._connection)
        entries = [
            *menus.answers_to_claims(),
            *menus.beside_the_game(),
            *menus.getting_ready(),
            *menus.any_time(),
            own,
            own_language(self._connection),
        ]
        return self._menus.ask(say("The menu. Type back to close it."), entries)

    def history(self, replay: Callable[[str, str], None]) -> Question:
        history = self._connection.history()
        record = (
            *finished_games.bests(self._connection, history),
            finished_games.record_so_far(history),
        )
        one = finished_games.erasing_one(self._connection, history)
        erasures: list[Entry] = [lobby_menus.ERASE, one] if one else [lobby_menus.ERASE]
        question, erase = self._menus.ask(joined("\n", record), erasures)
        if self._menus.path:
            return question, erase
        games = [
            Option(
                joined(
                    ": ",
                    (
                        finished_games.finished_game(self._connection, seen),
                        finished_games.result_of(seen.summary),
                    ),
                ),
                partial(replay, seen.summary.id),
            )
            for seen in history
        ]
        return sentences(question, say("Type back to go back.")), games + erase
