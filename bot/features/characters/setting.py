"""The /character set command, which does one of several things."""

from bot.engine.caller import Caller, Upload
from bot.engine.reply import Reply
from bot.engine.runner import Runner
from bot.features.characters import editing, gm_notes, ownership
from rules import Refusal


async def set_any(
    runner: Runner,
    caller: Caller,
    character: str | None,
    sheet: str | None,
    portrait: Upload | None,
    *,
    own_bet: bool | None,
    gm_note: str | None,
) -> list[Reply]:
    """Change a sheet or its portrait, the GMs' note, or whether its player is asked for bets."""
    given = [option for option in (sheet or portrait, own_bet, gm_note) if option is not None]
    if len(given) > 1:
        raise Refusal("Give “gm_note” or “own_bet” in a command of its own.")
    if gm_note is not None:
        return await runner.play(caller, lambda context: gm_notes.keep(context, gm_note, character))
    if own_bet is not None:
        return await runner.play(caller, lambda context: ownership.set_own_bet(context, own_bet, character))
    if portrait:
        return await editing.set_with_portrait(runner, caller, sheet, character, portrait)
    return await runner.play(caller, lambda context: editing.set_entries(context, sheet, character))
