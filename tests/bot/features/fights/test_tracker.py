"""The pinned message. How it copes with Discord's refusals is in test_strict_discord.py."""

from tests.support.discord import labels, reading


def lines(game):
    return reading(game.tracker()).splitlines()


async def test_it_is_pinned_edited_in_place_and_taken_down(game):
    await game.do(game.gm, "npc add", name="Pirate", count=8)
    await game.do(game.gm, "fight start")
    posted = game.tracker()
    await game.do(game.ann, "fight next")
    await game.restart()
    await game.do(game.bob, "act", action="dodge")
    await game.do(game.gm, "condition", target="Pirate 2, Pirate 7", condition="Dead")
    assert game.tracker().id == posted.id
    assert lines(game) == [
        "📌 Round 1: Lys's turn",
        "☑️ Erian at 6 · Unhurt",
        "▶️ Lys at 5 · has acted · Unhurt · Dodging",
        "▫️ Guard at 4 · Unhurt",
        "▫️ Pirate 1–8 at 3 · Pirate 2 and 7 are dead. The rest are unhurt.",
    ]
    await game.do(game.gm, "fight end")
    (closed,) = [message for message in game.channel.history() if message.id == posted.id]
    assert (closed.pinned, reading(closed), labels(closed)) == (False, "The fight is over", [])
    assert game.query("SELECT * FROM trackers") == []
    await game.do(game.gm, "undo")
    assert lines(game)[0] == "📌 Round 1: Lys's turn"


async def test_secrets_stay_secret_and_do_not_even_cause_an_edit(game):
    await game.do(game.gm, "npc add", name="Shade", count=3, sheet="Shoot 9", hidden=True)
    await game.do(game.gm, "character set", character="Guard", sheet="hidden yes")
    await game.do(game.gm, "fight start")
    await game.do(game.gm, "condition", target="Guard, Shade 2", condition="Pain", value=3)
    assert game.tracker().edited_at is None
    assert (lines(game)[1], lines(game)[-1]) == ("▶️ Shade 1–3 All are unhurt.", "▫️ Guard Unhurt")


async def test_a_deleted_tracker_is_posted_again(game):
    await game.do(game.gm, "fight start")
    await game.tracker().delete()
    await game.do(game.ann, "fight next")
    assert lines(game)[0] == "📌 Round 1: Lys's turn"


async def test_it_forgets_a_player_who_is_erased_and_goes_with_its_table(game):
    await game.do(game.gm, "fight start")
    await game.do(game.bob, "privacy delete", confirm=True)
    assert "Lys" not in reading(game.tracker())
    await game.do(game.gm, "table delete", confirm=True)
    assert not [message for message in game.channel.history() if message.pinned]


async def test_every_public_reply_in_a_fight_carries_its_buttons(game):
    await game.do(game.gm, "fight start")
    for who, command, options in [
        (game.bob, "attack", {"target": "Guard", "dice": [1, 2]}),
        (game.gm, "condition", {"target": "Lys", "condition": "Dazed"}),
        (game.bob, "party", {}),
    ]:
        assert (await game.do(who, command, **options)).buttons[:2] == ["End turn", "Attack"]
    assert (await game.do(game.bob, "party", at=await game.thread())).buttons == []
    won = await game.do(game.gm, "condition", target="Guard", condition="Dead")
    assert (await game.press(game.ann, won, "End fight")).refused
    assert (await game.press(game.gm, won, "End fight")).buttons == ["Loot", "Clear away the fallen"]
