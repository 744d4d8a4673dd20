"""A scene as SVG: a backdrop, and sprites that stand in it."""
