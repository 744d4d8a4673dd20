"""What a session is offered."""

from gamenight.engine.game.scene import Medium
from gamenight.engine.session.screens import Screens
from gamenight.engine.session.table_menus import TableMenus
from gamenight.server.lines.json_protocol import sendable


def screens_of(person, medium=Medium.PAGE):
    (screens := Screens(person, medium)).catch_up()
    return screens


def screen_of(person, medium=Medium.PAGE):
    return screens_of(person, medium).shown[0]


def commands_of(person):
    """As a program is given them."""
    return [each.request for each in sendable(screens_of(person, Medium.PROGRAM))]


def knocks(person):
    return TableMenus(person).knocks()
