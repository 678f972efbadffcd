"""The /challenge command: something that takes a party several rolls, perhaps in a race with an NPC."""

import re
from dataclasses import dataclass

from bot.engine import involve, permissions
from bot.engine.call_records import MOST_NEEDED, MOST_SKILLS_ALLOWED, MOST_TRIES, Call, Challenge, Rival
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.rolls import calls, opposing
from rules import Check, Refusal
from rules.basics import names, parsing
from rules.basics.errors import within
from rules.basics.models import label
from rules.dice.roller import trial_dice
from rules.play import contests

_TRIES_IN_A_RACE = 20  # Unless a GM says. It only keeps one from going on for ever.
_BETWEEN_SKILLS = re.compile(r"[,;]| or ", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What a GM has said of a challenge. None is not given."""

    need: int | None = None
    tries: int | None = None
    against: str | None = None
    skills: str | None = None
    goal: str | None = None
    modifier: int | None = None
    who: str | None = None

    @property
    def check(self) -> Check:
        return Check(goal=self.goal, modifier=self.modifier)


def challenge(context: Context, name: str, terms: Terms, close: bool | None) -> Reply:
    """Set a challenge, and ping the players. With `close`, call off the one of that name."""
    permissions.require_gm(context, "set a challenge")
    if close:
        ended = named(context, name)
        context.table.put_call(ended.but(closed=True))
        return Reply(Story(f"{ended.subject} is called off"))
    name = names.tidy(name)
    if names.exact(name, [call.subject for call in open_here(context)]):
        raise Refusal(f"{name} is going on already. Call it off with close:True, or choose another name.")
    seats, new = planned(context, terms)
    if new.rival and new.rival.who not in context.table.seats:
        raise Refusal("A race is with someone who is here. Bring them on with /npc reveal first.")
    involve.invite_listed(context, terms.who, seats)
    call = calls.begin(context, terms.check, name, seats)
    return calls.announce(context, call.but(challenge=new), were_named=bool(terms.who))


def open_here(context: Context) -> list[Call]:
    """List the challenges that are going on, and that count here."""
    return [call for call in calls.open_here(context) if call.challenge and not call.closed]


def named(context: Context, name: str) -> Call:
    """Give the open challenge that a name means, or refuse it."""
    by_name = {call.subject: call for call in open_here(context)}
    return by_name[names.find(name, by_name, "open challenge")]


def planned(context: Context, terms: Terms) -> tuple[list[AnySeat], Challenge]:
    """Give who would take part and the challenge as it would begin. Terms that can't be played are refused."""
    if terms.need is None:
        raise Refusal("Say how much the party needs, as in need:9 tries:4.")
    if terms.tries is None and terms.against is None:
        raise Refusal("Say how many tries the party has, or whom it is a race “against”.")
    need = within("What is needed", terms.need, 1, MOST_NEEDED)
    tries = within(
        "The number of tries", _TRIES_IN_A_RACE if terms.tries is None else terms.tries, 1, MOST_TRIES
    )
    seats = calls.called_on(context, terms.who)
    skills = skills_named(context, terms.skills or "", seats)
    for seat in seats:
        _require_a_way(context, seat, skills, terms.check)
    rival = _rival(context, terms.against, terms.check, seats) if terms.against else None
    return seats, Challenge(need=need, tries=tries, skills=skills, rival=rival)


def skills_named(context: Context, text: str, seats: list[AnySeat]) -> tuple[str, ...]:
    """Read a list of skills, each spelt as one of these characters has it."""
    found = []
    for typed in _BETWEEN_SKILLS.split(text):
        if parsing.integer(typed) is not None:
            raise Refusal("Give skills by name, since each character brings their own figure.")
        if typed.strip():
            asked = contests.check_of(typed.strip(), Check())
            skill = calls.subject_of(context, asked.skill or "", seats)
            found.append(label(f"{skill} with {asked.stat}" if asked.stat else skill))
    within("The number of skills", len(found), 0, MOST_SKILLS_ALLOWED)
    return tuple(dict.fromkeys(found))


def _require_a_way(context: Context, seat: AnySeat, skills: tuple[str, ...], terms: Check) -> None:
    game = context.game
    if contests.ways_to_roll(game, seat.character, skills, terms):
        return
    # Rolling says what is wrong with the terms, if anything is.
    game.roll(
        seat.character, contests.check_of(skills[0] if skills else "1", terms), trial_dice(), reaction=True
    )
    raise Refusal(f"{seat.character.name} has no skill to roll. Name some with “skills”.")


def _rival(context: Context, text: str, terms: Check, party: list[AnySeat]) -> Rival:
    seat, skill = opposing.opponent(context, text)
    if seat.owner is not None or seat in party:
        raise Refusal("A race is with an NPC who isn't of the party. For two characters, use /roll against.")
    if down := context.game.down(seat.character):
        raise Refusal(f"{seat.character.name} is {down}, and can't race.")
    if skill:
        check = contests.check_of(skill, Check(goal=terms.goal))
        context.game.roll(seat.character, check, trial_dice(), reaction=True)
    return Rival(who=seat.id, skill=skill or None)
