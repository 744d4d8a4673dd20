"""The sentences of the epilogues. Games of releases up to 1.1.0 are told in these alone.

`epilogues.py` says when a kind is told. A plain sentence must be true of anyone of its kind,
however often they did that thing and whatever else they did. One that claims more is an `OnlyIf`.
"""

from typing import NamedTuple

from gamenight.engine.life_choice import claims
from gamenight.engine.words.message import Message, say


class OnlyIf(NamedTuple):
    holds: claims.Claim
    words: Message
    otherwise: Message
    """It is true of anyone of its kind of whom the claim is not."""


LINES: dict[str, tuple[Message | OnlyIf, ...]] = {
    "came first": (
        say("{name} saw the sea before anyone, after {days}, and had nobody to tell."),
        say("It took {name} {days}, and the beach was still empty."),
        say("After {days}, {name} made the first footprints on that sand in years."),
        say("{name} was first to the coast, in {days}, and found it very quiet."),
        say("In {days} {name} ran out of road, ahead of all the others."),
        say("Nobody reached the water sooner than {name}: {days}, by the notches."),
    ),
    "came": (
        say("{name} came down to the water after {days}, to a fire already lit."),
        say("After {days}, {name} smelled salt, and then smoke, and walked faster."),
        say("The road let go of {name} after {days}."),
        say("{name} was neither first nor last: {days}, and glad of every one being over."),
        say("It was {days} before {name} heard gulls, and a voice that was not a threat."),
        say("{name} took {days}, and sat down in the sand without taking the pack off."),
    ),
    "came last": (
        say("{name} came in last, after {days}, and the road was empty behind."),
        OnlyIf(
            claims.several_waited,
            say("They had all been watching the dunes for {name}, who took {days}."),
            say("Somebody had been watching the dunes for {name}, who took {days}."),
        ),
        say("After {days}, {name} was the last to find out what the sea sounds like."),
        say("{name} needed {days}, and nobody at the fire said a word about it."),
        say("The last shape on the road was {name}, {days} out."),
        say("{name} closed the road, after {days}, like someone putting out the lights."),
    ),
    "fed": (
        say("They opened their pack when {whom} had nothing."),
        say("Ask {whom} about them, and you will hear about a meal."),
        say("They fed {whom}, and would rather not be thanked."),
        say("Some of what they carried ended up keeping {whom} on the road."),
        OnlyIf(
            claims.every_offer_was_taken,
            say("They answered a hungry call {times}, and {whom} will not let it be forgotten."),
            say("They gave a meal away {times}, and {whom} will not let it be forgotten."),
        ),
        OnlyIf(
            claims.never_refused_those_they_fed,
            say("They would not stand by and see {whom} go hungry."),
            say("There was a day when they would not see {whom} go hungry."),
        ),
    ),
    "robbed": (
        say("They robbed {whom}, and now take care where they sit."),
        say("What they took from {whom} has not been mentioned yet. It will be."),
        say("They fought {whom} for what was not theirs, and got it."),
        say("Some of their luck used to belong to {whom}."),
        OnlyIf(
            claims.won_no_other_fight,
            say("They won by force {times}, and cannot quite look at {whom}."),
            say("They turned robber {times}, and cannot quite look at {whom}."),
        ),
        say("They say that anyone would have robbed {whom}. They say it often."),
    ),
    "ate the dog": (
        say("There was a dog. They do not talk about the dog."),
        OnlyIf(
            claims.ate_a_dog_that_came_to_them,
            say("A dog came to them wagging, and they saw two meals."),
            say("A dog looked up at them, and they saw two meals."),
        ),
        say("They killed the dog, and still wake at any sound like claws on tarmac."),
        say("The dog trusted them, which made it easy, which made it worse."),
        OnlyIf(
            claims.never_read_the_dogs_name,
            say("They never did learn the dog's name, and took care not to."),
            say("They knew the dog's name, and it made no difference."),
        ),
        say("The dog went into their pack. They tell it as a story about hunger."),
    ),
    "fed the dog": (
        say("Somewhere back there is a dog who thinks well of people."),
        OnlyIf(
            claims.fed_the_last_dog,
            say("They stopped for a dog, which was foolish, and would do it again."),
            say("They stopped for a dog, which was foolish, and think of it often."),
        ),
        OnlyIf(
            claims.went_short_for_a_dog,
            say("A dog got what they could not spare, and they still listen for it."),
            say("A dog got a meal out of them, and they still listen for it."),
        ),
        say("They were good to a dog when there was no sense in it."),
        say("They leave a scrap at the edge of the firelight, in case that dog has followed."),
        say("One dog, at least, was right to hope."),
    ),
    "left the dog": (
        say("They left a dog on the road, and did not look round. They know it watched."),
        OnlyIf(
            claims.could_have_fed_a_dog,
            say("There was a dog that they could have helped."),
            say("There was a dog, and they had nothing left to give it."),
        ),
        say("They walked on past a dog, and have been explaining it to themselves since."),
        say("A dog asked, in its way, and they said no."),
        say("They hope that somebody came along after them, for the dog."),
        say("The dog that they left is in most of their dreams, sitting, waiting."),
    ),
    "was fed": (
        say("They are here on food from {whom}, and know it."),
        OnlyIf(
            claims.only_their_donors_offered,
            say("When their pack was empty, it was {whom} who noticed."),
            say("They have looked into an empty pack, and then been fed by {whom}."),
        ),
        say("They owe {whom} a dinner, whenever there are dinners again."),
        say("They were fed {times} out of another pack, and have {whom} to thank."),
        say("They can still taste what {whom} handed over."),
        OnlyIf(
            claims.once_only_their_donors_offered,
            say("But for {whom}, they would have gone a day with nothing."),
            say("They had nothing, and then they had something, thanks to {whom}."),
        ),
    ),
    "killed": (
        say("They killed to get away from the cannibals, and wash their hands a good deal."),
        say("They met people who meant to eat them, and not all of those people walked away."),
        say("They know now that they can kill, and wish that they did not."),
        say("The cannibals cost them something that does not grow back."),
        say("They have killed, among the cannibals, and do not care for the smell of a roast."),
        say("They had to kill {times}. Had to: everyone agrees on that."),
    ),
    "hungry": (
        say("They went hungry {times}, and now eat very slowly."),
        say("They know how long a mile is on an empty stomach."),
        say("Hunger caught them {times}, and they have not stopped counting tins."),
        say("They have walked a whole day on nothing, and do not recommend it."),
        say("They went hungry on the way, and their belt remembers it."),
        say("They went without {times}, and keep a crust in every pocket."),
    ),
    "was robbed": (
        say("They were robbed by {whom}, and have a long memory."),
        say("They sleep on their pack now, thanks to {whom}."),
        say("They lost a fight to {whom}, and tell it rather differently."),
        say("There is a matter between them and {whom}, to do with theft."),
        say("They have forgiven {whom} the robbery, or say so."),
        OnlyIf(
            claims.are_the_poorer_for_their_robbers,
            say("They would have brought more to the coast, but for {whom}."),
            say("They were robbed on the way to the coast, and can name {whom}."),
        ),
    ),
    "shared": (
        say("An old man on the road is a little better off for having met them."),
        say("They stopped for an old man who had not asked."),
        say("They shared with an old man, and got a look that they mean to keep."),
        say("They gave an old man something, and he gave them his whole attention."),
        say("One old man will say that there are still decent people about."),
        say("There was an old man whom they could not walk past."),
    ),
    "walked past": (
        say("They walked past an old man, and remember his face exactly."),
        say("An old man needed them, and they were busy surviving."),
        say("They found that you can pass an old man if you keep your eyes on the road."),
        say("There was an old man. There was only so much to go round."),
        say("They did not stop for the old man, and he did not call after them."),
        say("They tell themselves that the old man had something put by."),
    ),
    "never hungry": (
        say("They never missed a meal, which on that road is a kind of genius."),
        say("Somehow there was always something to eat."),
        say("Not one day did they walk on an empty stomach."),
        say("Hunger followed them the whole way, and never caught up."),
        say("They ate whenever it was time to, and did not ask what it had been."),
        say("They are almost ashamed to say that they never went without."),
    ),
    "won": (
        say("Nobody brought more of themselves to the end of the road."),
        say("When there is a town here, it will want someone like that."),
        say("If anyone came through whole, they did."),
        OnlyIf(
            claims.won_alone,
            say("When this is told, it will be their story."),
            say("When this is told, they will have a good part in it."),
        ),
        OnlyIf(
            claims.have_more_life_than_at_the_start,
            say("There is enough left of them to start again with, and some over."),
            say("There is something left of them, which on that road is winning."),
        ),
        say("They sleep well, and nobody on that beach has more life in them."),
    ),
    "whole": (
        say("They are not who set out, but there is a likeness."),
        say("In the morning they start looking for a boat."),
        say("It was not all well done. It is done."),
        say("They find that they can still laugh, and save it for later."),
        say("There is enough of them left to be going on with."),
        say("For now they watch the tide, which has not heard the news."),
    ),
    "spent": (
        OnlyIf(
            claims.have_no_food,
            say("The road took all that they had, and they sit with their back to it."),
            say("The road wore them through, and they sit with their back to it."),
        ),
        say("Somebody arrived in their boots. It may take a while to find out who."),
        say("There is nothing left in them but the habit of walking."),
        say("They look at the sea, and wait to feel something."),
        say("They got here. Ask no more of them than that."),
        OnlyIf(
            claims.have_no_food,
            say("Whatever they were saving, it is back there somewhere."),
            say("They saved some food. The rest of them is back there somewhere."),
        ),
    ),
}
