"""What stands behind a scene's sprites."""

from typing import NamedTuple


class Backdrop(NamedTuple):
    sky: str
    ground: str | None = None
    stars: bool = False


BACKDROPS = {
    "ash": Backdrop("#c6c0b4", "#878078"),
    "beach": Backdrop("#afe4ff", "#ffe7af"),
    "cave": Backdrop("#30262c", "#4e4040"),
    "cream": Backdrop("#fff8dc"),
    "dawn": Backdrop("#ffd7d0", "#d7afc8"),
    "deep": Backdrop("#003a6b", "#002a50"),
    "desert": Backdrop("#fff0d0", "#e8bd80"),
    "dusk": Backdrop("#8787c0", "#4e4a78"),
    "embers": Backdrop("#481818", "#261414"),
    "felt": Backdrop("#0f5f3f"),
    "field": Backdrop("#d7f0ff", "#d7cc80"),
    "forest": Backdrop("#1c4630", "#3a3020"),
    "gym": Backdrop("#d7e4ee", "#d7af80"),
    "hedge": Backdrop("#4f9a5f", "#2f7040"),
    "ice": Backdrop("#afdcff", "#eef8ff"),
    "jungle": Backdrop("#d7f5c0", "#2f7040"),
    "lagoon": Backdrop("#87e0e0"),
    "lemon": Backdrop("#ffffb8"),
    "lilac": Backdrop("#dcd0ff"),
    "meadow": Backdrop("#c8ecff", "#90d070"),
    "mint": Backdrop("#c8f5dc"),
    "mist": Backdrop("#dce8e4", "#98b4a4"),
    "moonlit": Backdrop("#14204e", "#2c4c87", stars=True),
    "night": Backdrop("#181c48"),
    "peach": Backdrop("#ffdcc8"),
    "polar": Backdrop("#2f5490", "#b8d4f0"),
    "pond": Backdrop("#dcf5e8", "#5fb4dc"),
    "rain": Backdrop("#54668a", "#3f6a48"),
    "road": Backdrop("#c8ecff", "#8a8f98"),
    "room": Backdrop("#f5e6d0", "#b4875f"),
    "rose": Backdrop("#ffd7e8"),
    "savanna": Backdrop("#ffecd7", "#b4b060"),
    "sea": Backdrop("#d0f0ff", "#2f87d7"),
    "sky": Backdrop("#a8d8ff"),
    "snow": Backdrop("#a8c8ee", "#ffffff"),
    "soil": Backdrop("#e0f0ff", "#7a5638"),
    "space": Backdrop("#0c0c28", stars=True),
    "stage": Backdrop("#5f1430", "#381020"),
    "storm": Backdrop("#444e66", "#2c384a"),
}
