"""Each connection is an open file, and a shell may allow as few as 256 of those."""

import sys
from dataclasses import replace

from gamenight.server.admission import Limits

_FOR_EACH_CONNECTION = 5
"""One for SSH, and four for browsers, which open several for a page's pictures."""
_FOR_THE_REST = 96
"""Databases, ports, pipes, and connections that are being told why there is no room."""
_MOST_ON_MACOS = 10_240


def make_room_for(limits: Limits) -> Limits:
    """Raises this process's limit. Returns the limits that fit what the system then allows."""
    if sys.platform == "win32":  # It has no such limit on sockets.
        return limits
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return limits
    # Twice over, because a relay's guest takes both ends of a pair of sockets.
    wanted = 2 * (_FOR_EACH_CONNECTION * limits.connections + _FOR_THE_REST)
    if most != resource.RLIM_INFINITY:
        wanted = min(wanted, most)
    if sys.platform == "darwin":
        wanted = min(wanted, _MOST_ON_MACOS)
    allowed = max(allowed, wanted)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    fitting = max(1, (allowed - _FOR_THE_REST) // _FOR_EACH_CONNECTION)
    return replace(limits, connections=min(limits.connections, fitting))
