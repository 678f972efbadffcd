"""The commands that get past the rules' refusals."""

from rules import Refusal
from rules.basics.errors import Remedy

_OTHER_HELP = "Time, a medicine (/use) or a GM's /heal may help."
_NEXT_ROUND = "Outside a fight, a GM lets one pass with /time rounds:1."
_ADVICE = {
    Remedy.HEAL: "A GM can change that with /heal.",
    Remedy.HEAL_OR_UNDO: "A GM can change that with /heal or /undo.",
    Remedy.HEAL_OR_WAIT: _OTHER_HELP,
    Remedy.FIRST_AID: f"A friend can try first aid with /treat. {_OTHER_HELP}",
    Remedy.CARE_OR_SURGERY: (
        f"Outside a fight, try /treat with kind:care or kind:surgery. "
        f"A patient can't be their own surgeon. {_OTHER_HELP}"
    ),
    Remedy.CARE: f"Outside a fight, try /treat with kind:care. {_OTHER_HELP}",
    Remedy.SURGERY: f"Outside a fight, anyone but the patient can try /treat with kind:surgery. {_OTHER_HELP}",
    Remedy.ADD_AN_ATTACK: "Add one to the sheet with /character set; /help shows how.",
    Remedy.DEFINE_IT: "A GM can give it some with /gear add.",
    Remedy.DESCRIBE_IT: "Describe it with /say.",
    Remedy.PASS_A_ROUND: _NEXT_ROUND,
    Remedy.PASS_A_ROUND_OR_CARE: f"{_NEXT_ROUND} Care needn't wait for that: /treat with kind:care.",
    Remedy.PASS_A_ROUND_OR_SURGERY: f"{_NEXT_ROUND} Anyone but the patient can try /treat with kind:surgery.",
    Remedy.LIST_WOUNDS: "/status lists them.",
    Remedy.END_THE_TURN: "/fight next moves on.",
    Remedy.CLEAR_SURRENDER: "A GM can clear Surrendered with /condition.",
    Remedy.ROLL_DICE: "Roll them with /dice.",
    Remedy.SHEET_HELP: "/rule topic:sheet has them all, and /character build needs none.",
    Remedy.UPLOAD_A_PORTRAIT: "Save the picture, and give it to /character set as “portrait”.",
    Remedy.EQUIP: "Take it up with /character equip.",
    Remedy.PICK_UP: "Get it with /act action:pick up.",
    Remedy.RELOAD: "Reload with /act action:reload.",
    Remedy.UNJAM: "Clear it with /act action:unjam.",
    Remedy.COUNT_IT: "/counter keeps any figure.",
    Remedy.EDIT_THE_GAME: "Roll with /dice. A GM can add to the rules with /game edit.",
    Remedy.MOVE: "Get closer with /move.",
    Remedy.JOIN_THE_FIGHT: "To get closer, /fight join again first.",
    Remedy.LAY_GROUND: "A GM gives a fight some with /fight ground.",
    Remedy.ESCAPE: "Get free with /act action:escape.",
    Remedy.LET_GO: "End the hold with /act action:let go.",
    Remedy.WAIT_FOR_OTHERS: "Let some days pass instead, or name the others in “who”.",
    Remedy.GET_SOME: "Get some with /item buy, /item take or /item add.",
    Remedy.REPAIR: "Repair it outside a fight with /act action:repair.",
}


def with_advice(refusal: Refusal) -> str:
    """Give a refusal's text, followed by how to get past it if it has a remedy."""
    if refusal.remedy:
        return f"{refusal} {_ADVICE[refusal.remedy]}"
    return str(refusal)
