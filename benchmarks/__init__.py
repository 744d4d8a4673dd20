"""What docs/performance.md reports. `benchmarks/run` runs it."""

import gamenight.server.ssh  # noqa: F401 - this imports asyncssh without its warnings
