"""Who a table's GMs are."""

from bot.engine import permissions
from bot.engine.caller import Person
from bot.engine.context import Context
from bot.engine.records import MOST_GMS
from bot.engine.reply import Reply
from bot.engine.story import Passage, Pointer, Story
from rules import Line, Refusal
from rules.core.steps import Mark


async def has_secrets(context: Context) -> bool:
    """Say whether a GM of the table could learn anything that others can't, as from its export."""
    for channel, scene in context.table.scenes.by_channel.items():
        if scene.private and scene.with_gm and channel != context.table.home:
            return True
    for seat in context.table.seats.values():
        if seat.character.hidden:
            return True
    if context.table.apart:
        return True
    return await context.journal.has_secrets()


async def require_right_to_take_over(context: Context) -> None:
    """A table that has lost its GM is anyone's to take, unless that would hand them its secrets."""
    if context.table.has_had_a_gm and not context.caller.manages_server and await has_secrets(context):
        raise Refusal(
            "This table has lost its GM, and holds secrets. "
            "Someone with Manage Server can name the next with /table gm."
        )


async def what_follows_with_no_gm(context: Context) -> str:
    """Give the sentence that says who can be the next GM of a table that has none."""
    if await has_secrets(context):
        return "It holds secrets, so only someone with Manage Server can name the next."
    return "Anyone there can become the next."


async def change_gm(context: Context, member: Person, remove: bool | None) -> Reply:
    """Make someone a GM, or with `remove` no longer one. It takes a GM or Manage Server."""
    permissions.require_table(context)
    if not context.caller.manages_server:
        permissions.require_gm(context, "change the GMs, or else someone with Manage Server")
    table = context.table
    if remove:
        if member.id not in table.gms:
            raise Refusal("They aren't a GM here.")
        table.gms = tuple(gm for gm in table.gms if gm != member.id)
    else:
        if member.id in table.gms:
            raise Refusal("They are a GM here already.")
        if member.is_bot or not member.is_member or len(table.gms) >= MOST_GMS:
            raise Refusal(f"A GM has to be a person in this server, and a table can have at most {MOST_GMS}.")
        table.gms = (*table.gms, member.id)

    label = "No longer a GM" if remove else "Now a GM"
    lines: list[Passage] = [Pointer("", label, people=(member.id,), names=(member.name,))]
    if not remove:
        lines.append(Pointer("To see what waits on them, they can use", command="/recap"))
    if not table.gms:
        lines.append(Line("The table has no GM", await what_follows_with_no_gm(context), mark=Mark.WARNING))
    return Reply(Story("The table's GMs change", tuple(lines)))
