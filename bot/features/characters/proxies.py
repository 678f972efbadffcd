"""Names, portraits and prefixes, from the exports of Tupperbox and PluralKit."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import BaseModel, Field, ValidationError

from bot.engine import permissions, questions
from bot.engine.context import Context
from bot.engine.records import AnySeat
from bot.features.characters.spreadsheets import Roster
from rules import Refusal
from rules.basics import names
from rules.basics.choices import Choice, explained
from rules.core.model import Character
from rules.sheets import prefixes
from rules.sheets.syntax import SheetEntry

MOST_PROXIES = 5000


class Proxy(NamedTuple):
    """It is one name under which someone posts with another bot."""

    name: str
    portrait: str
    prefixes: list[str]


@dataclass(frozen=True)
class Export:
    """It is all that is read of such a file."""

    program: str
    proxies: list[Proxy]


class _Tupper(BaseModel):
    name: str
    avatar_url: str | None = None
    brackets: list[str | None] = []  # What goes before a post and what goes after, in pairs.

    def as_a_proxy(self) -> Proxy:
        pairs = zip(self.brackets[::2], self.brackets[1::2], strict=False)
        marks = [prefixes.of_pair(before or "", after or "") for before, after in pairs]
        return Proxy(self.name, self.avatar_url or "", marks)


class _Tag(BaseModel):
    prefix: str | None = None
    suffix: str | None = None


class _Member(_Tag):
    """An old export has its one tag among its own fields."""

    name: str
    avatar_url: str | None = None
    webhook_avatar_url: str | None = None
    proxy_tags: list[_Tag] = []

    def as_a_proxy(self) -> Proxy:
        marks = [prefixes.of_pair(tag.prefix or "", tag.suffix or "") for tag in (*self.proxy_tags, self)]
        return Proxy(self.name, self.webhook_avatar_url or self.avatar_url or "", list(filter(None, marks)))


class _Tupperbox(BaseModel):
    tuppers: list[_Tupper] = Field(max_length=MOST_PROXIES)


class _PluralKit(BaseModel):
    members: list[_Member] = Field(max_length=MOST_PROXIES)


def read(text: str) -> Export | None:
    """Read such an export, or give None if the JSON is anything else. Refuse one that is damaged."""
    program = "Tupperbox" if '"tuppers"' in text else "PluralKit"
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        if '"tuppers"' in text or '"proxy_tags"' in text:
            raise Refusal(f"That {program} export is damaged or cut short. Export it again.") from None
        return None
    if not isinstance(whole, dict) or "format" in whole:
        return None
    try:
        if "tuppers" in whole:
            return Export("Tupperbox", [each.as_a_proxy() for each in _Tupperbox.model_validate(whole).tuppers])
        if "members" in whole and whole.keys() & {"switches", "accounts", "uuid"}:
            return Export("PluralKit", [each.as_a_proxy() for each in _PluralKit.model_validate(whole).members])
    except ValidationError as error:
        problem = error.errors()[0]
        raise Refusal(
            f"That {program} export is damaged at {'.'.join(map(str, problem['loc']))}. Export it again."
        ) from None
    return None


def chosen(context: Context, export: Export) -> Roster:
    """Ask which to bring in. One who is here already gets only the portrait and the prefix."""
    if not export.proxies:
        raise Refusal(f"That {export.program} export has nobody in it.")
    offers = []
    for place, proxy in enumerate(export.proxies):
        offers.append(
            replace(explained(proxy.name.strip() or "No name", *proxy.prefixes[:1]), value=str(place))
        )
    question = f"Whom shall I bring in from {export.program}? Only names, portraits and prefixes are read."
    answer = questions.ask_among_many(context.caller, question, offers, most=len(offers))
    wanted = [export.proxies[int(place)] for place in answer]
    are_npcs = _are_npcs(context, wanted)

    roster = Roster(is_only_how_they_post=True)
    for proxy in wanted:
        try:
            character = context.game.create(proxy.name, npc=are_npcs)
        except Refusal as refusal:
            raise Refusal(f"“{proxy.name[:60]}” can't be brought in. {refusal} Nobody was.") from None
        if names.exact(character.name, (other.name for other in roster.characters)):
            raise Refusal(
                f"Two of those are called {character.name}. Choose one, and rename them before the other comes."
            )
        roster.characters.append(_as_they_post(context, character, proxy, roster.notes))
    return roster


def _are_npcs(context: Context, wanted: list[Proxy]) -> bool:
    if not context.is_gm or all(context.table.named(proxy.name) for proxy in wanted):
        return False
    offers = [Choice("npc", "As NPCs"), Choice("own", "As my own characters")]
    return context.ask_by_buttons("How shall they join the table?", offers) == "npc"


def _as_they_post(context: Context, character: Character, proxy: Proxy, notes: list[str]) -> Character:
    """Give the character with the portrait and the first prefix that will do. Add a note on any that won't."""
    sheets = context.game.sheets
    with suppress(Refusal):
        character = sheets.read_entry(character, SheetEntry(f"portrait {proxy.portrait}"), character)
    for mark in reversed(proxy.prefixes):
        with suppress(Refusal):
            character = character.but(prefix=prefixes.checked(mark))
    if proxy.portrait and not character.portrait:
        notes.append(f"{character.name}'s portrait is no link that the bot can use, and was left out.")
    if proxy.prefixes and not character.prefix:
        notes.append(
            f"{character.name} has no prefix here, since one needs a sign in it, and can't have a comma."
        )
    elif len(proxy.prefixes) > 1:
        notes.append(f"A character has one prefix, so {character.name}'s is {character.prefix}")
    return character


def updated(context: Context, seat: AnySeat, incoming: Character) -> AnySeat:
    """Give a character who is here already the portrait and the prefix that they have in the export."""
    permissions.require_ownership(context, seat)
    was = seat.character
    return context.table.put(
        seat, was.but(portrait=incoming.portrait or was.portrait, prefix=incoming.prefix or was.prefix)
    )
