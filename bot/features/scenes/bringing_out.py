"""What a private thread keeps to itself, and the menu with which a GM brings it out."""

from dataclasses import dataclass
from zlib import crc32

from bot.engine import involve, jobs, permissions, props, which_fight
from bot.engine.components import MOST_CHOICES, ComponentAction, Menu, Options, entered
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import MOST_EFFECTS, MOST_GEAR, AnySeat, Fight, Props
from bot.engine.reply import Reply
from bot.engine.sheet_secrets import NOTE
from bot.engine.story import Story
from bot.features.common import groups, stage, telling
from bot.features.fights import prompts
from rules import Line, Refusal
from rules.basics import names
from rules.basics.choices import Choice
from rules.core.model import MOST_ITEMS


@dataclass(frozen=True)
class BringOut(ComponentAction):
    name = "bringout"
    chosen: tuple[str, ...] = entered(())  # A checksum of each secret's label.


@dataclass(frozen=True)
class _Secret:
    """Only one of its kinds is set."""

    label: str
    fight: Fight | None = None
    npcs: tuple[AnySeat, ...] = ()
    props: Props | None = None
    on_a_sheet: tuple[int, str] | None = None  # The character's number, and the key among their secrets.

    @property
    def mark(self) -> str:
        return str(crc32(self.label.encode()))


def _secrets(context: Context) -> list[_Secret]:
    table, own = context.table, context.table.own_props
    if table.viewpoint is None:
        return []
    found = [_Secret("The fight", fight=fight) for fight in table.fights if fight.channel == table.viewpoint]
    npcs = [seat for seat in table.seats.values() if seat.scene]
    found += [_Secret(groups.listing(group), npcs=tuple(group)) for group in groups.gathered(npcs)]
    found += [_Secret(f"{n} {c}", props=Props(counters={n: c})) for n, c in own.counters.items()]
    found += [_Secret(f"The {gear.kind} {gear.name}", props=Props(gear=(gear,))) for gear in own.gear]
    found += [_Secret(f"The definition of {n}", props=Props(effects={n: e})) for n, e in own.effects.items()]
    for seat in table.seats.values():
        for key, scene in seat.secrets.items():
            if table.is_in_view(scene) and not seat.character.hidden:
                what = f"note “{key.removeprefix(NOTE)}”" if key.startswith(NOTE) else key.partition(" ")[2]
                found.append(_Secret(f"{seat.character.name}'s {what}", on_a_sheet=(seat.id, key)))
    return found


def offer(context: Context) -> tuple[list[Line], tuple[Menu, ...]]:
    """A line for /table show about what is known only here, and the menu."""
    secrets = _secrets(context)
    if not secrets:
        return [], ()
    choices = tuple(
        {secret.mark: Choice(secret.mark, secret.label) for secret in secrets[:MOST_CHOICES]}.values()
    )
    menu = Menu(Options("GM: show the whole table…", choices, most=MOST_CHOICES), BringOut())
    return [Line("Known only here", " · ".join(secret.label for secret in secrets))], (menu,)


@handles(BringOut, jobs.play)
def _bring_out(context: Context, press: BringOut) -> Reply:
    permissions.require_gm(context, "bring something out of a private thread")
    chosen = [secret for secret in _secrets(context) if secret.mark in press.chosen]
    if not chosen:
        raise Refusal("That has been brought out already, or has changed since. Use /table show again.")
    table, about = context.table, []
    for secret in chosen:
        if secret.props:
            _share(context, secret.props)
        elif secret.on_a_sheet:
            who, key = secret.on_a_sheet
            table.tell_secret(involve.numbered(context, who), key)
            about.append(involve.numbered(context, who).character.name)
    npcs = {seat.id: seat for secret in chosen for seat in secret.npcs}
    fight = next((secret.fight for secret in chosen if secret.fight), None)
    if fight:
        npcs |= {seat.id: seat for seat in table.fighters(fight) if seat.scene}
    moved = _move_out(context, list(npcs.values()), fight)
    context.retold_in = table.home
    title = f"Now known to all: {names.listing((secret.label for secret in chosen), most=3)}"
    return Reply(Story(title[:250], about=(*about, *telling.names_of(moved))))


def _share(context: Context, shared: Props) -> None:
    table = context.table
    public = table.seen_from(table.home).props
    taken = [*public.counters, *(gear.name for gear in public.gear), *public.effects]
    for name in [*shared.counters, *(gear.name for gear in shared.gear), *shared.effects]:
        if names.exact(name, taken):
            raise Refusal(f"The table has its own {name}. Remove that first, in the table's channel.")
    public = props.joined(public, shared)
    if len(public.counters) > MOST_ITEMS or len(public.gear) > MOST_GEAR or len(public.effects) > MOST_EFFECTS:
        raise Refusal("The table has as many of those as it can. Remove one first.")
    own = table.own_props
    own = Props(
        counters={name: value for name, value in own.counters.items() if name not in shared.counters},
        gear=tuple(gear for gear in own.gear if gear not in shared.gear),
        effects={name: value for name, value in own.effects.items() if name not in shared.effects},
    )
    table.put_props(public, own)


def _move_out(context: Context, npcs: list[AnySeat], fight: Fight | None) -> list[AnySeat]:
    """Whoever is in the thread's fight stays in it, under their new number. The fight moves if it is given."""
    table, own_fight = context.table, which_fight.here(context)
    if fight and any(other.channel == table.home for other in table.fights):
        raise Refusal("The table's channel has a fight already. End that first, or bring out only the NPCs.")
    moved = stage.move(context, npcs, None)
    if own_fight:
        numbers = {who: who for who in table.everyone} | {
            old.id: new.id for old, new in zip(npcs, moved, strict=True)
        }
        own_fight = table.put_fight(own_fight.renumbered(numbers))
    if fight and own_fight:
        own_fight = table.put_fight(
            own_fight.but(channel=table.home, parent=table.scenes.parent_of(table.home))
        )
        context.notify([(table.home, prompts.prompt(table, own_fight))])
    return moved
