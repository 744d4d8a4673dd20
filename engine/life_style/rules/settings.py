"""What the host of a Life Style table may choose."""

from collections.abc import Sequence

from gamenight.engine.game.settings import Choice, Setting, any_of, audience_setting, one_of
from gamenight.engine.life_style.rules.box import Box
from gamenight.engine.life_style.rules.model import BUILT_IN, SMALL_TABLE, Options
from gamenight.engine.life_style.rules.turns import ROUNDS_OF_A_CROWD
from gamenight.engine.words.message import Verbatim, Words, joined, say, say_count

_ROUNDS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30)
_MINUTES = (10, 15, 20, 30, 45, 60, 90)


def settings(box: Box, options: Options, names: Sequence[str]) -> list[Setting]:
    offered = (deck.category for deck in box.offered(options).values())
    categories = {each.key: joined(" ", (each.symbol, each.words)) for each in offered}
    seats: dict[object, Words] = {None: say("Random")}
    seats |= {seat: Verbatim(name) for seat, name in enumerate(names)}
    fields: dict[object, Words] = {n: say("Field {field}", field=n) for n in range(10, 61)}
    for_the_audience = say("Leaves out the box's cards that do not suit them.")
    found = [
        Setting(
            say("Rules"),
            one_of("advanced", options.advanced, {False: say("Basic"), True: say("Advanced")}),
            say("Advanced rules add a favourite and a joker to every guess."),
        ),
        Setting(
            say("Length"),
            _lengths(options, len(names)),
            say("The game ends sooner if a figure reaches field {field}.", field=options.finish),
        ),
        Setting(
            say("Finish"),
            one_of("finish", options.finish, fields),
            say("The first figure to get there ends the game."),
            is_rare=True,
        ),
        Setting(
            say("Starts"),
            one_of("first", options.first, seats),
            say("By custom, the tallest player."),
            is_rare=True,
        ),
        Setting(
            say("Categories"),
            any_of("categories", options.categories or tuple(categories), categories),
            say("The topics that questions and pictures come from."),
            many=True,
            is_rare=True,
        ),
        audience_setting(options.audience, for_the_audience),
        _reveal(options, len(names)),
    ]
    if len(box.pack_names) > 1:
        labels: dict[str, Words] = {key: Verbatim(title) for key, title in box.titles.items()}
        labels[BUILT_IN] = say("Built-in box")
        packs = any_of("packs", box.chosen_packs(options), labels)
        # Other packs mean other categories, so that choice starts afresh.
        choices = tuple(Choice(c.label, {**c.sets, "categories": None}, c.chosen) for c in packs)
        about = say("Play with the box, with your own packs, or with both.")
        found.append(Setting(say("Packs"), choices, about, many=True))
    return found


def _reveal(options: Options, seats: int) -> Setting:
    usual = "together" if seats > SMALL_TABLE else "in-turn"
    ways: dict[object, Words] = {"in-turn": say("In turn"), "together": say("Together")}
    about = say("Guessers show their markers one by one, or all at once.")
    choices = one_of("reveal", options.reveal or usual, ways)
    return Setting(say("Guesses"), choices, about, is_rare=True)


def _lengths(options: Options, seats: int) -> tuple[Choice, ...]:
    def length(
        label: Words, rounds: int | None = None, minutes: int | None = None, to_finish: bool = False
    ) -> Choice:
        sets = {"rounds": rounds, "minutes": minutes, "to_finish": to_finish}
        return Choice(label, sets, all(getattr(options, key) == sets[key] for key in sets))

    def or_the_finish(length: Words) -> Words:
        return say("{length} or field {field}", length=length, field=options.finish)

    usual = say("Everyone has a turn")
    if seats > SMALL_TABLE:
        usual = say_count("{count} round (usual)", "{count} rounds (usual)", ROUNDS_OF_A_CROWD)
    minutes = {n: say_count("{count} minute", "{count} minutes", n) for n in _MINUTES}
    rounds = {n: say_count("{count} round", "{count} rounds", n) for n in _ROUNDS}
    return (
        length(usual),
        *(length(or_the_finish(words), minutes=n) for n, words in minutes.items()),
        *(length(or_the_finish(words), rounds=n) for n, words in rounds.items()),
        length(say("To field {field}", field=options.finish), to_finish=True),
    )
