"""What stands beside a speaker's posts in the chronicle: their uploaded portrait, or else a mark."""

from base64 import b64encode
from typing import NamedTuple
from zlib import crc32

from bot.engine import portraits
from bot.engine.context import Context
from bot.engine.story import Story
from bot.storage import pictures
from bot.storage.spool import Spool

_SHAPES = 3  # The style sheet has as many.


class Face(NamedTuple):
    """It says how a speaker is drawn. A name always gives the same hue and shape."""

    initials: str
    hue: int
    classes: str
    block: int | None = None  # Where the style with their portrait is in the spool, if they have one.


class Faces:
    """It puts each portrait in the spool once."""

    def __init__(self, context: Context, spool: Spool) -> None:
        self._context = context
        self._spool = spool
        self._blocks: dict[str, int | None] = {}  # By digest.

    async def of(self, post: Story) -> Face:
        """Give a post's face. One from before its speaker had a portrait gets the one that they have now."""
        seat = self._context.table.named(post.speaker) if post.about == (post.speaker,) else None
        digest = portraits.picture_in(post.portrait or (seat.character.portrait if seat else ""))
        number = crc32(post.speaker.encode())
        hue, shape = number % 360, number // 360 % _SHAPES
        if digest and (block := await self._block_of(digest)) is not None:
            return Face("", hue, f"p{digest}", block)
        initials = "".join(word[0] for word in post.speaker.split()[:2]).upper()
        return Face("❧" if post.is_narration else initials, hue, f"shape{shape}")

    async def _block_of(self, digest: str) -> int | None:
        if digest not in self._blocks:
            self._blocks[digest] = None
            if data := await pictures.data_of(self._context.database, digest):
                address = f"data:image/webp;base64,{b64encode(data).decode()}"
                style = f"<style>.face.p{digest} {{ background-image: url({address}); }}</style>"
                self._blocks[digest] = self._spool.add(style.encode())
        return self._blocks[digest]
