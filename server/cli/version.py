"""`gamenight --version`."""

from argparse import Namespace
from importlib.metadata import version


def run(_: Namespace) -> int:
    print("gamenight", version("gamenight"))
    return 0
