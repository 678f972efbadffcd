"""What someone typed into a form that was refused. It is kept in the refusal itself, and nowhere else."""

import discord

from bot.engine.components import Entered

_BOX = "Box: "
_FENCE = "```"
_BROKEN_TICK = "`\u200b"  # So that their own backticks can't end the block.
_ROOM = 4096 - 2 * len(f"{_FENCE}\n")


def as_embeds(entered: Entered) -> list[discord.Embed]:
    embeds = []
    for name, text in entered.items():
        if isinstance(text, str) and text:
            safe = text.replace(_FENCE, _BROKEN_TICK * 3)[:_ROOM]
            embed = discord.Embed(title="What you typed", description=f"{_FENCE}\n{safe}\n{_FENCE}")
            embeds.append(embed.set_footer(text=f"{_BOX}{name}"))
    return embeds


def read(message: discord.Message) -> Entered:
    entered = {}
    for embed in message.embeds:
        if embed.footer.text and embed.description and embed.description.startswith(f"{_FENCE}\n"):
            text = embed.description.removeprefix(f"{_FENCE}\n").removesuffix(f"\n{_FENCE}")
            entered[embed.footer.text.removeprefix(_BOX)] = text.replace(_BROKEN_TICK * 3, _FENCE)
    return entered
