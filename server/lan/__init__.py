"""Addresses, and finding games on the LAN. Nothing here contacts the internet."""
