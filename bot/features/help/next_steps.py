"""The next useful step, for whoever asks.

A player needs four commands: /character create, /roll, /say and /status. Any other is named only while
something is waiting for it.
"""

from bot.engine import knowledge, permissions, which_fight
from bot.engine.call_records import Call
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.records import AnySeat
from bot.engine.story import Pointer, Story
from bot.features.characters import drafts
from bot.features.common import treatments
from bot.features.fights import prompts, quick_buttons
from rules import SYSTEMS, Refusal
from rules.basics import names
from rules.core.model import Character
from rules.core.requests import FirstAid
from rules.dice.roller import trial_dice
from rules.game import medicine
from rules.game.game import Game

Advice = tuple[str, list[Pointer]]  # How things stand, and the steps.


def story(context: Context) -> Story:
    """Tell the caller how things stand for them here, and which commands they are likely to want."""
    title, steps = _advice(context)
    return Story(title, tuple(steps))


def _advice(context: Context) -> Advice:
    table, game = context.table, context.game
    create = Pointer("Make a character, and then press Build", command="/character create name:…")
    if context.caller.guild is None:
        roll = Pointer("Here you can test", command="/roll skill:5 goal:12")
        return "Games are played in a server's channel", [roll]
    if not table.stored.exists:
        systems = [system.title for system in SYSTEMS.values() if not system.rules_type.is_all_its_own]
        set_up = Pointer(
            f"Be the GM of {names.listing([*systems, 'another game'], 'or')}", command="/table setup"
        )
        return "Start a game in this channel", [set_up, create]
    if context.is_gm:
        return _for_gm(context)
    if seat := _whom_to_advise(context):
        title, steps = _for_player(context, seat)
    else:
        title = f"Join this game of {game.title}"
        steps = [create, *_everyday_steps(game, game.sheets.blank("Anyone"), "/status")]
    if not table.gms:
        steps.append(Pointer(permissions.how_to_get_a_gm(context), "GM"))
    return title, steps


def _whom_to_advise(context: Context) -> AnySeat | None:
    """Give the caller's usual character, or one who has the turn if that is borrowed or the usual is down."""
    usual = context.table.active(context.caller.user)
    holders = _holders_played(context, which_fight.meant(context))
    if usual is None or context.game.down(usual.character):
        return holders[0] if holders else usual
    if holders and usual not in holders and holders[0].owner != context.caller.user:
        return holders[0]
    return usual


def _holders_played(context: Context, fight: Fight | None) -> list[AnySeat]:
    """List those whose turn it is and whom the caller plays, if the caller can see the fight."""
    if fight is None or not knowledge.can_see(context, fight.channel):
        return []
    return [holder for holder in context.table.to_act(fight) if permissions.plays(context, holder)]


def _for_player(context: Context, seat: AnySeat) -> Advice:
    table, game, character = context.table, context.game, seat.character
    if character.state.dead:
        command = f"/character create name:… sheet:{game.rules.example}"
        again = Pointer("Make another character", command=command)
        undo = Pointer("A GM can take that back with", command="/undo /heal")
        return f"{character.name} is dead", [*_as_another(context, seat), again, undo]
    if down := game.down(character):
        return f"{character.name} is {down}", [
            _look_at_wounds(character, _status_command(context, seat)),
            *treatments.advice(game, character),
            *_as_another(context, seat),
        ]
    doer = _whoever_would_act(context, seat)
    steps = _what_is_waiting(context, seat, doer)
    steps += _everyday_steps(game, doer.character, _status_command(context, doer))

    fight = table.fight_joined_by(seat) or which_fight.meant(context)
    if fight is None or not knowledge.can_see(context, fight.channel):
        return f"You are playing {character.name}", steps
    if not any(permissions.plays(context, fighter) for fighter in table.fighters(fight)):
        return "A fight is on", [Pointer("Get into it", command="/fight join"), *steps]
    return prompts.whose_turn(table, fight), [_how_to_take_a_turn(context, fight), *steps]


def _as_another(context: Context, fallen: AnySeat) -> list[Pointer]:
    """Point to what the caller can still do as someone else whom they play, a borrowed character first."""
    game = context.game
    played = context.table.players.played_by(context.caller.user)
    able = [seat for seat in played if permissions.plays(context, seat) and not game.down(seat.character)]
    if not able:
        return []
    seat = able[0]
    other, patient = seat.character, fallen.character
    as_them = f"character:{other.name}"  # Without it, a command is for the one who has fallen.
    deed = _how_to_roll(game, other).command if game.checks.exist else "/say"
    steps = [Pointer(f"You can still play {other.name}", command=f"{deed} {as_them}")]
    for call in _calls_to_answer(context, seat):
        steps.append(_how_to_answer(call, as_them))
    open_kinds = medicine.open_treatments(game, patient, other)
    if kinds := [kind for kind in open_kinds if _can_treat(game, other, patient, kind)]:
        treat = treatments.command(patient, kinds)
        steps.append(Pointer(f"Have {other.name} treat {patient.name}", command=f"{treat} {as_them}"))
    return steps


def _whoever_would_act(context: Context, seat: AnySeat) -> AnySeat:
    """A bare /roll or /treat is done by whichever of the caller's characters has the turn."""
    holders = _holders_played(context, which_fight.meant(context))
    if holders and seat not in holders:
        return holders[0]
    return seat


def _status_command(context: Context, seat: AnySeat) -> str:
    """A bare /status shows the caller's usual character, whoever's turn it is."""
    if seat == context.table.active(context.caller.user):
        return "/status"
    return f"/status character:{seat.character.name}"


def _how_to_take_a_turn(context: Context, fight: Fight) -> Pointer:
    game = context.game
    holders = [seat.character for seat in _holders_played(context, fight)]
    has_acted = holders and not any(map(game.turns.actions_left, holders))
    button = "Attack" if game.attacks.exist and not has_acted else "End turn"
    if not holders:
        return Pointer(
            f"On your turn, press {button} under the newest message. The pinned tracker shows the order."
        )
    who = names.listing(holder.name for holder in holders)
    return Pointer(f"It is your turn, as {who}. Press {button} under the newest message.")


def _can_treat(game: Game, healer: Character, patient: Character, kind: str = medicine.FIRST_AID) -> bool:
    """Say whether the rules would let this healer try that kind of treatment now."""
    try:
        game.treat(healer, patient, FirstAid(kind=kind), trial_dice())
    except Refusal:
        return False
    return True


def _whom_to_treat(game: Game, healer: Character, party: list[AnySeat]) -> list[Pointer]:
    """Point to whoever most needs first aid, or else to what can be done for the worst hurt outside a fight."""
    in_need = [seat.character for seat in quick_buttons.needing_first_aid(game, party)]
    for patient in in_need:
        if _can_treat(game, healer, patient):
            return [_give(patient, [medicine.FIRST_AID])]
    for patient in in_need:
        has_failed = healer.name in game.harm.failed_healers(patient)
        if has_failed and game.harm.rounds_of_danger(patient):
            return treatments.advice(game, patient)
    if game.fighting(healer):
        return []
    patients = [seat.character for seat in party]
    for patient in sorted(patients, key=game.harm.severity, reverse=True):
        kinds = medicine.open_treatments(game, patient, healer)
        if patient.name == healer.name and "surgery" in kinds:
            return treatments.advice(game, patient)
        if kinds := [kind for kind in kinds if _can_treat(game, healer, patient, kind)]:
            return [_give(patient, kinds)]
    return []


def _give(patient: Character, kinds: list[str]) -> Pointer:
    what = names.listing(kinds, "or")
    return Pointer(f"Give {patient.name} {what}", command=treatments.command(patient, kinds))


def _calls_to_answer(context: Context, seat: AnySeat) -> list[Call]:
    """List the calls that wait for a character, and that the caller may be told of here."""
    table = context.table
    waiting = [call for call in table.calls.values() if seat in table.to_answer(call)]
    return [call for call in waiting if knowledge.shares_readers_with(context, call.channel)]


def _how_to_answer(call: Call, options: str = "") -> Pointer:
    if call.challenge:
        return Pointer(f"Have a go at {call.subject}, with the Roll button under it or in", command="/recap")
    whose = "the GM's call" if call.is_a_gms_call else "a roll against you"
    return Pointer(f"Answer {whose}", command=f"/roll skill:{call.subject} {options}".rstrip())


def _what_is_waiting(context: Context, seat: AnySeat, doer: AnySeat) -> list[Pointer]:
    """Point to any calls to answer, a blank sheet, whoever most needs treatment, and unspent points."""
    table, game, character = context.table, context.game, seat.character
    steps = [_how_to_answer(call) for call in _calls_to_answer(context, seat)]
    is_their_own = seat.owner == context.caller.user  # A borrower can't change the sheet.
    if is_their_own and drafts.is_blank(game, character):
        steps.append(Pointer(f"Fill in {character.name}'s sheet, which is blank", command="/character build"))
    party = [other for other in table.seats.values() if other.owner is not None]
    steps += _whom_to_treat(game, doer.character, party)
    unspent = game.sheets.unspent(character) or 0
    if is_their_own and unspent > 0:
        steps.append(Pointer(f"Spend {names.counted(unspent, 'point')}", command="/character build"))
    return steps


def _everyday_steps(game: Game, character: Character, status: str) -> list[Pointer]:
    """Point to the three commands that a player needs once they have a character. Wounds come first."""
    roll = _how_to_roll(game, character)
    say = Pointer("Speak or act as your character", command="/say")
    if game.harm.severity(character):
        return [_look_at_wounds(character, status), roll, say]
    return [roll, say, Pointer("See how you are, and what you carry", command=status)]


def _look_at_wounds(character: Character, status: str) -> Pointer:
    return Pointer(f"See how badly {character.name} is hurt, and what comes next", command=status)


def _how_to_roll(game: Game, character: Character) -> Pointer:
    """Give an example from the character's own sheet."""
    if not game.checks.exist:
        return Pointer("Roll dice, with any figure from your sheet", command="/dice")
    skills = [choice.value for choice in game.choices("skill", character)]
    skill = skills[0] if skills else "…"
    return Pointer("Make a test", command=f"/roll skill:{skill}")


def _command_to_add_npcs(game: Game) -> str:
    """Give an example that works in this game, with one of its ready NPCs if it has any."""
    templates = list(game.rules.templates)
    if not templates:
        return f"/npc add name:Thug count:2 sheet:{game.rules.example}"
    template = names.exact("Thug", templates) or templates[0]
    return f"/npc add name:{template} like:{template} count:2"


def _for_gm(context: Context) -> Advice:
    table, game = context.table, context.game
    always = [
        Pointer("Hurt, heal or mark someone", command="/damage /heal /condition")
        if game.harm.pools
        else Pointer("Mark someone, or count something", command="/condition /counter"),
        Pointer("Set the scene", command="/narrate"),
        Pointer("Take back a mistake", command="/undo"),
    ]
    fight = which_fight.meant(context)
    if fight and knowledge.can_see(context, fight.channel):
        return prompts.whose_turn(table, fight), [
            Pointer(
                "Act as the NPC whose turn it is", command="/attack target:…" if game.attacks.exist else "/dice"
            ),
            Pointer("Move on, or finish", command="/fight next /fight end"),
            *always,
        ]
    add = Pointer("Add opponents", command=_command_to_add_npcs(game))
    has_npcs = any(seat.owner is None for seat in table.seats.values())
    if not has_npcs:
        return f"You are the GM of this game of {game.title}", [
            add,
            Pointer("Players join with", command="/character create"),
            Pointer("Change a house rule, or the game itself", command="/table rule /game edit"),
        ]
    steps = [Pointer("Start a fight", command="/fight start")]
    if game.attacks.exist:
        command = "/npc list /bestiary save /odds encounter:…"
        steps.append(Pointer("Prepare an ambush, keep it, and see how it would go", command=command))
    if game.checks.exist:
        steps.append(Pointer("Ask for a test, or let time pass", command="/call /time"))
    else:
        steps.append(Pointer("Give the game a roll, or other rules", command="/game edit"))
    return "Ready to play", [*steps, add, *always]
