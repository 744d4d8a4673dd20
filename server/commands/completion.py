"""`gamenight completion`."""

from argparse import Namespace

import shtab

from gamenight.server.arguments import parser


def run(arguments: Namespace) -> int:
    print(shtab.complete(parser(), arguments.shell))
    return 0
