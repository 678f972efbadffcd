"""Writing a journal as JSON files that each fit the upload limit. Each entry has a line of its own."""

import zlib
from collections.abc import AsyncIterator, Callable

from bot.engine.context import Context
from bot.features.campaigns.table_file import JOURNAL_OPENS, MOST_MIB, MOST_MIB_UNPACKED, FilePart
from bot.features.uploads import packing
from bot.storage.spool import Spool
from rules import Refusal

_LAST, _NOT_LAST = b"\n]}", b'\n],"more":true}'
_SLACK = 128  # For a closing, and for what gzip adds to text that won't shrink.


async def write(
    context: Context, name: str, heading: Callable[[int], FilePart], entries: AsyncIterator[bytes]
) -> list[tuple[str, Spool]]:
    """Give one plain file if that fits, or else as few gzipped ones as will hold every entry, with their names.

    `heading` gives all of a part but its entries, from its number.
    """
    limit = min(context.caller.upload_limit, MOST_MIB * 2**20)
    opening = _opening(heading(1))
    room = limit - len(opening) - _SLACK
    first_ones = context.spool()
    async for entry in entries:
        first_ones.add(entry)
        room -= len(entry) + len(b",\n")
        if room < 0:
            break
    if room >= 0:
        return [(f"{name}.json", await _plain_file(context, opening, first_ones))]

    parts = [_Packed(context.spool(), opening, limit)]

    def pack(entry: bytes) -> None:
        # The first part may be full with the table alone. A later one that is empty is as roomy as any.
        would_another_help = parts[-1].has_entries or len(parts) == 1
        if not parts[-1].has_room_for(entry) and would_another_help:
            parts[-1].close(_NOT_LAST)
            next_opening = _opening(heading(len(parts) + 1))
            parts.append(_Packed(context.spool(), next_opening, limit))
        parts[-1].add(entry)

    async for number in context.paced("Packing the file", range(len(first_ones))):
        pack(first_ones.read(number))
    async for entry in entries:
        pack(entry)
    parts[-1].close(_LAST)
    if len(parts) == 1:
        return [(f"{name}.json.gz", parts[0].file)]
    files = []
    for number, part in enumerate(parts, 1):
        files.append((f"{name}-{number}-of-{len(parts)}.json.gz", part.file))
    return files


async def _plain_file(context: Context, opening: bytes, entries: Spool) -> Spool:
    file = context.spool()
    file.add(opening)
    async for number in context.paced("Writing the file", range(len(entries))):
        separator = b",\n" if number else b"\n"
        file.add(separator + entries.read(number))
    file.add(_LAST)
    return file


def _opening(heading: FilePart) -> bytes:
    """Give a part's text up to its first entry. The journal is the last field."""
    fields = heading.model_dump_json(exclude_defaults=True, exclude={"journal"}).encode()
    return fields.removesuffix(b"}") + JOURNAL_OPENS


class _Packed:
    """This is a gzipped part that is being written."""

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
        separator = b",\n" if self.has_entries else b"\n"
        self._write(separator + entry)
        self.has_entries = True

    def close(self, closing: bytes) -> None:
        """End the file, and refuse if it is over the limit."""
        self._write(closing)
        self.file.add(self._packer.flush())
        if self.file.size > self._limit:
            raise Refusal(
                "The table's characters alone, or one entry, are more than Discord lets the bot upload."
            )
