"""People's own questions and photos. The format is in docs/packs-and-roads.md."""
