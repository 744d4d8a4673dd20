"""What stands behind a scene's sprites. Saved games name these, so none may go."""

from typing import Literal, NamedTuple

Distance = Literal[
    "hills", "peaks", "trees", "dunes", "town", "ruins", "shore", "horizon",
    "studio", "room", "stage", "cave", "water", "space",
]  # fmt: skip
Surface = Literal["plain", "grass", "waves", "boards", "road", "specks"]
Heavens = Literal["clear", "clouds", "stars", "rain", "snow"]


class Backdrop(NamedTuple):
    sky: str
    ground: str | None
    distance: Distance
    surface: Surface = "plain"
    heavens: Heavens = "clear"
    glow: str = "#ffffff"
    """The light low in the sky."""


SEA = "#55acee"
"""The water that boats and swimmers bring with them."""

# Skies and grounds are among the 256 colours, so that as cells they stay flat on most terminals.
BACKDROPS = {
    "ash": Backdrop("#c6c6c6", "#808080", "ruins", "specks", glow="#f3e3cc"),
    "beach": Backdrop("#afd7ff", "#ffd787", "shore", "specks", "clouds"),
    "cave": Backdrop("#3a3a3a", "#585858", "cave", "specks", glow="#9c8467"),
    "cream": Backdrop("#ffffd7", "#ffd7af", "studio"),
    "dawn": Backdrop("#ffd7d7", "#d7afd7", "hills", "grass", "clouds", "#fff3c4"),
    "deep": Backdrop("#00005f", "#005f87", "water", "specks", glow="#2f9fd0"),
    "desert": Backdrop("#ffffd7", "#ffd7af", "dunes", "specks"),
    "dusk": Backdrop("#afafd7", "#5f5f87", "hills", "grass", glow="#ffcfa3"),
    "embers": Backdrop("#5f0000", "#303030", "ruins", "specks", glow="#f0792b"),
    "felt": Backdrop("#005f5f", "#008787", "studio", glow="#3fb5a6"),
    "field": Backdrop("#d7ffff", "#d7d787", "hills", "grass", "clouds"),
    "forest": Backdrop("#005f00", "#444444", "trees", "grass", glow="#8fc46a"),
    "gym": Backdrop("#e4e4e4", "#d7af87", "room", "boards"),
    "hedge": Backdrop("#87d787", "#00875f", "trees", "grass", glow="#e4f7b8"),
    "ice": Backdrop("#afd7ff", "#eeeeee", "peaks", "specks"),
    "jungle": Backdrop("#d7ffaf", "#00875f", "trees", "grass"),
    "lagoon": Backdrop("#87d7d7", "#5fafaf", "studio"),
    "lemon": Backdrop("#ffffaf", "#ffd787", "studio"),
    "lilac": Backdrop("#d7d7ff", "#afafff", "studio"),
    "meadow": Backdrop("#d7ffff", "#87d787", "hills", "grass", "clouds"),
    "mint": Backdrop("#d7ffd7", "#afd7af", "studio"),
    "mist": Backdrop("#e4e4e4", "#87af87", "trees", "grass"),
    "moonlit": Backdrop("#00005f", "#005f87", "hills", "grass", "stars", "#4668b8"),
    "night": Backdrop("#00005f", "#5f5f87", "town", heavens="stars", glow="#6552b0"),
    "peach": Backdrop("#ffd7af", "#ffaf87", "studio"),
    "polar": Backdrop("#005f87", "#afd7ff", "peaks", "specks", "snow", "#5fb4d6"),
    "pond": Backdrop("#d7ffd7", SEA, "trees", "waves"),
    "rain": Backdrop("#5f5f87", "#5f875f", "hills", "grass", "rain", "#a9b3c9"),
    "reef": Backdrop("#87d7d7", "#d7d7af", "water", "specks"),
    "road": Backdrop("#d7ffff", "#949494", "hills", "road", "clouds"),
    "room": Backdrop("#ffd7af", "#af875f", "room", "boards"),
    "rose": Backdrop("#ffd7ff", "#ffafd7", "studio"),
    "savanna": Backdrop("#ffffd7", "#afaf5f", "hills", "grass", glow="#ffd9a0"),
    "sea": Backdrop("#d7ffff", SEA, "horizon", "waves", "clouds"),
    "sky": Backdrop("#afd7ff", "#afd7af", "hills", "grass", "clouds"),
    "slate": Backdrop("#005f87", "#5f87af", "studio", glow="#5fb4d6"),
    "snow": Backdrop("#87afd7", "#ffffff", "peaks", "specks", "snow"),
    "soil": Backdrop("#d7ffff", "#875f00", "hills", "specks", "clouds"),
    "space": Backdrop("#080808", None, "space", heavens="stars", glow="#47308a"),
    "stage": Backdrop("#5f005f", "#303030", "stage", "boards", glow="#c76bc0"),
    "storm": Backdrop("#585858", "#3a3a3a", "hills", "grass", "rain", "#a5a9b0"),
    "street": Backdrop("#afd7ff", "#949494", "town", "road", "clouds"),
    "velvet": Backdrop("#00005f", "#5f5faf", "studio", glow="#5b55c4"),
}
