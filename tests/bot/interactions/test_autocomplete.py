"""What every option offers, and that whatever it offers is taken back."""

import pytest

from bot.engine import jobs
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.odds import forecast
from tests.support.commands import leaves
from tests.support.games import GAMES

# Options that a game has no use for, or for which it has no list.
FADING_SUNS_ONLY = {"game wounds level", "ante", "goal", "limb", "range", "location", "source", "wound"}
NO_WEAPON = {"act weapon", "damage weapon"}
NOTHING_TO_OFFER = {
    "fading-suns": {"boost"},
    "tristat": FADING_SUNS_ONLY | NO_WEAPON | {"character equip item", "gear remove name"},
    "chaos": FADING_SUNS_ONLY | NO_WEAPON | {"character equip item", "gear remove name", "stat"},
    "d20": FADING_SUNS_ONLY - {"goal"} | NO_WEAPON | {"character equip item", "gear remove name", "boost"},
}


async def named_only(context, encounter):
    return Reply(Story(encounter))


AWKWARD = ["Erian", "Erian · Unhurt", "Lys · the Bold", "Z" * 60, "𝔵" * 49]


@pytest.mark.slow
@pytest.mark.parametrize("system", GAMES)
async def test_every_option_offers_something_wherever_it_applies(blank, system):
    gm, blank.die.fallback = blank.gm, lambda sides: 3
    await blank.do(gm, "table setup", system=system)
    await blank.do(gm, "npc add", name="Guard", like="Guard")
    await blank.do(gm, "character create", name="Erian", sheet=GAMES[system]().rules.starters["Lys"])
    await blank.do(gm, "dice", roll="1d6", save="luck")
    await blank.do(gm, "npc add", name="Spy", offstage=True)
    await blank.do(gm, "bestiary save", who="Spy")
    if system == "fading-suns":
        await blank.do(gm, "condition", target="Guard", condition="Pain")
        await blank.do(gm, "gear add", kind="weapon", name="Pike", stats="damage (3) 9, type Piercing")
    await blank.do(gm, "challenge", name="Escape", need=5, tries=3)
    await blank.do(gm, "item shop", stock="all")
    await blank.do(gm, "fight start", places="Gate 0, Yard 5", mode="sides")
    await blank.do(gm, "fight ground", who="Guard", place="Gate")
    thread = await blank.thread()
    await blank.do(gm, "dice", roll="1d6", at=thread)
    await blank.delete(thread)
    others = {
        "target": "Guard",
        "from": "Guard",
        "name": "pvp",
        "skill": GAMES[system]().sheets.usual_skills[0],
    }

    for name, command in leaves(blank.bot):
        declared = {option["name"] for option in command["options"]}
        for option in (option["name"] for option in command["options"] if option.get("autocomplete")):
            filled = {other: text for other, text in others.items() if other in declared - {option}}
            if name == "use" and option != "name":
                filled["name"] = {
                    "fading-suns": "Cloud",
                    "tristat": "Bewilder",
                    "chaos": "Knit",
                    "d20": "Fire",
                }[system]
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
    assert await game.offers(game.gm, "heal", "target", "Guard · Dead, Lys · Dead, er") == [
        "Guard, Lys, Erian · Unhurt"
    ]


async def test_every_house_rule_is_set_by_its_label(game):
    for label in await game.offers(game.gm, "table rule", "name"):
        (value, *_) = await game.offers(game.gm, "table rule", "value", name=label)
        seen = await game.do(game.gm, "table rule", name=label, value=value)
        assert seen.title == f"House rule: {label.split()[0]} is {value}"


async def test_every_kind_of_option_takes_what_it_offers_as_label_or_as_value(blank, monkeypatch):
    gm, blank.die.fallback = blank.gm, lambda sides: 3
    odd = "Sir · Guy, the: " + "y" * 44
    await blank.do(gm, "table setup")
    await blank.do(gm, "npc add", name=odd, like="Guard")
    await blank.do(gm, "gear add", kind="weapon", name="Pike · long", stats="damage (3) 9, type Piercing")
    await blank.do(gm, "character create", name="Erian", sheet="Shoot 6, weapon Pike · long")
    await blank.do(gm, "dice", roll="1d6+" * 30 + "1", save="luck")
    await blank.do(gm, "damage", target=odd, weapon="Knife")
    await blank.do(gm, "bestiary save", who=odd, name="Odd · one")
    # Nothing is saved from here on, so that each command meets the same table.
    monkeypatch.setattr(jobs, "keep", jobs.look)
    monkeypatch.setattr(forecast, "forecast", named_only)
    monkeypatch.setattr(jobs, "play", jobs.look)
    needed = {
        "target": odd, "skill": "Shoot", "name": "pvp", "value": "default", "amount": 1, "condition": "Blinded",
        "pool": "Wyrd", "action": "dodge", "item": "Knife", "sheet": "Shoot 2", "kind": "weapon",
        "stats": "damage (3) 9, type Piercing", "player": blank.ann, "character": "Erian",
        "from": odd, "to": odd,
    }  # fmt: skip
    kinds = {
        (option["name"], option["description"]): (name, command["options"])
        for name, command in leaves(blank.bot)
        for option in command["options"]
        if option.get("autocomplete")
    }
    for (option, _), (name, declared) in kinds.items():
        others = {other["name"] for other in declared if other["required"] or other["name"] == "skill"}
        filled = {other: needed[other] for other in others - {option}}
        for offer in (await gm.autocomplete(blank.channel, name, option, "", **filled))[:1]:
            by_value = await blank.attempt(gm, name, **filled, **{option: offer["value"]})
            assert not (by_value.refused and f"“{offer['value']}”" in by_value), (name, option)
            if isinstance(offer["value"], str) and offer["name"] != offer["value"]:
                by_label = await blank.attempt(gm, name, **filled, **{option: offer["name"]})
                assert by_label.text == by_value.text, (name, option)


@pytest.mark.parametrize("sent", ["name", "value"])
@pytest.mark.parametrize(
    "picks",
    [
        [f"Thug {letter}" for letter in "ABCDEFGH"],
        ["Smith, John", "Ivo · the Bold", "Bo, Jr · II", "Al; Cy", "Dot", "Smith, Jane", "Eve"],
        ["Z" * 60, "Abe, " + "y" * 27, "Dot"],
    ],
)
async def test_a_list_is_built_pick_by_pick_whatever_the_names(game, picks, sent):
    rows = "\n".join(f'"{name}"' for name in ["Name", *picks])
    await game.do(game.gm, "character import", file=("a.csv", rows.encode()))
    text = ""
    for name in picks:
        typed = f"{text}, {name[:2]}" if text else name[:2]
        offers = await game.gm.autocomplete(game.channel, "condition", "target", typed)
        (text,) = (offer[sent] for offer in offers if offer["value"].endswith(name))
    await game.do(game.gm, "condition", target=text, condition="Dead")
    assert (await game.do(game.gm, "party")).text.count("Dead") == len(picks)


async def test_a_name_is_still_offered_in_a_list_once_its_comma_is_typed(game):
    await game.do(game.gm, "npc add", name="Smith, John")
    assert await game.offers(game.gm, "heal", "target", "Smith, J") == ["Smith, John · Unhurt"]
    assert await game.offers(game.gm, "heal", "target", "Lys, Smith, J") == ["Lys, Smith, John · Unhurt"]
    assert await game.offers(game.gm, "heal", "target", "Smith, John, Smi") == []


async def test_a_state_with_a_comma_in_it_is_no_second_name(game):
    await game.do(game.gm, "condition", target="Lys", condition="Cold, wet")
    (label,) = await game.offers(game.gm, "heal", "target", "Lys")
    assert "Cold, wet" in label
    assert await game.offers(game.gm, "heal", "target", f"{label}, Eri") == ["Lys, Erian · Unhurt"]
