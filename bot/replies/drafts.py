"""What someone typed into a form that was refused. It is kept in the refusal itself, and nowhere else."""

import re
from collections.abc import Mapping

import discord

from bot.engine.components import BOXES, Entered

_BOX = "Box: "
_TITLE = "What you typed"
_LABELLED = re.compile(r"^([1-5])\. .*?: (.*)$", re.MULTILINE)  # Such as “2. Dexterity: 6”.
_FENCE = "```"
_BROKEN_TICK = "`\u200b"  # So that their own backticks can't end the block.
_ROOM = 4096 - 2 * len(f"{_FENCE}\n")


def as_embeds(entered: Entered, labels: Mapping[str, str]) -> list[discord.Embed]:
    """Give an embed that holds what was typed, or none if nothing was.

    A form of several boxes has one line in each, so they share a block, each after its number and label.
    Any other text stands as it was typed, and the footer names its box.
    """
    typed = {}
    for name, value in entered.items():
        is_from_a_menu = name in BOXES  # Any other list is of files.
        if value and (isinstance(value, str) or is_from_a_menu):
            typed[name] = "".join(value)
    if not typed:
        return []
    if all(name in BOXES and "\n" not in text for name, text in typed.items()):
        return [_block([_labelled(name, text, labels) for name, text in typed.items()])]
    return [_block(list(typed.values())).set_footer(text=_BOX + " ".join(typed))]


def _labelled(box: str, text: str, labels: Mapping[str, str]) -> str:
    label = labels.get(box, "Box").replace(":", ",")  # The first colon has to be where the text begins.
    return f"{BOXES.index(box) + 1}. {label}: {text}"


def _block(lines: list[str]) -> discord.Embed:
    safe = "\n".join(lines).replace(_FENCE, _BROKEN_TICK * 3)[:_ROOM]
    return discord.Embed(title=_TITLE, description=f"{_FENCE}\n{safe}\n{_FENCE}")


def read(message: discord.Message) -> Entered:
    """Read back what `as_embeds` put in a message, by box. Any other message gives nothing."""
    for embed in message.embeds:
        if embed.title != _TITLE or not embed.description:
            continue
        text = embed.description.removeprefix(f"{_FENCE}\n").removesuffix(f"\n{_FENCE}")
        text = text.replace(_BROKEN_TICK * 3, _FENCE)
        if not embed.footer.text:
            return {BOXES[int(number) - 1]: typed for number, typed in _LABELLED.findall(text)}
        boxes = embed.footer.text.removeprefix(_BOX).split()
        texts = text.split("\n", maxsplit=len(boxes) - 1)
        return dict(zip(boxes, texts, strict=False))
    return {}
