"""The next useful step, for whoever asks."""

from bot.engine import knowledge, permissions, which_fight
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.engine.story import Pointer, Story
from bot.features.fights import prompts
from rules import SYSTEMS
from rules.basics import names

Advice = tuple[str, list[Pointer]]  # How things stand, and the steps.


def story(context: Context) -> Story:
    title, steps = _advice(context)
    return Story(title, tuple(steps))


def _advice(context: Context) -> Advice:
    table, game = context.table, context.game
    create = Pointer("Make a character, and then press Build", command="/character create name:…")
    if context.caller.guild is None:
        return "Games are played in a server's channel", [
            Pointer("Here you can test", command="/roll skill:5 goal:12")
        ]
    if not table.stored.exists:
        systems = names.listing((system.title for system in SYSTEMS.values()), "or")
        return "Start a game in this channel", [
            Pointer(f"Be the GM of {systems}", command="/table setup"),
            create,
        ]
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
        again = Pointer(
            "Make another character", command=f"/character create name:… sheet:{game.rules.example}"
        )
        return f"{character.name} is dead", [
            again,
            Pointer("A GM can take that back with", command="/undo /heal"),
        ]
    if context.game.down(character):
        return f"{character.name} is {context.game.down(character)}", [
            Pointer("A friend can try first aid", command="/treat")
        ]
    steps = [
        Pointer("Answer the GM's call", command=f"/roll skill:{call.subject}")
        for call in table.calls.values()
        if seat in table.to_answer(call) and knowledge.shares_readers_with(context, call.channel)
    ]
    if character.sheet == game.sheets.blank(character.name).sheet and not character.in_fight:
        steps.append(Pointer("Fill in the sheet, which is blank", command="/character build"))
    friends = [other.character for other in table.seats.values() if other.owner is not None]
    if hurt := next(filter(game.harm.needs_first_aid, friends), None):
        steps.append(Pointer(f"Give {hurt.name} first aid", command=f"/treat target:{hurt.name}"))
    if (unspent := game.sheets.unspent(character) or 0) > 0:
        steps.append(Pointer(f"Spend {names.counted(unspent, 'point')}", command="/character build"))
    chances = (
        f"See the chances first, and bet with “{game.checks.bet_option}”"
        if game.checks.bet_option
        else "See the chances first"
    )
    skill = next((choice.value for choice in game.choices("skill", character)), "…")
    steps += [
        Pointer("Attack someone", command="/attack target:…"),
        Pointer(chances, command="/odds target:…"),
        Pointer("Make a test", command=f"/roll skill:{skill}"),
    ]
    if actions := [choice.value for choice in game.choices("action", character)]:
        steps.append(Pointer(f"Do something else, such as {names.listing(actions[:3], 'or')}", command="/act"))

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
    return prompts.whose_turn(table, fight), [
        Pointer("On your turn, press Attack under the newest message. The pinned tracker shows the order."),
        *steps,
        Pointer("Finish your turn, or put it off", command="/fight next /fight delay"),
    ]


def _for_gm(context: Context) -> Advice:
    table, game = context.table, context.game
    always = [
        Pointer("Hurt, heal or mark someone", command="/damage /heal /condition"),
        Pointer("Set the scene", command="/narrate"),
        Pointer("Take back a mistake", command="/undo"),
    ]
    fight = which_fight.meant(context)
    if fight and knowledge.can_see(context, fight.channel):
        return prompts.whose_turn(table, fight), [
            Pointer("Act as the NPC whose turn it is", command="/attack target:…"),
            Pointer("Move on, or finish", command="/fight next /fight end"),
            *always,
        ]
    if template := names.exact("Thug", game.rules.templates) or next(iter(game.rules.templates), None):
        add = Pointer("Add opponents", command=f"/npc add name:{template} like:{template} count:2")
    else:
        add = Pointer("Add opponents", command=f"/npc add name:Thug count:2 sheet:{game.rules.example}")
    if all(seat.owner is not None for seat in table.seats.values()):
        return f"You are the GM of this game of {game.title}", [
            add,
            Pointer("Players join with", command="/character create"),
            Pointer("Change a house rule", command="/table rule"),
        ]
    return "Ready to play", [
        Pointer("Start a fight", command="/fight start"),
        Pointer(
            "Prepare an ambush, keep it, and see how it would go",
            command="/npc list /bestiary save /odds encounter:…",
        ),
        Pointer("Ask for a test, or let time pass", command="/call /time"),
        add,
        *always,
    ]
