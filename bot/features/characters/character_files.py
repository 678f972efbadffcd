"""Writing a character as JSON, and reading characters from JSON or CSV."""

import re
from functools import partial
from typing import Annotated, Generic, Literal

from pydantic import Field

from bot.engine import involve, knowledge, permissions, portraits, sheet_secrets
from bot.engine.context import Context
from bot.engine.records import holding
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.characters import spreadsheets
from bot.features.characters.spreadsheets import Roster
from bot.features.uploads import bounded_json, picture_files, uploads
from bot.features.uploads.picture_files import InAFile
from bot.upgrades import old_characters
from rules import SYSTEMS, Refusal
from rules.basics.models import Model
from rules.core.model import MOST_COUNTED, C
from rules.game.game import Game
from rules.play import definitions

MOST_MIB = 1


class CharacterFile(Model, Generic[C]):
    format: Literal["woundkeeper-character"] = "woundkeeper-character"
    version: int = Field(uploads.VERSION, ge=1)
    system: str
    character: C
    offstage: bool = False  # Not everyone at their table knew of them.
    # The entries of the sheet that were known only in a private thread, and how much of each was known to all.
    secrets: dict[str, Annotated[int, Field(ge=0, le=MOST_COUNTED)]] = Field(default_factory=dict)
    pictures: InAFile


async def export(context: Context, character: str | None) -> Reply:
    seat = permissions.require_ownership(context, involve.own(context, character))
    found, key = knowledge.known(context, seat, in_private=True), context.game.key
    secrets = sheet_secrets.with_told_parts(seat, partial(knowledge.has_been_in, context))
    pictures = await picture_files.for_a_file(context.database, portraits.pictures_in(found.portrait))
    file = holding(CharacterFile, key)(
        system=key, character=found, offstage=seat.scene is not None, secrets=secrets, pictures=pictures
    )
    text = file.model_dump_json(indent=2)
    name = re.sub(r"\W+", "-", found.name).strip("-").lower() or "character"
    return Reply(Story(f"{found.name}, wounds and all"), private=True, files=((f"{name}.json", text.encode()),))


def read(game: Game, data: bytes) -> Roster:
    text = uploads.as_text(data)
    if text.lstrip()[:1] in {"{", "["}:
        whole = bounded_json.read(text)
        system = uploads.heading_of_export(whole, "character").system
        if system != game.key:
            raise Refusal(f"That is a {SYSTEMS[system].title} character, and this table plays {game.title}.")
        with uploads.refusing_damage("its character"):
            old_characters.upgrade_character_file(whole)
        file = uploads.validated(holding(CharacterFile, game.key), whole)
        bounded_json.check_counts(file.model_dump(mode="json"))
        definitions.check_imported(game, file.character)
        offstage = {file.character.name} if file.offstage and file.character.npc else set()
        return Roster(
            [game.equipment.with_definitions(file.character)],
            offstage=offstage,
            secrets=file.secrets,
            pictures=picture_files.from_a_file(file.pictures),
        )
    return spreadsheets.read(game, text)
