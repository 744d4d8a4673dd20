"""What the tests play with."""

import gamenight.server.ssh  # noqa: F401 - this imports asyncssh without its warnings
