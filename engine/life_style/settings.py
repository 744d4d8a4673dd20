"""What the host of a Life Style table may choose."""

from collections.abc import Sequence

from gamenight.engine.life_style.box import Box
from gamenight.engine.life_style.model import Options
from gamenight.engine.settings import Choice, Setting, any_of, one_of
from gamenight.engine.story import counted


def settings(box: Box, options: Options, names: Sequence[str]) -> list[Setting]:
    offered = box.offered(options)
    categories = {key: f"{d.category.symbol} {d.category.name}" for key, d in offered.items()}
    seats: dict[object, str] = {None: "Random"} | dict(enumerate(names))
    found = [
        Setting(
            "Rules",
            one_of("advanced", options.advanced, {False: "Basic", True: "Advanced"}),
            "Advanced rules add a favourite and a joker to every guess.",
        ),
        Setting("Length", _lengths(options), "The game also ends when a figure finishes."),
        Setting(
            "Finish", one_of("finish", options.finish, {n: f"Field {n}" for n in range(10, 61)})
        ),
        Setting("Starts", one_of("first", options.first, seats), "By custom, the tallest player."),
        Setting(
            "Categories",
            any_of("categories", options.categories or tuple(categories), categories),
            many=True,
        ),
    ]
    if len(box.pack_names) > 1:
        packs = any_of("packs", box.chosen_packs(options), {name: name for name in box.pack_names})
        # Other packs mean other categories, so that choice starts afresh.
        choices = tuple(Choice(c.label, {**c.sets, "categories": None}, c.chosen) for c in packs)
        found.append(Setting("Packs", choices, many=True))
    return found


def _lengths(options: Options) -> tuple[Choice, ...]:
    def length(
        label: str, rounds: int | None = None, minutes: int | None = None, to_finish: bool = False
    ) -> Choice:
        sets = {"rounds": rounds, "minutes": minutes, "to_finish": to_finish}
        return Choice(label, sets, all(getattr(options, key) == sets[key] for key in sets))

    return (
        length("Everyone has a turn"),
        *(length(counted(n, "round"), rounds=n) for n in (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20)),
        *(length(f"{n} minutes", minutes=n) for n in (10, 15, 20, 30, 45, 60, 90)),
        length("To the finish", to_finish=True),
    )
