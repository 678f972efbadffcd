"""Saying which characters, fight and scene a command is about.

Each of these changes the context. Involving someone who isn't known where the command was given makes its
reply private, and has it recorded in their scene, so that a feature can't give them away by forgetting to.
"""

from collections.abc import Iterable, Sequence

from bot.engine import knowledge, lookup, meaning, naming, permissions, which_fight
from bot.engine.context import Context
from bot.engine.fight_records import Fight
from bot.engine.naming import SeatTest
from bot.engine.records import AnySeat
from rules import Refusal
from rules.basics import names
from rules.basics.choices import Choice

# One character


def seat(context: Context, found: AnySeat) -> AnySeat:
    """Involve a character who has been found already."""
    if found.scene and not context.table.is_in_view(found.scene):
        context.involved[found.id] = found.scene
    return found


def anyone(context: Context, name: str | None) -> AnySeat:
    """Involve the named character, whoever's they are. With no name it is the caller's own."""
    if name is None:
        return own(context, None)
    return seat(context, meaning.anyone(context, name))


def one_of(context: Context, name: str, among: list[AnySeat]) -> AnySeat:
    """Involve the named character as if there were nobody but these."""
    return seat(context, meaning.one_of(context, name, among))


def own(context: Context, name: str | None) -> AnySeat:
    """Involve a character whom the caller controls, for something outside the game, such as their sheet."""
    return seat(context, meaning.own(context, name))


def doer(context: Context, name: str | None) -> AnySeat:
    """Involve a character whom the caller controls, for a deed in the game, and keep that they are here."""
    found = seat(context, meaning.doer(context, name))
    return context.table.note_place(found, context.caller.channel)


def numbered(context: Context, number: int) -> AnySeat:
    """Involve the character whose number a button holds."""
    table = context.table
    if number in table.seats:
        return table.seats[number]
    if context.is_gm and number in table.apart:
        return seat(context, table.apart[number])
    raise Refusal("That character is no longer at this table.")


# Several characters


def _anybody(found: AnySeat) -> bool:
    return True


def _all(context: Context, seats: Iterable[AnySeat]) -> list[AnySeat]:
    return [seat(context, found) for found in seats]


def chosen(context: Context, question: str, seats: Sequence[AnySeat], most: int = 1) -> list[AnySeat]:
    """Involve those of the seats that the caller picks from a menu."""
    return _all(context, meaning.chosen(context, question, seats, most))


def one_chosen(context: Context, question: str, seats: Sequence[AnySeat]) -> AnySeat:
    """Involve the one whom the caller picks, even among more seats than a menu holds."""
    return seat(context, meaning.one_chosen(context, question, seats))


def several(
    context: Context, text: str, fits: SeatTest = _anybody, unfit: str = "", *, only_here: bool = False
) -> list[AnySeat]:
    """Involve everyone in a list of names and groups, such as “Lys, Pirate*”.

    A name always gives its bearer. A group gives only those who `fit`, and `unfit` says what the others are.
    With `only_here`, what could mean someone here or someone offstage means the former.
    """
    return _all(context, meaning.several(context, text, fits, unfit, only_here=only_here))


def invite_listed(context: Context, text: str | None, seats: list[AnySeat]) -> None:
    """Ping into this private thread the players of the characters whom a list has given.

    With no list, the characters are those who are here already, so only a borrower can be new.
    """
    if context.caller.in_private_thread:
        _confirm_newcomers(context, seats, _owners_named(context, text, seats))
    if text:
        context.invite_players_of(seats)


def _owners_named(context: Context, text: str | None, seats: list[AnySeat]) -> set[int | None]:
    """Give the owners of those whom a list gives by name, or with no list of them all."""
    if not text:
        return {seat.owner for seat in seats}
    by_name = [name for name in naming.split(context, text) if not naming.group(context, name)]
    return {seat.owner for seat in seats if any(names.match(name, [seat.character.name]) for name in by_name)}


def _confirm_newcomers(context: Context, seats: list[AnySeat], expected: set[int | None]) -> None:
    """Ask before a list brings into a private thread someone whom it doesn't name, which can't be undone.

    That is a player whom only a word such as “players” means, or the borrower of a character.
    """
    table = context.table
    owned = [each for each in seats if each.owner]
    characters = []
    newcomers: list[int] = []
    for each in owned:
        for person in table.players.to_ping([each]):
            if person not in expected and not table.scenes.has_let_in(context.caller.channel, person):
                characters.append(each.character.name)
                newcomers.append(person)
    if not newcomers:
        return
    are_all_borrowers = not any(each.owner in newcomers for each in owned)
    who = "has borrowed" if are_all_borrowers else "plays"
    question = (
        f"That pings whoever {who} {names.listing(characters)} into this private thread, "
        "where they can read all of it."
    )
    offers = [Choice("yes", "Bring them in")]
    if are_all_borrowers:  # A loan needn't hold here.
        offers.append(Choice("no", "Go on without them"))
    if context.ask_by_buttons(question, offers) == "yes":
        context.invite(newcomers)


def several_own(
    context: Context, text: str, fits: SeatTest = _anybody, unfit: str = "", *, only_here: bool = False
) -> list[AnySeat]:
    """Give everyone whom a list means, as `several` does, if the caller controls them all."""

    def is_theirs_and_fits(found: AnySeat) -> object:
        return permissions.controls(context, found) and fits(found)

    if not context.is_gm:
        unfit = f"someone else's or {unfit}" if unfit else "someone else's"
    seats = several(context, text, is_theirs_and_fits, unfit, only_here=only_here)
    return [permissions.require_control(context, found) for found in seats]


def several_of(context: Context, text: str, among: list[AnySeat], kind: str) -> list[AnySeat]:
    """Give those of `among` whom a list of names and groups means. `kind` says what they are, for a refusal."""
    return _all(context, meaning.several_of(context, text, among, kind))


# Scenes and fights


def scene(context: Context, private_thread: int) -> None:
    """Reach into a private thread from outside. From here on, the table is seen as it is known there."""
    context.entered = private_thread
    context.table.look_from(private_thread, is_private=True)


def fight(context: Context, found: Fight) -> Fight:
    """Involve a fight, which may be in another place only if this is the table's channel."""
    if found.channel != context.caller.channel and not context.is_at_the_table:
        raise _played_elsewhere(context, [found])
    return _with_its_scene(context, found)


def current_fight(context: Context) -> Fight:
    """Involve the fight that a command given here means. If there is none, the refusal says where one is."""
    played_here = context.table.fights_at(context.caller.channel)
    if len(played_here) > 1:
        return which_fight.plainly_among(context, played_here) or _chosen_fight(context, played_here)
    if found := which_fight.meant(context):
        return fight(context, found)
    if others := which_fight.known(context):
        raise _played_elsewhere(context, others)
    raise Refusal("There is no fight going on. A GM starts one with /fight start.")


def _chosen_fight(context: Context, fights: list[Fight]) -> Fight:
    """Ask which of this place's fights is meant. They are told apart by their scenes and who is in them."""
    by_key = {each.key: each for each in fights}
    offers = []
    for each in fights:
        label = f"{lookup.scene_name(context, each)}: {lookup.who_fights(context, each)}"
        offers.append(Choice(each.key, label[:100]))
    (key,) = context.ask("Several fights are going on here. Which do you mean?", offers)
    return by_key[key]


def fight_to_look_at(context: Context) -> Fight:
    """Involve a fight that is only to be shown. Any place can see the caller's own, or the only one."""
    known = which_fight.known(context)
    for each in known:  # Looking doesn't bring a fight back to its old thread, as playing there does.
        if context.table.scenes.lodging_from(each.key) == context.caller.channel:
            return each
    found = which_fight.meant(context)
    if found is None and not context.table.fights_at(context.caller.channel):
        found = which_fight.own_among(context, known)
    if found is None and len(known) == 1:
        found = known[0]
    if found is None:
        return current_fight(context)
    return _with_its_scene(context, found)


def _with_its_scene(context: Context, found: Fight) -> Fight:
    if not knowledge.can_see(context, found.channel):
        scene(context, found.channel)
    return found


def _played_elsewhere(context: Context, fights: list[Fight]) -> Refusal:
    places = dict.fromkeys(lookup.place_name(context, each.channel) for each in fights)
    listed = names.listing(places, "or", most=5)
    return Refusal(f"There is no fight here. Use that command where the fight is played, in {listed}.")
