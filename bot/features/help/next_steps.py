"""The next useful step, for whoever asks."""

from bot.engine import knowledge, permissions, which_fight
from bot.engine.call_records import Call
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.story import Pointer, Story
from bot.features.fights import prompts
from rules import SYSTEMS
from rules.basics import names
from rules.basics.choices import Subject
from rules.core.model import Character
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
    if seat := table.active(context.caller.user):
        title, steps = _for_player(context, seat)
    else:
        title, steps = f"Join this game of {game.title}", [create]
    if not table.gms:
        steps.append(Pointer(permissions.how_to_get_a_gm(context), "GM"))
    return title, steps


def _for_player(context: Context, seat: AnySeat) -> Advice:
    table, game, character = context.table, context.game, seat.character
    if character.state.dead:
        command = f"/character create name:… sheet:{game.rules.example}"
        again = Pointer("Make another character", command=command)
        undo = Pointer("A GM can take that back with", command="/undo /heal")
        return f"{character.name} is dead", [again, undo]
    if down := game.down(character):
        treat = Pointer("A friend can try first aid", command="/treat")
        return f"{character.name} is {down}", [treat]
    steps = _what_is_waiting(context, seat) + _usual_deeds(game, character)

    fight = table.fight_joined_by(seat) or which_fight.meant(context)
    if fight is None or not knowledge.can_see(context, fight.channel):
        change = Pointer(
            "Change the sheet, by menus or by typing",
            command=f"/character build /character set sheet:{game.rules.example}",
        )
        post = Pointer("Write a post, or catch up", command="/say /recap")
        return f"You are playing {character.name}", [*steps, post, change]
    if seat.id not in fight.order.combatants:
        return "A fight is on", [Pointer("Get into it", command="/fight join"), *steps]
    button = "Attack" if game.attacks.exist else "End turn"
    return prompts.whose_turn(table, fight), [
        Pointer(f"On your turn, press {button} under the newest message. The pinned tracker shows the order."),
        *steps,
        Pointer("Finish your turn, or put it off", command="/fight next /fight delay"),
    ]


def _how_to_answer(call: Call) -> Pointer:
    if call.challenge:
        return Pointer(f"Have a go at {call.subject}, with the Roll button under it or in", command="/recap")
    whose = "the GM's call" if call.is_a_gms_call else "a roll against you"
    return Pointer(f"Answer {whose}", command=f"/roll skill:{call.subject}")


def _what_is_waiting(context: Context, seat: AnySeat) -> list[Pointer]:
    """Point to any calls to answer, a blank sheet, the first friend who needs first aid, and unspent points."""
    table, game, character = context.table, context.game, seat.character
    steps = []
    for call in table.calls.values():
        if seat in table.to_answer(call) and knowledge.shares_readers_with(context, call.channel):
            steps.append(_how_to_answer(call))
    if character.sheet == game.sheets.blank(character.name).sheet and not character.in_fight:
        steps.append(Pointer("Fill in the sheet, which is blank", command="/character build"))
    for other in table.seats.values():
        if other.owner is not None and game.harm.needs_first_aid(other.character):
            name = other.character.name
            steps.append(Pointer(f"Give {name} first aid", command=f"/treat target:{name}"))
            break
    unspent = game.sheets.unspent(character) or 0
    if unspent > 0:
        steps.append(Pointer(f"Spend {names.counted(unspent, 'point')}", command="/character build"))
    return steps


def _usual_deeds(game: Game, character: Character) -> list[Pointer]:
    """Point to what a character who can act may always do, with examples from their own sheet."""
    see_chances = "See the chances first"
    if game.checks.bet_option:
        see_chances += f", and bet with “{game.checks.bet_option}”"
    skills = _suggested(game, "skill", character)
    skill = skills[0] if skills else "…"
    steps = []
    if game.attacks.exist:
        steps += [
            Pointer("Attack someone", command="/attack target:…"),
            Pointer(see_chances, command="/odds target:…"),
        ]
    if game.checks.exist:
        steps.append(Pointer("Make a test", command=f"/roll skill:{skill}"))
    else:
        steps.append(Pointer("Roll dice, with any figure from your sheet", command="/dice"))
    if actions := _suggested(game, "action", character):
        steps.append(Pointer(f"Do something else, such as {names.listing(actions[:3], 'or')}", command="/act"))
    return steps


def _suggested(game: Game, option: Subject, character: Character) -> list[str]:
    return [choice.value for choice in game.choices(option, character)]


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
