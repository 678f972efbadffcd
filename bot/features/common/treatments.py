"""Advice on which treatment someone can have next."""

from dataclasses import replace

from bot.engine.story import Pointer
from rules.core.model import Character
from rules.game import medicine
from rules.game.game import Game


def command(patient: Character, kinds: list[str]) -> str:
    """Give the command for these kinds of treatment. Of several, the kind is left to be chosen."""
    treat = f"/treat target:{patient.name}"
    if kinds == [medicine.FIRST_AID]:
        return treat
    if len(kinds) == 1:
        return f"{treat} kind:{kinds[0]}"
    return f"{treat} kind:…"


def advice(game: Game, patient: Character) -> list[Pointer]:
    """Point to the treatments that are open to the patient, if any are."""
    kinds = medicine.open_treatments(game, patient)
    if medicine.FIRST_AID in kinds and game.harm.failed_healers(patient):
        again = Pointer("For first aid by someone who hasn't just failed, use", command=command(patient, kinds))
        return [again, *_pointing_to(game, patient, medicine.further_treatments(game, patient))]
    return _pointing_to(game, patient, kinds)


def _pointing_to(game: Game, patient: Character, kinds: list[str]) -> list[Pointer]:
    if not kinds:
        return []
    if len(kinds) > 1:  # The command has to be one that can be sent as it stands.
        (care,) = _pointing_to(game, patient, ["care"])
        return [replace(care, says=f"Someone else can try surgery, with kind:surgery. {care.says}")]
    (what,) = kinds
    if "surgery" in kinds or game.down(patient):
        what += " by someone else,"
    else:
        what += ","
    opening = "For"
    if game.fighting(patient) and medicine.FIRST_AID not in kinds:
        opening = "After the fight, for"
    return [Pointer(f"{opening} {what} use", command=command(patient, kinds))]
