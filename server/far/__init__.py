"""Letting in friends far away, through a relay or a tunnel, with no port opened at home."""
