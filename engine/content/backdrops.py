"""What stands behind a scene's sprites."""

from typing import NamedTuple


class Backdrop(NamedTuple):
    sky: str
    ground: str | None = None
    stars: bool = False


# Every colour is one of the 256, so that a flat backdrop stays flat on most terminals.
BACKDROPS = {
    "ash": Backdrop("#c6c6c6", "#808080"),
    "beach": Backdrop("#afd7ff", "#ffffaf"),
    "cave": Backdrop("#3a3a3a", "#585858"),
    "cream": Backdrop("#ffffd7"),
    "dawn": Backdrop("#ffd7d7", "#d7afd7"),
    "deep": Backdrop("#00005f", "#005f87"),
    "desert": Backdrop("#ffffd7", "#ffd7af"),
    "dusk": Backdrop("#afafd7", "#5f5f87"),
    "embers": Backdrop("#5f0000", "#303030"),
    "felt": Backdrop("#005f5f"),
    "field": Backdrop("#d7ffff", "#d7d787"),
    "forest": Backdrop("#005f00", "#444444"),
    "gym": Backdrop("#e4e4e4", "#d7af87"),
    "hedge": Backdrop("#5faf5f", "#00875f"),
    "ice": Backdrop("#afd7ff", "#eeeeee"),
    "jungle": Backdrop("#d7ffaf", "#00875f"),
    "lagoon": Backdrop("#87d7d7"),
    "lemon": Backdrop("#ffffaf"),
    "lilac": Backdrop("#d7d7ff"),
    "meadow": Backdrop("#d7ffff", "#87d787"),
    "mint": Backdrop("#d7ffd7"),
    "mist": Backdrop("#e4e4e4", "#87af87"),
    "moonlit": Backdrop("#00005f", "#005f87", stars=True),
    "night": Backdrop("#00005f"),
    "peach": Backdrop("#ffd7af"),
    "polar": Backdrop("#005f87", "#afd7ff"),
    "pond": Backdrop("#d7ffd7", "#87d7ff"),
    "rain": Backdrop("#5f5f87", "#5f875f"),
    "road": Backdrop("#d7ffff", "#949494"),
    "room": Backdrop("#eeeeee", "#af875f"),
    "rose": Backdrop("#ffd7ff"),
    "savanna": Backdrop("#ffffd7", "#afaf5f"),
    "sea": Backdrop("#d7ffff", "#0087d7"),
    "sky": Backdrop("#afd7ff"),
    "snow": Backdrop("#87afd7", "#ffffff"),
    "soil": Backdrop("#d7ffff", "#875f00"),
    "space": Backdrop("#080808", stars=True),
    "stage": Backdrop("#5f005f", "#303030"),
    "storm": Backdrop("#585858", "#3a3a3a"),
}
