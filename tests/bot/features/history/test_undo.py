import pytest

from tests.support.discord import reading


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("attack", {"character": "Lys", "dice": [1, 2]}),
        ("damage", {"impact": 5, "type": "Poison", "dice": [5, 6]}),
    ],
)
async def test_an_attack_that_did_nothing_is_what_is_taken_back(game, command, options):
    await game.do(game.gm, "condition", target="Erian", condition="Pain")
    harmless = await game.do(game.gm, command, target="Guard", **options)
    assert (await game.do(game.gm, "undo")).title == f"Taken back: {harmless.title}"
    assert "Pain 1" in await game.do(game.ann, "status")


async def test_a_blocked_undo_names_the_entries_in_its_way(game):
    for target, condition in (("Lys", "Pain"), ("Lys", "Bleed"), ("Erian", "Pain"), ("Lys", "Stunned")):
        await game.do(game.gm, "condition", target=target, condition=condition)
    await game.refuse(game.gm, "undo", "Undo #8 and #6 first", entry="5")
    await game.do(game.gm, "undo", entry="8")
    await game.do(game.gm, "undo", entry="6")
    assert "Lys Unhurt" in await game.do(game.gm, "undo", entry="5")


async def test_it_names_what_is_in_their_way_too(game):
    await game.do(game.gm, "condition", target="Lys", condition="Pain")
    await game.do(game.gm, "condition", target="Lys, Erian", condition="Bleed")
    await game.do(game.gm, "condition", target="Erian", condition="Stunned")
    await game.refuse(game.gm, "undo", "Undo #7 and #6 first", entry="5")
    await game.do(game.gm, "undo", entry="7")
    await game.refuse(game.gm, "undo", "Undo #6 first.", entry="5")


async def test_undo_in_a_fight_gives_fresh_buttons_and_says_what_is_restored(game):
    await game.do(game.gm, "fight start")
    await game.do(game.ann, "attack", target="Guard", dice=[1, 2])
    undone = await game.do(game.gm, "undo")
    assert "6/6 shots" in undone
    assert "Actions 3 left" in undone
    assert (await game.press(game.ann, undone, "End turn")).title == "Round 1: Lys's turn"

    back = await game.do(game.gm, "undo")
    assert game.pinged() == [game.ann.id]
    assert (await game.press(game.ann, back, "End turn")).title == "Round 1: Lys's turn"


async def test_an_old_change_that_was_reversed_and_made_again_does_not_take_the_new_one_with_it(game):
    for value in (1, 0, 1):
        await game.do(game.gm, "condition", target="Erian", condition="Stunned", value=value)
    await game.refuse(game.gm, "undo", "Undo #7 and #6 first", entry="5")


async def test_an_old_change_is_refused_even_if_later_ones_brought_its_value_back(game):
    for value in (10, 20, 10):
        await game.do(game.ann, "counter", name="Gold", value=value)
    await game.refuse(game.gm, "undo", "Undo #7 and #6 first", entry="5")
    for left in ("Gold 20", "Gold 10"):
        await game.do(game.gm, "undo")
        assert left in await game.do(game.ann, "status")


async def test_no_undo_takes_a_name_that_a_later_one_will_need(game):
    await game.do(game.gm, "character rename", character="Guard", name="Sentry")
    await game.do(game.gm, "npc add", name="Guard")
    await game.do(game.gm, "npc remove", who="Guard")
    await game.refuse(game.gm, "undo", "Undo #7 first", entry="5")
    for _ in range(3):
        await game.do(game.gm, "undo")
    assert "Guard" in await game.do(game.gm, "party")


async def test_no_undo_takes_a_fighter_whom_a_later_one_will_need(game):
    for _ in range(2):
        await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides")
        await game.do(game.gm, "fight end")
    await game.refuse(game.gm, "undo", "Undo #8 first", entry="6")


async def test_redo_puts_back_a_run_of_undos_and_they_can_be_undone_again(game):
    states = [game.state()]
    await game.do(game.gm, "fight start")
    states.append(game.state())
    await game.do(game.ann, "attack", target="Guard", dice=[3, 4, 2, 2])
    states.append(game.state())
    await game.refuse(game.gm, "undo", "nothing to put back", redo=True)
    await game.do(game.gm, "undo")
    await game.do(game.gm, "undo")
    await game.restart()
    await game.refuse(game.ann, "undo", "Only a GM", redo=True)
    await game.refuse(game.gm, "undo", "leave out “entry”", redo=True, entry="5")
    for state, title in zip(states[1:], ("The fight begins", "Erian hits Guard"), strict=True):
        seen = await game.do(game.gm, "undo", redo=True)
        assert (seen.title.startswith(f"Put back: {title}"), seen.private, game.state()) == (True, False, state)
    await game.refuse(game.gm, "undo", "nothing to put back", redo=True)
    assert "Taken back: Erian hits Guard" in await game.do(game.gm, "undo")
    assert game.state() == states[1]


async def test_a_redo_waits_for_what_was_done_since_and_reaches_no_older_undo(game):
    await game.do(game.gm, "condition", target="Guard", condition="Pain")
    await game.do(game.gm, "undo")
    await game.do(game.gm, "condition", target="Lys", condition="Pain")
    await game.do(game.gm, "undo")
    await game.do(game.gm, "condition", target="Erian", condition="Prone")
    assert "Lys Pain 1" in await game.do(game.gm, "undo", redo=True)
    await game.refuse(game.gm, "undo", "nothing more", redo=True)
    await game.do(game.gm, "undo", entry="7")
    await game.do(game.gm, "condition", target="Lys", condition="Prone")
    await game.refuse(game.gm, "undo", "can't be put back: what it touched has been changed by #12", redo=True)


@pytest.mark.slow
async def test_undoing_a_players_post_takes_its_roll_and_leaves_its_words(game):
    await game.do(game.gm, "fight start", mode="sides")
    before = game.state()
    await game.do(game.ann, "say", text="A long paragraph. [[Observe]]", dice=[5, 5])
    rolled = reading(game.posts()[0])
    assert "words stay" in await game.do(game.gm, "undo")
    (post,) = game.posts()
    assert (post.content, game.state()) == ("A long paragraph. ⟦Observe⟧", before)
    assert ("Taken back" in reading(post), "succeeds" in reading(post)) == (True, False)
    chronicle = (await game.file(await game.do(game.bob, "table log", format="html"))).decode()
    assert ("A long paragraph" in chronicle, "succeeds" in chronicle) == (True, False)
    assert "(rolls taken back)\nA long paragraph" in await game.do(game.bob, "recap", count=3)

    await game.do(game.gm, "undo", entry="6")
    assert game.posts() == []
    assert "A long paragraph" not in await game.do(game.bob, "recap", count=5)
    for _ in range(2):
        await game.do(game.gm, "undo", redo=True)
    assert [reading(post) for post in game.posts()] == [rolled]
    assert "Your post is deleted" in await game.use_menu(game.ann, "Delete post", game.posts()[0])


async def test_a_redo_tells_nothing_of_a_private_thread_or_of_offstage(game):
    cellar = await game.thread(private=True)
    await game.insist(game.gm, "condition", target="Guard", condition="Zanzibar", at=cellar)
    await game.do(game.gm, "undo", at=cellar)
    await game.refuse(game.gm, "undo", "nothing to put back here", redo=True)
    await game.do(game.gm, "undo", redo=True, at=cellar)
    assert (await game.do(game.gm, "undo", entry="5")).private
    await game.do(game.gm, "npc add", name="Zealot", offstage=True)
    await game.do(game.gm, "undo")
    assert (await game.do(game.gm, "undo", redo=True)).private
    assert "Zealot" not in await game.do(game.bob, "recap", count=9)


async def test_an_undo_after_a_redo_takes_back_what_was_put_back(game):
    await game.do(game.gm, "condition", target="Lys", condition="Pain")
    await game.do(game.gm, "undo")
    await game.do(game.ann, "counter", name="Gold", value=5)
    await game.do(game.gm, "undo", redo=True)
    assert "Entry #5" in await game.do(game.gm, "undo")
    await game.do(game.gm, "narrate", text="Thunder.")
    await game.do(game.gm, "undo")
    await game.do(game.gm, "undo", redo=True)
    assert "Taken back: The GM narrates" in await game.do(game.gm, "undo")
    assert "Entry #7" in await game.do(game.gm, "undo")


async def test_a_fight_that_is_put_back_goes_on_without_someone_who_has_left(game):
    await game.do(game.gm, "fight start", who="Erian, Guard", mode="sides")
    await game.do(game.gm, "undo")
    await game.do(game.gm, "npc remove", who="Guard")
    await game.do(game.gm, "undo", redo=True)
    assert (await game.do(game.gm, "fight next")).title == "Round 2: Erian to act"
    assert "Guard" not in await game.do(game.gm, "fight order")


async def test_a_call_that_is_put_back_can_be_answered_from_its_message(game):
    call = await game.do(game.gm, "call", skill="Observe")
    await game.do(game.gm, "undo")
    await game.do(game.gm, "undo", redo=True)
    (message,) = [message for message in game.channel.history() if message.id == call.message.id]
    assert "choose your bet" in await game.press(game.ann, message, "Roll")


async def test_the_rolls_of_a_deleted_post_come_back_with_a_redo(game):
    await game.do(game.gm, "fight start", mode="sides")
    await game.do(game.ann, "say", text="I peer. [[Observe]]", dice=[5, 5])
    await game.use_menu(game.ann, "Delete post", game.posts()[0])
    rolled = [reading(post) for post in game.posts()]
    assert "words stay" not in await game.do(game.gm, "undo")
    assert game.posts() == []
    await game.do(game.gm, "undo", redo=True)
    assert [reading(post) for post in game.posts()] == rolled
