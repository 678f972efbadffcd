"""The limits of a post, and whose a typed one is."""

from functools import partial

import pytest

from bot.features.posts import inline_requests, writing
from rules import SYSTEMS, Refusal
from tests.support.record import change_callers, exported

pytestmark = pytest.mark.usefixtures("real_webhooks")


@pytest.fixture
def start(start):
    return partial(start, message_content=True)


async def type_in(game, who, text, **more):
    await who.send(game.channel, text, **more)
    await game.env.settle()
    post = game.posts()[-1]
    return post.author.display_name, post.content


def test_a_post_has_from_1_to_4000_characters():
    assert writing.checked(f" {'x' * 4000} ") == "x" * 4000
    for text in (" ", "x" * 4001):
        with pytest.raises(Refusal, match="from 1 to 4,000"):
            writing.checked(text)


@pytest.mark.parametrize(("text", "fate"), [("Shoot fate", True), ("Shoot fate no", False)])
def test_fate_with_no_word_after_it_means_yes(text, fate):
    assert inline_requests.check(SYSTEMS["fading-suns"](), inline_requests.as_a_test(text)).fate is fate


async def test_a_post_holds_ten_rolls(game):
    await game.do(game.ann, "say", text="[[d6]] " * 10, dice=[1] * 10)
    assert game.posts()[-1].content.count("⟦d6⟧") == 10


async def test_a_form_is_headed_by_its_speaker(game):
    assert (await game.do(game.ann, "say")).result.modal["title"] == "Erian"
    assert (await game.do(game.gm, "narrate")).result.modal["title"] == "Narrator"


async def test_slowmode_counts_from_each_writers_own_last_post(game, monkeypatch):
    then = int(game.env.now().timestamp())
    change_callers(monkeypatch, slowmode=60, now=then)
    await game.do(game.ann, "say", text="One.")
    change_callers(monkeypatch, slowmode=60, now=then + 59)
    await game.refuse(game.ann, "say", "Slowmode is on here", text="Two.")
    await game.do(game.bob, "say", text="Mine.")
    change_callers(monkeypatch, slowmode=60, now=then + 60)
    await game.do(game.ann, "say", text="Two.")
    assert [post.content for post in game.posts()] == ["One.", "Mine.", "Two."]


async def test_the_longer_of_two_prefixes_counts(game):
    await game.do(game.ann, "character set", sheet="prefix E:")
    await game.do(game.ann, "character create", name="Edda", sheet="prefix E::")
    assert await type_in(game, game.ann, "E:: Hello.") == ("Edda", "Hello.")


async def test_ones_own_character_has_a_prefix_before_a_borrowed_one(game):
    for player in (game.ann, game.bob):
        await game.do(player, "character set", sheet="prefix Me:")
    await game.do(game.ann, "away", days=1, lend_to=game.bob)
    assert await type_in(game, game.bob, "Me: Hello.") == ("Lys", "Hello.")


async def test_a_reply_to_an_ordinary_message_links_to_it_and_names_no_entry(game):
    chat = await game.bob.send(game.channel, "What do I see?")
    await type_in(game, game.gm, "N: A door.", reply_to=chat)
    post = (await exported(game))["journal"][-1]["story"]
    assert post["in_reply_to"] == {"link": [game.guild.id, game.channel.id, chat.id]}


async def test_only_a_gm_chooses_the_narrators_prefix(game):
    await game.refuse(game.ann, "narrate", "Only a GM can choose the narrator's prefix", prefix="Q:")


async def test_taking_back_only_a_posts_roll_asks_nothing_about_its_files(game):
    await game.do(game.ann, "character set", sheet="prefix E:")
    await game.do(game.gm, "fight start", mode="sides")
    game.die.faces.extend([5, 5])
    await type_in(game, game.ann, "E: [[Observe]]", attachments=[("map.txt", b"north")])
    assert (await game.do(game.gm, "undo")).title == "Taken back: what Erian rolled in a post"
    assert len(game.posts()[-1].attachments) == 1
