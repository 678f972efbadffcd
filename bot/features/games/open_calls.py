"""What a change of rules does to the calls, challenges and opposed tests that are waiting for a roll."""

from collections.abc import Mapping
from dataclasses import replace

from bot.engine import knowledge
from bot.engine.call_records import Call
from bot.engine.context import Context
from bot.engine.table import Table
from bot.features.rolls import calls
from rules import Check, Line, Refusal
from rules.basics import names, parsing
from rules.core.steps import Mark
from rules.dice.roller import trial_dice
from rules.files import rolls
from rules.game.game import Game
from rules.sheets.renaming import Renames


def carried_over(table: Table, new: Game, call: Call, renames: Renames) -> Call:
    """Give a call with the new names. One that no longer makes sense is closed, so its message says so."""
    old = table.setup.game()
    if why_it_ends(old, new, call, renames):
        return call.but(closed=True)
    if calls.is_open(table, call) and rolls.fingerprint(old) != rolls.fingerprint(new):
        call = call.but(rules=rolls.fingerprint(new))
    return _with_new_names(call, renames)


def why_it_ends(old: Game, new: Game, call: Call, renames: Renames) -> str | None:
    """Say why an open call makes no sense under the new rules, if it doesn't."""
    if call.closed:
        return None
    if old.system is not new.system:
        return "the game is played by other procedures"
    if not new.checks.exist:
        return "these rules have no tests"
    terms = _with_new_names(call, renames).check
    if _takes(old, call.check) and not _takes(new, terms):
        return f"these rules lack {_what_is_lacking(new, terms)}"
    if call.contest and not rolls.results_alike(old, new, terms.goal):
        return "one side has rolled already, and the roll has changed"
    has_a_number_to_meet = parsing.integer(terms.goal) is not None
    if has_a_number_to_meet and not rolls.totals_alike(old, new):
        return f"a goal of {terms.goal} means something else with the new roll"
    return None


def _what_is_lacking(game: Game, terms: Check) -> str:
    if _takes(game, replace(terms, goal=None)):
        return f"the goal {terms.goal}"
    if _takes(game, replace(terms, stat=None)):
        return f"the statistic {terms.stat}"
    return "the terms that were set"


def _takes(game: Game, terms: Check) -> bool:
    """Say whether a game can roll on these terms, which may name a goal or a statistic that it lacks."""
    try:
        game.roll(game.create("Somebody"), replace(terms, skill="1"), trial_dice(), reaction=True)
    except Refusal:
        return False
    return True


def _with_new_names(call: Call, renames: Renames) -> Call:
    if challenge := call.challenge:
        rival = challenge.rival
        if rival and rival.skill:
            rival = rival.but(skill=renames.in_words(rival.skill))
        skills = tuple(map(renames.in_words, challenge.skills))
        return call.but(challenge=challenge.but(skills=skills, rival=rival))
    skill = call.check.skill and renames.in_words(call.check.skill)
    check = replace(call.check, skill=skill, stat=renames.of_any(call.check.stat))
    return call.but(subject=renames.of(call.subject), check=check)


def that_end(table: Table, afterwards: list[Call]) -> list[Call]:
    """List those that are open now, and closed afterwards."""
    return [call for call in afterwards if call.closed and calls.is_open(table, table.calls[call.id])]


def _is_in_a_private_scene(table: Table, call: Call) -> bool:
    return table.scenes.is_private(call.channel) and table.scenes.now_at(call.channel) != table.home


def to_all(table: Table, ending: list[Call], causes: Mapping[int, str]) -> list[Line]:
    """Name those that end where everyone can see."""
    public = [call for call in ending if not _is_in_a_private_scene(table, call)]
    return [replace(line, mark=Mark.FOR_ALL) for line in _lines(public, causes)]


def to_this_thread(context: Context, ending: list[Call], causes: Mapping[int, str]) -> list[Line]:
    """Name those that end in the private thread where the change is made, if it is made in one."""
    here = [call for call in ending if call.channel == context.caller.channel]
    return _lines([call for call in here if _is_in_a_private_scene(context.table, call)], causes)


def to_the_gm(context: Context, ending: list[Call], causes: Mapping[int, str]) -> list[Line]:
    """Name all that would end, but for those in a private thread where the caller hasn't been."""
    known = []
    for call in ending:
        if not _is_in_a_private_scene(context.table, call) or knowledge.has_been_in(context, call.channel):
            known.append(call)
    lines = _lines(known, causes)
    if len(known) < len(ending):  # The cause would give its terms away.
        lines.append(Line("Called off", "one in another GM's private thread", mark=Mark.WARNING))
    return lines


def losing_a_skill(context: Context, old: Game, new: Game, afterwards: list[Call]) -> list[Line]:
    """Warn of each call that the caller knows of, and that would go on with a skill that the rules drop."""
    table = context.table
    lines = []
    for call in afterwards:
        is_known = not _is_in_a_private_scene(table, call) or knowledge.has_been_in(context, call.channel)
        never_listed = calls.unknown_skills(old, table.calls[call.id], [])
        lost = [skill for skill in calls.unknown_skills(new, call, []) if skill not in never_listed]
        if lost and is_known and calls.is_open(table, call):
            text = f"These rules drop {names.listing(lost)}, which {_called(call)} still names."
            lines.append(Line("", f"{text} It goes on, with only what each sheet has.", mark=Mark.WARNING))
    return lines


def _called(call: Call) -> str:
    if call.challenge:
        return f"the challenge {call.subject}"
    if call.contest:
        return f"the contest of {call.subject}"
    return f"the call for {call.subject}"


def _lines(ending: list[Call], causes: Mapping[int, str]) -> list[Line]:
    """Give a line for each cause, with the calls that it ends."""
    lines = []
    for cause in dict.fromkeys(causes[call.id] for call in ending):
        told = dict.fromkeys(_called(call) for call in ending if causes[call.id] == cause)
        lines.append(Line("Called off", f"{names.listing(told)}, since {cause}", mark=Mark.WARNING))
    return lines
