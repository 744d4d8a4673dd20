"""`python -m gamenight.server` is the `gamenight` command."""

import sys

from gamenight.server.cli import main

sys.exit(main())
