"""`python -m gamenight.server` is the `gamenight` command."""

import sys

from gamenight.server.cli import main

if __name__ == "__main__":
    sys.exit(main())
