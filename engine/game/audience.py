"""Who is playing. Each game keeps to the content that suits them."""

from typing import Literal, get_args

from gamenight.engine.game.settings import Setting, one_of
from gamenight.engine.words.message import Words, say

Audience = Literal["everyone", "work", "children"]
AUDIENCES: tuple[Audience, ...] = get_args(Audience)


def audience_setting(chosen: Audience, help: Words) -> Setting:
    labels: dict[object, Words] = {
        "everyone": say("Everyone"),
        "work": say("Colleagues"),
        "children": say("Children"),
    }
    return Setting(say("Audience"), one_of("audience", chosen, labels), help)
