"""Writing a journal as JSON files that each fit the upload limit."""

import zlib
from collections.abc import Callable

from bot.engine.context import Context
from bot.features.campaigns.table_file import MOST_MIB, MOST_MIB_UNPACKED, FilePart
from bot.features.uploads import packing
from bot.storage.spool import Spool
from rules import Refusal

_LAST, _NOT_LAST = b"]}", b'],"more":true}'
_SLACK = 128  # For a closing, and for what gzip adds to text that won't shrink.


async def write(
    context: Context, name: str, heading: Callable[[int], FilePart], entries: Spool
) -> list[tuple[str, Spool]]:
    """One plain file if that fits, or else as few gzipped ones as will hold every entry.

    `heading` gives all of a part but its entries, from its number.
    """
    limit = min(context.caller.upload_limit, MOST_MIB * 2**20)
    opening = _opening(heading(1))
    if len(opening) + entries.size + len(entries) + _SLACK <= limit:
        file = context.spool()
        file.add(opening)
        async for number in context.paced("Writing the file", range(len(entries))):
            file.add((b"," if number else b"") + entries.read(number))
        file.add(_LAST)
        return [(f"{name}.json", file)]

    parts = [_Packed(context.spool(), opening, limit)]
    async for number in context.paced("Packing the file", range(len(entries))):
        entry = entries.read(number)
        if not parts[-1].has_room_for(entry) and (parts[-1].has_entries or len(parts) == 1):
            parts[-1].close(_NOT_LAST)
            parts.append(_Packed(context.spool(), _opening(heading(len(parts) + 1)), limit))
        parts[-1].add(entry)
    parts[-1].close(_LAST)
    if len(parts) == 1:
        return [(f"{name}.json.gz", parts[0].file)]
    return [(f"{name}-{number}-of-{len(parts)}.json.gz", part.file) for number, part in enumerate(parts, 1)]


def _opening(heading: FilePart) -> bytes:
    """The journal is the last field, and its entries follow this."""
    fields = heading.model_dump_json(exclude_defaults=True, exclude={"journal"}).encode()
    return fields.removesuffix(b"}") + b',"journal":['


class _Packed:
    def __init__(self, file: Spool, opening: bytes, limit: int) -> None:
        self.file = file
        self.has_entries = False
        self._limit = limit
        self._packer = packing.packer()
        self._unpacked = 0
        self._unflushed = 0  # How much the packer may still be holding.
        self._write(opening)

    def _write(self, data: bytes) -> None:
        self._unpacked += len(data)
        self._unflushed += len(data)
        if packed := self._packer.compress(data):
            self.file.add(packed)

    def _would_fit(self, entry: bytes) -> bool:
        still_to_come = self._unflushed + len(entry)
        return self.file.size + still_to_come + still_to_come // 1000 + _SLACK <= self._limit

    def has_room_for(self, entry: bytes) -> bool:
        if self._unpacked + len(entry) + _SLACK > MOST_MIB_UNPACKED * 2**20:
            return False
        if not self._would_fit(entry):  # Find out how small what has been written really is.
            self.file.add(self._packer.flush(zlib.Z_SYNC_FLUSH))
            self._unflushed = 0
        return self._would_fit(entry)

    def add(self, entry: bytes) -> None:
        self._write((b"," if self.has_entries else b"") + entry)
        self.has_entries = True

    def close(self, closing: bytes) -> None:
        self._write(closing)
        self.file.add(self._packer.flush())
        if self.file.size > self._limit:
            raise Refusal(
                "The table's characters alone, or one entry, are more than Discord lets the bot upload."
            )
