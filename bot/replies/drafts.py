"""What someone typed into a form that was refused. It is kept in the refusal itself, and nowhere else."""

import discord

from bot.engine.components import BOXES, Entered

_BOX = "Box: "
_FENCE = "```"
_BROKEN_TICK = "`\u200b"  # So that their own backticks can't end the block.
_ROOM = 4096 - 2 * len(f"{_FENCE}\n")


def as_embeds(entered: Entered) -> list[discord.Embed]:
    """Give an embed that holds what was typed, or none if nothing was. Its footer names the boxes.

    A form of several boxes has one line in each, so they can share a block.
    """
    typed = {}
    for name, value in entered.items():
        is_from_a_menu = name in BOXES  # Any other list is of files.
        if value and (isinstance(value, str) or is_from_a_menu):
            typed[name] = "".join(value)
    if not typed:
        return []
    all_typed = "\n".join(typed.values())
    safe = all_typed.replace(_FENCE, _BROKEN_TICK * 3)[:_ROOM]
    embed = discord.Embed(title="What you typed", description=f"{_FENCE}\n{safe}\n{_FENCE}")
    return [embed.set_footer(text=_BOX + " ".join(typed))]


def read(message: discord.Message) -> Entered:
    """Read back what `as_embeds` put in a message, by box. Any other message gives nothing."""
    for embed in message.embeds:
        if embed.footer.text and embed.description and embed.description.startswith(f"{_FENCE}\n"):
            boxes = embed.footer.text.removeprefix(_BOX).split()
            text = embed.description.removeprefix(f"{_FENCE}\n").removesuffix(f"\n{_FENCE}")
            text = text.replace(_BROKEN_TICK * 3, _FENCE)
            texts = text.split("\n", maxsplit=len(boxes) - 1)
            return dict(zip(boxes, texts, strict=False))
    return {}
