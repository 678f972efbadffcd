"""The /fight commands."""

from dataclasses import replace

from bot.play import turns
from bot.play.records import Combat
from bot.play.scene import Scene
from bot.play.story import Reply, Story
from bot.play.table import AnySeat
from rules import Line, Refusal
from rules.core import names
from rules.core.errors import within
from rules.core.results import Step, about
from rules.core.turns import SIDES, Fight, Slot


def start(scene: Scene, who: str | None, mode: str | None) -> Reply:
    scene.require_gm("start a fight")
    table = scene.table
    if table.combat:
        raise Refusal("A fight is going on already. Add to it with /fight join, or close it with /fight end.")
    modes = (*scene.game.modes, SIDES)
    fight = Fight(mode=names.find(mode, modes, f"mode in {scene.game.title}") if mode else modes[0])
    seats = table.find_all(who) if who else [seat for seat in table.seats.values() if not seat.character.down]
    if all(seat.character.down for seat in seats):
        raise Refusal("Nobody there is able to fight. Add someone with /character create or /npc add.")

    rolls: list[Step] = []
    for seat in seats:
        fight, steps = _enlist(scene, fight, seat, None)
        rolls += steps
    _settle_everyone(scene)
    table.combat = Combat(fight=fight, turn=scene.caller.interaction, channel=scene.caller.channel)
    return turns.advance(scene, Story("The fight begins", _roster(scene, states=False), appendix=tuple(rolls)))


def _enlist(scene: Scene, fight: Fight, seat: AnySeat, given: int | None) -> tuple[Fight, tuple[Step, ...]]:
    if seat.character.state.dead:
        raise Refusal(f"{seat.character.name} is dead, and can't join a fight.")
    if fight.mode == SIDES:
        if given is not None:
            raise Refusal("A fight by sides has no initiative. Leave that option out.")
        return fight.join_side(seat.id, npc=seat.owner is None), ()
    initiative = scene.game.initiative(seat.character, fight.mode, scene.dice, given)
    return fight.join(seat.id, initiative.turns, initiative.ties), initiative.steps


def _settle_everyone(scene: Scene) -> None:
    for seat in scene.table.seats.values():
        scene.table.put(seat, scene.game.between_fights(seat.character))


def join(scene: Scene, character: str | None, initiative: int | None) -> Reply:
    combat, seat = turns.require_combat(scene), scene.actor(character)
    if initiative is not None:
        scene.require_gm("set an initiative")
        within("The initiative", initiative, -100, 100)
    elif seat.id in combat.fight.combatants:
        raise Refusal(f"{seat.character.name} is in the fight already.")
    # A GM's initiative moves someone who is in the fight, without taking away a turn that they hold.
    others = combat.fight.leave(seat.id).but(up=combat.fight.up)
    fight, steps = _enlist(scene, others, seat, initiative)
    scene.table.combat = combat.but(fight=fight)
    story = Story(f"{seat.character.name} joins the fight", (*steps, *_roster(scene, states=False)))
    return Reply(story) if scene.table.to_act() or fight.up else turns.advance(scene, story)


def leave(scene: Scene, character: str | None) -> Reply:
    combat, seat = turns.require_combat(scene), scene.actor(character)
    if seat.id not in combat.fight.combatants:
        raise Refusal(f"{seat.character.name} isn't in the fight.")
    scene.table.combat = combat.but(fight=combat.fight.leave(seat.id))
    return after_leaving(
        scene, Story(f"{seat.character.name} leaves the fight"), held_turn=seat.id in combat.fight.up
    )


def after_leaving(scene: Scene, story: Story, *, held_turn: bool) -> Reply:
    if held_turn and not scene.table.to_act() and turns.able(scene):
        return turns.advance(scene, story)
    return Reply(story)


def next_turn(scene: Scene, character: str | None) -> Reply:
    """End the turn: a player's own, or for a GM everyone's who holds it."""
    fight = turns.require_combat(scene).fight
    if character is None and scene.is_gm:
        return _end_turns(scene, list(fight.up))
    seats = [scene.actor(character)] if character else scene.table.owned_by(scene.caller.user)
    return _end_own_turns(scene, seats)


def end_turn_pressed(scene: Scene, turn: int) -> Reply:
    turns.require_turn(scene, turn)
    fight = turns.require_combat(scene).fight
    if scene.is_gm and fight.mode != SIDES:
        return _end_turns(scene, list(fight.up))
    # By sides, a GM's press ends only the GM's own turns: skipping players takes the command.
    owners = {scene.caller.user, None} if scene.is_gm else {scene.caller.user}
    return _end_own_turns(scene, [seat for seat in scene.table.seats.values() if seat.owner in owners])


def _end_own_turns(scene: Scene, seats: list[AnySeat]) -> Reply:
    up = turns.require_combat(scene).fight.up
    if holding := [seat.id for seat in seats if seat.id in up]:
        return _end_turns(scene, holding)
    raise Refusal(
        f"That turn isn't yours to end. {turns.whose_turn(scene)}. A GM can skip it with /fight next."
    )


def _end_turns(scene: Scene, who: list[int]) -> Reply:
    combat = turns.require_combat(scene)
    scene.table.combat = combat.but(fight=combat.fight.end_turn(who))
    if not scene.table.to_act():
        return turns.advance(scene)
    done = names.listing((scene.seat(number).character.name for number in who), most=3)
    return turns.announce(scene, None, Line("Done", done), ping=False)


def end(scene: Scene) -> Reply:
    scene.require_gm("end a fight")
    fight, seats = turns.require_combat(scene).fight, scene.table.seats
    scene.table.combat = None
    _settle_everyone(scene)
    states = tuple(scene.state(scene.seat(who).character) for who in fight.combatants if who in seats)
    return Reply(Story(f"The fight ends in round {fight.round}", states=states))


def order(scene: Scene, page: int | None = None) -> Reply:
    story = Story(
        turns.whose_turn(scene), _roster(scene, states=True) or (Line("", "Nobody is in the fight."),)
    )
    return Reply(story, buttons=turns.buttons(scene, attack=True), source="order", page=page or 1)


def _roster(scene: Scene, *, states: bool) -> tuple[Line, ...]:
    fight, seats = turns.require_combat(scene).fight, scene.table.seats

    def line(slot: Slot) -> Line:
        character = seats[slot.who].character
        holding = slot.place == fight.place and slot.who in fight.up and not character.down
        sign = "▶️" if holding else "☑️" if slot.place <= fight.place else "▫️"
        when = (
            ("GM's side" if slot.place[0] else "players' side")
            if slot.initiative is None
            else f"at {slot.initiative}"
        )
        label, state = f"{sign} {character.name}", scene.state(character)
        if states:
            return replace(state, label=label, text=f"{when} · {state.text}")
        return about(character, label, when, "hidden")

    return tuple(line(slot) for slot in fight.slots if slot.who in seats)
