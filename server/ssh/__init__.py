"""The SSH server."""

import warnings

# Importing asyncssh makes cryptography warn about algorithms that nobody here asked for.
with warnings.catch_warnings(action="ignore"):
    import asyncssh  # noqa: F401
