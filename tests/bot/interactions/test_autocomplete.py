"""What every option offers, and that whatever it offers is taken back."""

import pytest

from rules import SYSTEMS
from tests.support.commands import leaves

# Options that a game has no use for, or for which it has no list.
FADING_SUNS_ONLY = {"ante", "goal", "limb", "range", "location", "source", "wound", "action", "kind"}
NOTHING_TO_OFFER = {
    "fading-suns": {"boost"},
    "tristat": FADING_SUNS_ONLY | {"character equip item", "gear remove name"},
    "chaos": FADING_SUNS_ONLY | {"character equip item", "gear remove name", "stat"},
}
AWKWARD = ["Erian", "Erian · Unhurt", "Lys · the Bold", "Z" * 60, "𝔵" * 49]


@pytest.mark.parametrize("system", SYSTEMS)
async def test_every_option_offers_something_wherever_it_applies(blank, system):
    gm, blank.die.fallback = blank.gm, lambda sides: 3
    await blank.do(gm, "table setup", system=system)
    await blank.do(gm, "npc add", name="Guard", like="Guard")
    await blank.do(gm, "character create", name="Erian", sheet=SYSTEMS[system].example)
    await blank.do(gm, "dice", roll="1d6", save="luck")
    if system == "fading-suns":
        await blank.do(gm, "condition", target="Guard", condition="Pain")
        await blank.do(gm, "gear add", kind="weapon", name="Pike", stats="damage (3) 9, type Piercing")
    others = {"target": "Guard", "name": "pvp", "skill": SYSTEMS[system].usual_skills[0]}

    for name, command in leaves(blank.bot):
        declared = {option["name"] for option in command["options"]}
        for option in (option["name"] for option in command["options"] if option.get("autocomplete")):
            filled = {other: text for other, text in others.items() if other in declared - {option}}
            offers = await blank.offers(gm, name, option, **filled)
            expected = not {option, f"{name} {option}"} & NOTHING_TO_OFFER[system]
            assert bool(offers) == expected, (name, option)


async def test_a_label_is_taken_for_its_value_whatever_the_name(game):
    for name in AWKWARD[1:]:
        await game.do(game.gm, "npc add", name=name)
    offers = await game.gm.autocomplete(game.channel, "status", "character", "")
    assert {offer["value"] for offer in offers} > set(AWKWARD)
    for offer in offers:
        for sent in {offer["name"], offer["value"]} - {"Erian · Unhurt"}:
            assert (await game.do(game.gm, "status", character=sent)).title == offer["value"]


async def test_a_label_that_has_gone_stale_or_is_in_a_list_is_taken_too(game):
    await game.do(game.gm, "condition", target="Guard · Pain 9, Lys · Unhurt, Erian", condition="Dead")
    assert (await game.do(game.ann, "party")).text.count("Dead") == 3
    await game.do(game.gm, "heal", target="Erian · Unhurt")
    await game.refuse(game.ann, "attack", "Guard is dead", target="Guard · Unhurt")
    assert await game.offers(game.gm, "heal", "target", "Guard · Dead, Lys · Dead, e") == [
        "Guard, Lys, Erian · Unhurt"
    ]


async def test_every_house_rule_is_set_by_its_label(game):
    for label in await game.offers(game.gm, "table rule", "name"):
        (value, *_) = await game.offers(game.gm, "table rule", "value", name=label)
        seen = await game.do(game.gm, "table rule", name=label, value=value)
        assert seen.title == f"House rule: {label.split()[0]} is {value}"
