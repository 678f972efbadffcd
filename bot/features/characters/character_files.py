"""Writing a character as JSON, and reading characters from any kind of file."""

import re
from functools import partial
from typing import Annotated, Generic, Literal

from pydantic import Field

from bot.engine import involve, knowledge, permissions, portraits, sheet_secrets
from bot.engine.context import Context
from bot.engine.records import for_system
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.characters import proxies, spreadsheets
from bot.features.characters.spreadsheets import Roster
from bot.features.uploads import bounded_json, grids, picture_files, uploads, workbooks
from bot.features.uploads.picture_files import InAFile
from bot.upgrades import old_characters
from rules import SYSTEMS, Refusal
from rules.basics.models import Model
from rules.core.model import MOST_COUNTED, C
from rules.game.game import Game
from rules.play import definitions

MOST_MIB = 5
_MOST_MIB_OF_TEXT = 1


class CharacterFile(Model, Generic[C]):
    """What /character export writes."""

    format: Literal["woundkeeper-character"] = "woundkeeper-character"
    version: int = Field(uploads.VERSION, ge=1)
    system: str
    character: C
    offstage: bool = False  # Not everyone at their table knew of them.
    # The entries of the sheet that were known only in a private thread, and how much of each was known to all.
    secrets: dict[str, Annotated[int, Field(ge=0, le=MOST_COUNTED)]] = Field(default_factory=dict)
    pictures: InAFile


async def export(context: Context, character: str | None) -> Reply:
    """Give a character's owner a file of all that they may know of them, wounds and portrait included."""
    seat = permissions.require_ownership(context, involve.own(context, character))
    known = knowledge.known(context, seat, in_private=True)
    system = context.game.key
    secrets = sheet_secrets.with_told_parts(seat, partial(knowledge.has_been_in, context))
    pictures = await picture_files.for_a_file(context.database, portraits.pictures_in(known.portrait))
    file = for_system(CharacterFile, system)(
        system=system, character=known, offstage=seat.scene is not None, secrets=secrets, pictures=pictures
    )
    data = file.model_dump_json(indent=2).encode()
    stem = re.sub(r"\W+", "-", known.name).strip("-").lower() or "character"
    return Reply(Story(f"{known.name}, wounds and all"), private=True, files=((f"{stem}.json", data),))


def read(game: Game, data: bytes) -> Roster | proxies.Export:
    """Read an uploaded file by what it holds, whatever it is called."""
    if workbooks.is_one(data):
        return spreadsheets.read(game, workbooks.sheets(data))
    text = uploads.decoded(data)
    is_json = text.lstrip().startswith(("{", "["))
    if is_json and (export := proxies.read(text)):
        return export
    if len(data) > _MOST_MIB_OF_TEXT * 2**20:
        raise Refusal(f"That file is too large: the limit is {_MOST_MIB_OF_TEXT} MiB for a character or a CSV.")
    if is_json:
        return _read_export(game, text)
    return spreadsheets.read(game, [grids.of_csv(text, spreadsheets.is_a_header)])


def _read_export(game: Game, text: str) -> Roster:
    whole = uploads.json_in(text)
    system = uploads.heading_of_export(whole, "character").system
    if system != game.key:
        raise Refusal(f"That is a {SYSTEMS[system].title} character, and this table plays {game.title}.")
    with uploads.refusing_damage("its character"):
        old_characters.upgrade_character_file(whole)
    file = uploads.validated(for_system(CharacterFile, game.key), whole)
    bounded_json.check_counts(file.model_dump(mode="json"))
    character = game.sheets.with_present_names(file.character)
    definitions.check_imported(game, character)
    offstage = set()
    if file.offstage and file.character.npc:
        offstage.add(file.character.name)
    return Roster(
        characters=[game.equipment.with_definitions(game.sheets.fitted(character))],
        offstage=offstage,
        secrets=file.secrets,
        pictures=picture_files.from_a_file(file.pictures),
    )
