"""What a private thread keeps to itself, and the menu with which a GM brings it out."""

from dataclasses import dataclass
from zlib import crc32

from bot.engine import involve, jobs, permissions, props, which_fight
from bot.engine.components import MOST_CHOICES, ComponentAction, Menu, Options, entered
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.handlers import handles
from bot.engine.records import MOST_EFFECTS, AnySeat, Props
from bot.engine.reply import Reply
from bot.engine.sheet_secrets import NOTE
from bot.engine.story import Story
from bot.engine.table import Table
from bot.features.common import groups, stage, telling
from bot.features.fights import prompts
from rules import Line, Refusal
from rules.basics import names
from rules.basics.choices import Choice
from rules.core.model import MOST_GEAR, MOST_ITEMS
from rules.core.steps import Mark


@dataclass(frozen=True)
class BringOut(ComponentAction):
    name = "bringout"
    chosen: tuple[str, ...] = entered(())  # A checksum of each secret's label.


@dataclass(frozen=True)
class _Secret:
    """A secret is one thing that a GM can bring out. Only one of the fields after its label is set."""

    label: str
    fight: Fight | None = None
    npcs: tuple[AnySeat, ...] = ()
    props: Props | None = None
    on_a_sheet: tuple[int, str] | None = None  # The character's number, and the key among their secrets.

    @property
    def checksum(self) -> str:
        return str(crc32(self.label.encode()))


def _secrets(context: Context) -> list[_Secret]:
    """List all that is known only in this private thread. Anywhere else, there is nothing."""
    table = context.table
    if table.viewpoint is None:
        return []
    found = []
    for fight in table.fights:
        if fight.channel == table.viewpoint:
            found.append(_Secret("The fight", fight=fight))
    npcs = [seat for seat in table.seats.values() if seat.scene]
    for group in groups.gathered(npcs):
        found.append(_Secret(groups.listing(group), npcs=tuple(group)))
    found += _secret_props(table.own_props)
    found += _secrets_on_sheets(table)
    return found


def _secret_props(own: Props) -> list[_Secret]:
    found = []
    for name, counter in own.counters.items():
        found.append(_Secret(f"{name} {counter}", props=Props(counters={name: counter})))
    for gear in own.gear:
        found.append(_Secret(f"The {gear.kind} {gear.name}", props=Props(gear=(gear,))))
    for name, effect in own.effects.items():
        found.append(_Secret(f"The definition of {name}", props=Props(effects={name: effect})))
    return found


def _secrets_on_sheets(table: Table) -> list[_Secret]:
    found = []
    for seat in table.seats.values():
        if seat.character.hidden:
            continue
        for key, scene in seat.secrets.items():
            if table.is_in_view(scene):
                label = f"{seat.character.name}'s {_sheet_entry_called(key)}"
                found.append(_Secret(label, on_a_sheet=(seat.id, key)))
    return found


def _sheet_entry_called(key: str) -> str:
    """Name a secret on a sheet from its key, which is its kind and then its name."""
    if key.startswith(NOTE):
        return f"note “{key.removeprefix(NOTE)}”"
    _kind, _, name = key.partition(" ")
    return name


def offer(context: Context) -> tuple[list[Line], tuple[Menu, ...]]:
    """Give /table show a line about what is known only here, and the menu. With no secrets, give neither."""
    secrets = _secrets(context)
    labels = [secret.label for secret in secrets]
    if _has_a_secret_shop(context.table):  # It isn't in the menu, since a GM opens the table's own instead.
        labels.append("The shop")
    lines = [Line("Known only here", " · ".join(labels))] if labels else []
    if not secrets:
        return lines, ()
    choices = {}  # By checksum, since a menu can't have a value twice.
    for secret in secrets[:MOST_CHOICES]:
        choices[secret.checksum] = Choice(secret.checksum, secret.label)
    options = Options("GM: show the whole table…", tuple(choices.values()), most=MOST_CHOICES)
    return lines, (Menu(options, BringOut()),)


def _has_a_secret_shop(table: Table) -> bool:
    if table.viewpoint is None:
        return False
    shop = table.shops.get(table.scene_of_own_shop)
    return shop is not None and shop.is_open


@handles(BringOut, jobs.play)
def _bring_out(context: Context, press: BringOut) -> Reply:
    permissions.require_gm(context, "bring something out of a private thread")
    chosen = [secret for secret in _secrets(context) if secret.checksum in press.chosen]
    if not chosen:
        raise Refusal("That has been brought out already, or has changed since. Use /table show again.")
    table = context.table
    about = []
    for secret in chosen:
        if secret.props:
            _share(table, secret.props)
        elif secret.on_a_sheet:
            who, key = secret.on_a_sheet
            seat = involve.numbered(context, who)
            table.tell_secret(seat, key)
            about.append(seat.character.name)
    fight = _fight_among(chosen)
    moved = _move_out(context, _npcs_to_move(table, chosen, fight), fight)
    about += telling.names_of(moved)

    context.retold_in = table.home
    return Reply(_story(context, chosen, tuple(about)))


def _story(context: Context, chosen: list[_Secret], about: tuple[str, ...]) -> Story:
    """Name what has come out. A note's words go on a line of their own, which an erasure can take away."""
    labels, notes = [], []
    for secret in chosen:
        who, key = secret.on_a_sheet or (0, "")
        if key.startswith(NOTE):
            name = involve.numbered(context, who).character.name
            labels.append(f"{name}'s note")
            notes.append(Line(name, key.removeprefix(NOTE), about=(name,), mark=Mark.QUOTED))
        else:
            labels.append(secret.label)
    title = f"Now known to all: {names.listing(dict.fromkeys(labels), most=3)}"
    return Story(title[:250], tuple(notes), about=about)


def _fight_among(chosen: list[_Secret]) -> Fight | None:
    for secret in chosen:
        if secret.fight:
            return secret.fight
    return None


def _npcs_to_move(table: Table, chosen: list[_Secret], fight: Fight | None) -> list[AnySeat]:
    """Give the chosen NPCs, and the thread's own who are in a fight that comes out, once each."""
    npcs = {}
    for secret in chosen:
        for seat in secret.npcs:
            npcs[seat.id] = seat
    if fight:
        for seat in table.fighters(fight):
            if seat.scene:
                npcs[seat.id] = seat
    return list(npcs.values())


def _share(table: Table, shared: Props) -> None:
    """Move props from the thread to the whole table. Refuse if a name is taken there, or there is no room."""
    public = table.seen_from(table.home).props
    taken = _names_in(public)
    for name in _names_in(shared):
        if names.exact(name, taken):
            raise Refusal(f"The table has its own {name}. Remove that first, in the table's channel.")
    public = props.joined(public, shared)
    if len(public.counters) > MOST_ITEMS or len(public.gear) > MOST_GEAR or len(public.effects) > MOST_EFFECTS:
        raise Refusal("The table has as many of those as it can. Remove one first.")
    table.put_props(public, _without(table.own_props, shared))


def _names_in(held: Props) -> list[str]:
    gear_names = [gear.name for gear in held.gear]
    return [*held.counters, *gear_names, *held.effects]


def _without(own: Props, shared: Props) -> Props:
    return Props(
        counters={name: value for name, value in own.counters.items() if name not in shared.counters},
        gear=tuple(gear for gear in own.gear if gear not in shared.gear),
        effects={name: value for name, value in own.effects.items() if name not in shared.effects},
    )


def _move_out(context: Context, npcs: list[AnySeat], fight: Fight | None) -> list[AnySeat]:
    """Put NPCs on stage, and give their new seats. The fight moves too if it is given.

    Whoever is in the thread's fight stays in it, under their new number.
    """
    table = context.table
    own_fight = which_fight.here(context)
    if fight and any(other.channel == table.home for other in table.fights):
        raise Refusal("The table's channel has a fight already. End that first, or bring out only the NPCs.")
    moved = stage.move(context, npcs, None)
    if own_fight is None:
        return moved

    new_numbers = {who: who for who in table.everyone}
    for old, new in zip(npcs, moved, strict=True):
        new_numbers[old.id] = new.id
    own_fight = table.put_fight(own_fight.renumbered(new_numbers))
    if fight:
        parent = table.scenes.parent_of(table.home)
        own_fight = table.put_fight(own_fight.but(channel=table.home, parent=parent))
        context.notify([(table.home, prompts.prompt(table, own_fight))])
        context.announced.add(own_fight.turn)
    return moved
