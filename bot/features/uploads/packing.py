"""Making one file to upload out of pieces in a spool."""

import zlib
from collections.abc import Sequence

from bot.engine.context import Context
from bot.storage.spool import Spool

_GZIP = 16 + zlib.MAX_WBITS


def packer() -> "zlib._Compress":
    """Make a compressor whose output is a gzip file."""
    return zlib.compressobj(6, wbits=_GZIP)


async def packed(
    context: Context, name: str, spool: Spool, pieces: Sequence[int], limit: int
) -> tuple[str, Spool] | None:
    """Join these pieces into a file, and give it with its name.

    It is gzipped if it wouldn't fit the limit otherwise. Give None if it still doesn't.
    """
    file = context.spool()
    if sum(map(spool.size_of, pieces)) <= limit:
        async for number in context.paced("Writing the file", pieces):
            file.add(spool.read(number))
        return name, file
    gzip = packer()
    async for number in context.paced("Packing the file", pieces):
        if data := gzip.compress(spool.read(number)):
            file.add(data)
    file.add(gzip.flush())
    if file.size > limit:
        return None
    return f"{name}.gz", file
