"""What people do beside a game's moves. Nothing changes until an effect is called."""

from collections.abc import Callable
from functools import partial

import msgspec
from msgspec.structs import replace

from gamenight.engine import abilities
from gamenight.engine.play import commands as c
from gamenight.engine.play.commands import Effect
from gamenight.engine.play.visit import Visit
from gamenight.engine.table import readied
from gamenight.engine.table.reactions import Feeling, Reaction
from gamenight.engine.table.record import Bystander
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal

_MOST_BYSTANDERS = 100


def plan(visit: Visit, command: c.Aside) -> Effect:
    table, game = visit.table, visit.table.game
    match command:
        case c.React(feeling):
            return partial(_react, visit, feeling)
        case c.Describe(text):
            state, seat, match = table.state_in_play(), visit.seated(), visit.view().match
            if not isinstance(game, abilities.HasPictures):
                raise Refusal(say("{game} has no pictures to describe.", game=game.name))
            if not (match and match.may_describe):
                raise Refusal(
                    say("Only the candidate can, once the four pictures are on the table.")
                )
            return partial(_describe, visit, partial(game.describe_pictures, state, seat, text))
        case c.GetReady(action):
            return partial(_get_ready, visit, _early_move(visit, action))
        case c.Finish():
            state, playing = table.state_in_play(), list(range(len(table.record.members)))
            if isinstance(game, abilities.EndsSeatBySeat):
                playing = [x for x in game.still_playing(state) if x not in game.left_alone(state)]
            visit.seated()
            if table.rushing or not all(table.record.members[seat].bot for seat in playing):
                raise Refusal(
                    say("A game can be finished at once only when just bots are left in it.")
                )
            return visit.pace.rush
        case c.WalkHome(alone, seat):
            seat = visit.seated() if seat is None else seat
            _check_walking_home(visit, seat, alone)
            return partial(table.leave_alone, seat, alone)
        case c.Guess(order):
            table.state_in_play()
            match = visit.view().match
            if not (isinstance(game, abilities.HasGuessingAlong) and match and match.open_guess):
                raise Refusal(say("Watchers guess along while the players place their markers."))
            return partial(_guess, visit, game, match.view, match.open_guess, order)


def _check_walking_home(visit: Visit, seat: int, alone: bool) -> None:
    state, game = visit.table.state_in_play(), visit.table.game
    if not isinstance(game, abilities.EndsSeatBySeat):
        raise Refusal(say("{game} has nobody to walk home.", game=game.name))
    if seat not in visit.seats or seat not in game.still_playing(state):
        raise Refusal(say("That is not a traveller of yours who is still on the road."))
    if alone and seat in game.left_alone(state):
        raise Refusal(say("That traveller is walking home alone already."))
    if not alone and seat not in game.left_alone(state):
        raise Refusal(say("That traveller is not walking home alone."))


def _react(visit: Visit, feeling: Feeling) -> None:
    visit.count_against_the_chat_limit()
    reactions = visit.table.reactions
    number = reactions[-1].number + 1 if reactions else 0
    reactions.append(Reaction(number, visit.name, visit.seat, feeling))
    visit.table.presence_changed()


def _describe(visit: Visit, decide: Callable[[], list[object]]) -> None:
    events = decide()
    visit.count_against_the_chat_limit()
    visit.table.interject(events)


def _early_move(visit: Visit, written: object) -> object:
    match = visit.view().match
    if match and written is None and match.readied is not None:
        return None
    for action in (*match.early_moves, *match.late_moves) if match else ():
        if msgspec.to_builtins(action) == written and match and action != match.readied:
            return action
    raise Refusal(say("That move cannot be got ready now."))


def _get_ready(visit: Visit, action: object) -> None:
    visit.table.store_quietly(readied.with_move(visit.table.record, visit.seated(), action))
    visit.pace.follow_readied(visit.seated())
    visit.presence.on_change()


def _guess(
    visit: Visit, game: abilities.HasGuessingAlong, view: object, round: int, text: str
) -> None:
    table, presence = visit.table, visit.presence
    guess, points = game.read_guess(text), 0
    others = [each for each in table.record.bystanders if each.player != presence.player]
    for own in (each for each in table.record.bystanders if each not in others):
        points = own.points + game.guess_points(view, own.round, own.guess)
    visit.count_against_the_chat_limit()
    mine = Bystander(presence.player, presence.label, round, guess, points)
    table.save(replace(table.record, bystanders=(*others, mine)[-_MOST_BYSTANDERS:]))
